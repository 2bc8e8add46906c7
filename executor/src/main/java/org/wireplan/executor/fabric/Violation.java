package org.wireplan.executor.fabric;

import org.wireplan.units.Sizes;

/** A step asked for what the hardware cannot do. It aborts that step's operation, and never leaves the executor. */
public final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Violation(String reason) {
        super(reason, null, false, false);
    }

    public static Violation over(long bytes, long limitBytes, String key) {
        return new Violation(Sizes.format(bytes) + " is over " + key + " (" + Sizes.format(limitBytes) + ")");
    }

    public static Violation lacking(String key) {
        return new Violation("the machine has no " + key);
    }
}
