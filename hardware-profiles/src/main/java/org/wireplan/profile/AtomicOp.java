package org.wireplan.profile;

import java.util.Map;
import org.wireplan.words.Words;

/** How an operand is combined with the target's element. */
public enum AtomicOp {
    SUM,
    PROD,
    MIN,
    MAX,
    BAND,
    BOR,
    BXOR,
    LAND,
    LOR,
    LXOR,
    /** Stores the operand: MPI's replace. */
    SWAP,
    /** Changes nothing: an atomic read. */
    NO_OP,
    /** Stores the operand if the element has the same bits as the compare value. */
    CSWAP;

    public static AtomicOp parse(String text) {
        return Words.parse(
                text,
                "an atomic operation",
                AtomicOp.class,
                Map.of("add", SUM, "replace", SWAP, "noop", NO_OP, "and", BAND, "or", BOR, "xor", BXOR));
    }

    /** Whether it is bitwise or logical, and so has no meaning for floating-point types. */
    public boolean needsIntegers() {
        return switch (this) {
            case BAND, BOR, BXOR, LAND, LOR, LXOR -> true;
            default -> false;
        };
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
