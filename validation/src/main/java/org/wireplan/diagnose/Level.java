package org.wireplan.diagnose;

import org.wireplan.words.Words;

/**
 * Whether a curve is as high as its network allows, whatever its shape.
 *
 * @param explanation the verdict's evidence, or for an unknown one what would settle it
 * @param check what would confirm the cause of a low level; otherwise empty
 */
public record Level(Verdict verdict, Cause cause, String explanation, String check) {
    /** The worst first. */
    public enum Verdict {
        LOW,
        HEALTHY,
        UNKNOWN;

        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    /** Why a level is low. */
    public enum Cause {
        /** The traffic takes TCP, and not the fast network's own transport. */
        IP_STACK,
        /** It takes the fast network, through a layer that does not fill it. */
        PROVIDER,
        /** GPU data goes through the host. */
        STAGING,
        /** Two ranks of one node talk through a network's layer. */
        THROUGH_NIC,
        /** Not all rails carry the data. */
        ONE_RAIL,
        UNKNOWN;

        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    static Level unknown(String explanation) {
        return new Level(Verdict.UNKNOWN, Cause.UNKNOWN, explanation, "");
    }

    static Level healthy(String explanation) {
        return new Level(Verdict.HEALTHY, Cause.UNKNOWN, explanation, "");
    }

    static Level low(Cause cause, String explanation, String check) {
        return new Level(Verdict.LOW, cause, explanation, check);
    }

    /** Whether something other than a threshold holds the curve down. */
    public boolean isLow() {
        return verdict == Verdict.LOW;
    }
}
