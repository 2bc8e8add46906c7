package org.wireplan.profile;

import java.util.Map;
import org.wireplan.words.Words;

/** What an operation does. */
public enum OperationKind {
    PUT,
    GET,
    SEND,
    MEMSET,
    ATOMIC,
    FETCH_ATOMIC,
    CSWAP,
    ACCUMULATE,
    GET_ACCUMULATE,
    BARRIER,
    /** A put, and then a flag at the target that is never seen before the data. */
    PUT_SIGNAL;

    public static OperationKind parse(String text) {
        return Words.parse(
                text,
                "an operation",
                OperationKind.class,
                Map.of("write", PUT, "read", GET, "cas", CSWAP, "acc", ACCUMULATE));
    }

    /** Whether it combines an operand with the target's elements. */
    public boolean reduces() {
        return isSingleElement() || this == ACCUMULATE || this == GET_ACCUMULATE;
    }

    /** Whether the target's old elements come back. */
    public boolean fetches() {
        return this == FETCH_ATOMIC || this == CSWAP || this == GET_ACCUMULATE;
    }

    /** Whether the target makes no call of its own for it. */
    public boolean isOneSided() {
        return this != SEND && this != BARRIER;
    }

    public boolean canBeBatched() {
        return this == PUT || this == GET || reduces();
    }

    /** Whether its size is that of its datatype. */
    public boolean isSingleElement() {
        return this == ATOMIC || this == FETCH_ATOMIC || this == CSWAP;
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
