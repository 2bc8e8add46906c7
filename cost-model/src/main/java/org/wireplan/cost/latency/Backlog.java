package org.wireplan.cost.latency;

import org.wireplan.cost.linear.Path;

/** The work that the resources have been given so far. */
@FunctionalInterface
public interface Backlog {
    /** When a resource can take its next job: {@link Path#ZERO} if it has had none. */
    Path free(int resource);
}
