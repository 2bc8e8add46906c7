package org.wireplan.profile;

import java.util.Map;
import org.wireplan.words.Words;

/** The type of the elements that atomics and accumulates work on. */
public enum Datatype {
    INT8(1),
    UINT8(1),
    INT16(2),
    UINT16(2),
    INT32(4),
    UINT32(4),
    INT64(8),
    UINT64(8),
    FLOAT(4),
    DOUBLE(8);

    private final int bytes;

    Datatype(int bytes) {
        this.bytes = bytes;
    }

    public static Datatype parse(String text) {
        return Words.parse(
                text,
                "a datatype",
                Datatype.class,
                Map.of("int", INT32, "long", INT64, "float32", FLOAT, "float64", DOUBLE));
    }

    public int bytes() {
        return bytes;
    }

    public boolean isFloatingPoint() {
        return this == FLOAT || this == DOUBLE;
    }

    public boolean isUnsigned() {
        return this == UINT8 || this == UINT16 || this == UINT32 || this == UINT64;
    }

    @Override
    public String toString() {
        return Words.of(this);
    }

    /** The widest signed integer of which this many bytes are a whole number. */
    public static Datatype dividing(long bytes) {
        return bytes % 8 == 0 ? INT64 : bytes % 4 == 0 ? INT32 : bytes % 2 == 0 ? INT16 : INT8;
    }
}
