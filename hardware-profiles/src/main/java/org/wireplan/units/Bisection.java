package org.wireplan.units;

import java.util.function.LongPredicate;

/** Bisection. */
public final class Bisection {
    private Bisection() {}

    /** A value at which {@code holds} is true and after which it is false, given that it is at the two ends. */
    public static long last(long holdsAt, long failsAt, LongPredicate holds) {
        long low = holdsAt;
        long high = failsAt;
        while (high - low > 1) {
            long middle = low + (high - low) / 2;
            if (holds.test(middle)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
