package org.wireplan.executor.load;

/** Plays the application for one entry of a phase. */
interface Driver {
    void start();

    /** Makes the last checks, once the fabric has nothing left to do. */
    Milestones finish();
}
