package org.wireplan.cost.linear;

/**
 * A time that remembers what it is made of, so that the explanation is the calculation. Its total is a line in the
 * size, and its parts are looked at only when somebody asks for them.
 */
public abstract class Path {
    public static final Path ZERO = new Piece(CostKind.QUEUEING, 0, 0);

    /** A longer path is summed up by kind of work, so that a million blocks do not leave a million links. */
    private static final int MOST_LINKS = 512;

    private final double fixed;
    private final double perByte;
    private final int links;

    public Path(double fixed, double perByte, int links) {
        this.fixed = fixed;
        this.perByte = perByte;
        this.links = links;
    }

    public static Path of(CostKind work, Line time) {
        return new Piece(work, time.fixed(), time.perByte());
    }

    public static Path of(CostKind work, double nanos) {
        return new Piece(work, nanos, 0);
    }

    /** Adds each piece of work to {@code breakdown}, this many times and in order. */
    public abstract void addTo(Breakdown breakdown, Line times);

    public final double fixed() {
        return fixed;
    }

    public final double perByte() {
        return perByte;
    }

    public final Line line() {
        return new Line(fixed, perByte);
    }

    public final double at(long sizeBytes) {
        return fixed + perByte * (double) sizeBytes;
    }

    public final boolean isZero() {
        return fixed == 0 && perByte == 0;
    }

    public final Path plus(CostKind work, Line time) {
        return plus(of(work, time));
    }

    public final Path plus(Path other) {
        return other.isZero() ? this : isZero() ? other : new Sum(shortened(), other);
    }

    /** Adds {@code other} this many times. One of the two must be constant, or the sum would be no line. */
    public final Path plus(Path other, Line times) {
        if (other.isZero() || times.isZero()) {
            return this;
        }
        if (other.perByte != 0 && !times.isConstant()) {
            throw new IllegalStateException("the product of two sizes is not a line");
        }
        return new Repeats(shortened(), other, times.fixed(), times.perByte());
    }

    public final Path times(double factor) {
        return ZERO.plus(this, Line.of(factor));
    }

    /** The time from an earlier moment to this one, whose parts are not negative at this size. */
    public final Path since(Path earlier, long sizeBytes) {
        return new Path(fixed - earlier.fixed, perByte - earlier.perByte, Math.max(links, earlier.links) + 1) {
            @Override
            public void addTo(Breakdown breakdown, Line times) {
                breakdown.addBetween(earlier, Path.this, sizeBytes, times);
            }
        };
    }

    /** The same at size zero, as a time that does not change with the size. */
    public final Path fixedSince(Path earlier) {
        Path between = since(earlier, 0);
        return new Path(between.fixed, 0, between.links) {
            @Override
            public void addTo(Breakdown breakdown, Line times) {
                Breakdown.of(between).timesAt(0).forEach((work, nanos) -> breakdown.add(work, Line.of(nanos), times));
            }
        };
    }

    private Path shortened() {
        return links < MOST_LINKS ? this : Breakdown.of(this).asPath();
    }

    private static final class Piece extends Path {
        private final CostKind work;

        Piece(CostKind work, double fixed, double perByte) {
            super(fixed, perByte, 0);
            this.work = work;
        }

        @Override
        public void addTo(Breakdown breakdown, Line times) {
            breakdown.add(work, line(), times);
        }
    }

    private static final class Sum extends Path {
        private final Path before;
        private final Path last;

        Sum(Path before, Path last) {
            super(before.fixed + last.fixed, before.perByte + last.perByte, before.links + 1);
            this.before = before;
            this.last = last;
        }

        @Override
        public void addTo(Breakdown breakdown, Line times) {
            before.addTo(breakdown, times);
            last.addTo(breakdown, times);
        }
    }

    private static final class Repeats extends Path {
        private final Path before;
        private final Path each;
        private final double countFixed;
        private final double countPerByte;

        Repeats(Path before, Path each, double countFixed, double countPerByte) {
            super(
                    before.fixed + each.fixed * countFixed,
                    before.perByte + (each.perByte * countFixed + each.fixed * countPerByte),
                    before.links + 1);
            this.before = before;
            this.each = each;
            this.countFixed = countFixed;
            this.countPerByte = countPerByte;
        }

        @Override
        public void addTo(Breakdown breakdown, Line times) {
            before.addTo(breakdown, times);
            each.addTo(breakdown, new Line(countFixed, countPerByte).times(times));
        }
    }
}
