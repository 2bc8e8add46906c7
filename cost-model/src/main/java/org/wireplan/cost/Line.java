package org.wireplan.cost;

/** {@code fixed + perByte * n}, for a payload of {@code n} bytes: a time, a size or a count. */
record Line(double fixed, double perByte) {
    static final Line ZERO = of(0);
    static final Line ONE = of(1);

    static Line of(double constant) {
        return new Line(constant, 0);
    }

    double at(long sizeBytes) {
        return fixed + perByte * (double) sizeBytes;
    }

    boolean isConstant() {
        return perByte == 0;
    }

    boolean is(double constant) {
        return fixed == constant && perByte == 0;
    }

    boolean is(Line other) {
        return fixed == other.fixed && perByte == other.perByte;
    }

    boolean isZero() {
        return is(0);
    }

    Line plus(Line other) {
        return new Line(fixed + other.fixed, perByte + other.perByte);
    }

    Line plus(double constant) {
        return new Line(fixed + constant, perByte);
    }

    Line minus(Line other) {
        return new Line(fixed - other.fixed, perByte - other.perByte);
    }

    Line times(double factor) {
        return new Line(fixed * factor, perByte * factor);
    }

    /** One of the two must be constant. */
    Line times(Line other) {
        return new Line(fixed * other.fixed, perByte * other.fixed + fixed * other.perByte);
    }

    Line over(double divisor) {
        return new Line(fixed / divisor, perByte / divisor);
    }
}
