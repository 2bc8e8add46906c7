package org.wireplan.cost;

/** The work that the resources have been given so far. */
@FunctionalInterface
interface Backlog {
    /** When a resource can take its next job: {@link Path#ZERO} if it has had none. */
    Path free(int resource);
}
