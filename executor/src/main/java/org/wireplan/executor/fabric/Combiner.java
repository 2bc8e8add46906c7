package org.wireplan.executor.fabric;

import java.util.function.LongBinaryOperator;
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
    private final LongBinaryOperator addWords;

    Combiner(Elements elements) {
        this.type = elements.datatype();
        this.op = elements.op();
        this.width = type.bytes();
        this.addWords = wordAdder(type);
    }

    /** With {@code compare} it is a compare-and-swap. Returns false if any element differed from its compare value. */
    boolean apply(Region operand, Region into, @Nullable Region compare, @Nullable Region old, long first, long bytes) {
        boolean allStored = true;
        boolean isPlainSum = op == AtomicOp.SUM && compare == null && old == null && bytes > Long.BYTES;
        for (long position = first; position < first + bytes; position += width) {
            position += isPlainSum ? into.combineWords(operand, position, first + bytes - position, addWords) : 0;
            if (position == first + bytes) {
                break;
            }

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

    /** Adds all the elements of a word at once. An integer's top bit is added apart, so that no carry leaves it. */
    private static LongBinaryOperator wordAdder(Datatype type) {
        if (type == Datatype.DOUBLE) {
            return (a, b) -> Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b));
        }
        if (type == Datatype.FLOAT) {
            return (a, b) -> (addFloats(a >>> Integer.SIZE, b >>> Integer.SIZE) << Integer.SIZE) | addFloats(a, b);
        }
        int bits = Byte.SIZE * type.bytes();
        long tops = Long.divideUnsigned(-1L, -1L >>> (Long.SIZE - bits)) << (bits - 1);
        return (a, b) -> ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
    }

    private static long addFloats(long a, long b) {
        return Integer.toUnsignedLong(
                Float.floatToRawIntBits(Float.intBitsToFloat((int) a) + Float.intBitsToFloat((int) b)));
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
