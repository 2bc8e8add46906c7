package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.memory.Region;
import org.wireplan.operation.Elements;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;

/** The arithmetic of NICs, CPUs and copy engines: combines operands into elements in memory. */
final class Combiner {

    private final Datatype type;
    private final AtomicOp op;
    private final int width;

    Combiner(Elements elements) {
        this.type = elements.datatype();
        this.op = elements.op();
        this.width = type.bytes();
    }

    /** With {@code compare} it is a compare-and-swap. Returns false if any element differed from its compare value. */
    boolean apply(Region operand, Region into, @Nullable Region compare, @Nullable Region old, long first, long bytes) {
        boolean allStored = true;
        for (long position = first; position < first + bytes; position += width) {
            long element = into.load(position, width);
            long value = operand.load(position, width);
            if (compare == null || compare.load(position, width) == element) {
                into.store(position, width, compare == null ? combine(element, value) : value);
            } else {
                allStored = false;
            }
            if (old != null) {
                old.store(position, width, element);
            }
        }
        return allStored;
    }

    /** Rejects a range that the arithmetic cannot work on. */
    void check(Work work) {
        long first = work.first;
        long bytes = work.bytes;
        if (((first | bytes) & (width - 1)) != 0) {
            throw new Violation("bytes " + first + " to " + (first + bytes) + " split an element of " + type);
        }
        if (op == AtomicOp.CSWAP && work.compare == null) {
            throw new Violation("a compare-and-swap needs compare values");
        }
    }

    private long combine(long element, long value) {
        return switch (op) {
            case SUM -> type.isFloatingPoint() ? bits(real(element) + real(value)) : element + value;
            case PROD -> type.isFloatingPoint() ? bits(real(element) * real(value)) : element * value;
            case MIN -> isLess(value, element) ? value : element;
            case MAX -> isLess(element, value) ? value : element;
            case BAND -> element & value;
            case BOR -> element | value;
            case BXOR -> element ^ value;
            case LAND -> element != 0 && value != 0 ? 1 : 0;
            case LOR -> element != 0 || value != 0 ? 1 : 0;
            case LXOR -> (element != 0) != (value != 0) ? 1 : 0;
            case SWAP, CSWAP -> value;
            case NO_OP -> element;
        };
    }

    private boolean isLess(long a, long b) {
        if (type.isFloatingPoint()) {
            return real(a) < real(b);
        }
        int unused = Long.SIZE - Byte.SIZE * width;
        return type.isUnsigned() ? Long.compareUnsigned(a, b) < 0 : (a << unused) < (b << unused);
    }

    /** A double has over twice a float's digits, so a float's sum or product rounds the same by way of it. */
    private double real(long bits) {
        return type == Datatype.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private long bits(double real) {
        return type == Datatype.FLOAT ? Float.floatToRawIntBits((float) real) : Double.doubleToRawLongBits(real);
    }
}
