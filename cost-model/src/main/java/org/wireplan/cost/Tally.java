package org.wireplan.cost;

/** Takes note of the work that an operation gives the machine. */
interface Tally {
    /** This many fragments pass through {@code chain}. */
    void add(Chain chain, Line times);
}
