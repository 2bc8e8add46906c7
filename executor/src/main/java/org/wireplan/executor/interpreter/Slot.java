package org.wireplan.executor.interpreter;

import org.wireplan.executor.fabric.Violation;
import org.wireplan.schedule.Place;

/**
 * A place that a program uses, with what a step asks about it on each run worked out once.
 *
 * @param whole whether it holds the whole payload, and not one fragment
 * @param limit the profile's key that sets {@code limitBytes}, or the section that it lacks for such a buffer
 */
record Slot(
        Place place,
        int index,
        boolean whole,
        boolean description,
        boolean targetsUser,
        long limitBytes,
        String limit) {
    static final long LACKING = -1;

    void checkHolds(long bytes) {
        if (limitBytes == LACKING) {
            throw Violation.lacking(limit);
        }
        Violation.ifOver(bytes, limitBytes, limit);
    }
}
