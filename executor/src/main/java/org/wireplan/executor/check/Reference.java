package org.wireplan.executor.check;

import java.util.SplittableRandom;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;

/**
 * What an atomic op must give, in Java's own types. It shares nothing with the fabric's arithmetic, which it checks. Elements
 * are their bits, without a sign.
 */
record Reference(Datatype type, AtomicOp op) {
    long apply(long element, long operand, long compare) {
        if (op == AtomicOp.NO_OP || (op == AtomicOp.CSWAP && element != compare)) {
            return element;
        }
        if (op == AtomicOp.SWAP || op == AtomicOp.CSWAP) {
            return operand;
        }
        return switch (type) {
            case FLOAT ->
                Integer.toUnsignedLong(Float.floatToRawIntBits(
                        floats(Float.intBitsToFloat((int) element), Float.intBitsToFloat((int) operand))));
            case DOUBLE ->
                Double.doubleToRawLongBits(doubles(Double.longBitsToDouble(element), Double.longBitsToDouble(operand)));
            default -> truncate(integers(widen(element), widen(operand)));
        };
    }

    /** A value of either sign that is never NaN. For the logical ops, it is often zero. */
    long draw(SplittableRandom random) {
        if (type.isFloatingPoint()) {
            double value = random.nextDouble(0.5, 2) * (random.nextBoolean() ? 1 : -1);
            return type == Datatype.FLOAT
                    ? Integer.toUnsignedLong(Float.floatToRawIntBits((float) value))
                    : Double.doubleToRawLongBits(value);
        }
        boolean logical = op == AtomicOp.LAND || op == AtomicOp.LOR || op == AtomicOp.LXOR;
        return logical && random.nextBoolean() ? 0 : truncate(random.nextLong() | (op == AtomicOp.PROD ? 1 : 0));
    }

    private float floats(float a, float b) {
        return switch (op) {
            case SUM -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            default -> Math.max(a, b);
        };
    }

    private double doubles(double a, double b) {
        return switch (op) {
            case SUM -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            default -> Math.max(a, b);
        };
    }

    private long integers(long a, long b) {
        long flip = type == Datatype.UINT64 ? Long.MIN_VALUE : 0;
        int truths = Math.abs(Long.signum(a)) + Math.abs(Long.signum(b));
        return switch (op) {
            case SUM -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a ^ flip, b ^ flip) ^ flip;
            case MAX -> Math.max(a ^ flip, b ^ flip) ^ flip;
            case BAND -> a & b;
            case BOR -> a | b;
            case BXOR -> a ^ b;
            case LAND -> truths / 2;
            case LOR -> Math.min(truths, 1);
            default -> truths % 2;
        };
    }

    private long widen(long bits) {
        return switch (type) {
            case INT8 -> (byte) bits;
            case INT16 -> (short) bits;
            case INT32 -> (int) bits;
            default -> bits;
        };
    }

    private long truncate(long value) {
        return type.bytes() == Long.BYTES ? value : value & ((1L << (Byte.SIZE * type.bytes())) - 1);
    }
}
