package org.wireplan.protocol;

import java.util.Set;
import org.wireplan.operation.AccessOrder;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.units.Sizes;

/** Why a protocol cannot be used. */
public sealed interface Reason {
    String text();

    /** A reason that lies in the machine, and not in the operation alone. */
    sealed interface InProfile extends Reason {
        String key();
    }

    /** The profile has no such section. */
    record Lacks(String key) implements InProfile {
        @Override
        public String text() {
            return "the profile has no " + key;
        }
    }

    /** A profile key has a value that rules the protocol out. */
    record Disabled(String key, String value) implements InProfile {
        @Override
        public String text() {
            return key + " is " + value;
        }
    }

    /** A payload, with the bytes that must travel beside it, is over a limit. */
    record OverLimit(long payloadBytes, long headerBytes, String key, long limitBytes) implements InProfile {
        @Override
        public String text() {
            String header = headerBytes == 0 ? "" : " with a header of " + Sizes.format(headerBytes);
            return Sizes.format(payloadBytes) + header + " is over " + key + " (" + Sizes.format(limitBytes) + ")";
        }
    }

    record TooManyElements(long count, long limit) implements Reason {
        @Override
        public String text() {
            return count + " elements are over nic.atomics.max_count (" + limit + ")";
        }
    }

    record NoAtomic(Datatype datatype, AtomicOp op) implements Reason {
        @Override
        public String text() {
            return "nic.atomics.types has no " + op + " for " + datatype;
        }
    }

    /**
     * The NIC does not keep an order that the caller needs, at this size.
     *
     * @param kept the orders of the caller's that it does keep
     */
    record OutOfOrder(OverLimit limit, Set<AccessOrder> kept) implements InProfile {
        @Override
        public String key() {
            return limit.key();
        }

        @Override
        public String text() {
            return limit.text() + ", which --ordering " + AccessOrder.format(kept) + " would lift";
        }
    }

    record NeedsTarget() implements Reason {
        @Override
        public String text() {
            return "it needs the target's CPU, and progress is none";
        }
    }

    /** The protocol is for another case, and nothing could be gained by it in this one. */
    record Needless(String text) implements Reason {}

    /** The operation is not of the shape that the protocol is for. */
    record Unsuited(String text) implements Reason {}
}
