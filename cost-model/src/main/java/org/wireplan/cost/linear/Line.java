package org.wireplan.cost.linear;

/** {@code fixed + perByte * n}, for a payload of {@code n} bytes: a time, a size or a count. */
public record Line(double fixed, double perByte) {
    public static final Line ZERO = of(0);
    public static final Line ONE = of(1);

    public static Line of(double constant) {
        return new Line(constant, 0);
    }

    public double at(long sizeBytes) {
        return fixed + perByte * (double) sizeBytes;
    }

    public boolean isConstant() {
        return perByte == 0;
    }

    public boolean is(double constant) {
        return fixed == constant && perByte == 0;
    }

    public boolean is(Line other) {
        return fixed == other.fixed && perByte == other.perByte;
    }

    public boolean isZero() {
        return is(0);
    }

    public Line plus(Line other) {
        return new Line(fixed + other.fixed, perByte + other.perByte);
    }

    public Line plus(double constant) {
        return new Line(fixed + constant, perByte);
    }

    public Line minus(Line other) {
        return new Line(fixed - other.fixed, perByte - other.perByte);
    }

    public Line times(double factor) {
        return new Line(fixed * factor, perByte * factor);
    }

    /** One of the two must be constant. */
    public Line times(Line other) {
        return new Line(fixed * other.fixed, perByte * other.fixed + fixed * other.perByte);
    }

    public Line over(double divisor) {
        return new Line(fixed / divisor, perByte / divisor);
    }
}
