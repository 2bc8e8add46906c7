package org.wireplan.cost;

/**
 * A time that remembers what it is made of, so that the explanation is the calculation. Its total is a line in the
 * size, and its parts are looked at only when somebody asks for them.
 */
abstract class Path {
    static final Path ZERO = new Piece(Work.QUEUEING, 0, 0);

    /** A longer path is summed up by kind of work, so that a million blocks do not leave a million links. */
    private static final int MOST_LINKS = 512;

    private final double fixed;
    private final double perByte;
    private final int links;

    Path(double fixed, double perByte, int links) {
        this.fixed = fixed;
        this.perByte = perByte;
        this.links = links;
    }

    static Path of(Work work, Line time) {
        return new Piece(work, time.fixed(), time.perByte());
    }

    static Path of(Work work, double nanos) {
        return new Piece(work, nanos, 0);
    }

    /** Adds each piece of work to {@code breakdown}, this many times and in order. */
    abstract void addTo(Breakdown breakdown, Line times);

    final double fixed() {
        return fixed;
    }

    final double perByte() {
        return perByte;
    }

    final Line line() {
        return new Line(fixed, perByte);
    }

    final double at(long sizeBytes) {
        return fixed + perByte * (double) sizeBytes;
    }

    final boolean isZero() {
        return fixed == 0 && perByte == 0;
    }

    final Path plus(Work work, Line time) {
        return plus(of(work, time));
    }

    final Path plus(Path other) {
        return other.isZero() ? this : isZero() ? other : new Sum(shortened(), other);
    }

    /** Adds {@code other} this many times. One of the two must be constant, or the sum would be no line. */
    final Path plus(Path other, Line times) {
        if (other.isZero() || times.isZero()) {
            return this;
        }
        if (other.perByte != 0 && !times.isConstant()) {
            throw new IllegalStateException("the product of two sizes is not a line");
        }
        return new Repeats(shortened(), other, times.fixed(), times.perByte());
    }

    final Path times(double factor) {
        return ZERO.plus(this, Line.of(factor));
    }

    /** The time from an earlier moment to this one, whose parts are not negative at this size. */
    final Path since(Path earlier, long sizeBytes) {
        return new Path(fixed - earlier.fixed, perByte - earlier.perByte, Math.max(links, earlier.links) + 1) {
            @Override
            void addTo(Breakdown breakdown, Line times) {
                breakdown.addBetween(earlier, Path.this, sizeBytes, times);
            }
        };
    }

    private Path shortened() {
        return links < MOST_LINKS ? this : Breakdown.of(this).asPath();
    }

    private static final class Piece extends Path {
        private final Work work;

        Piece(Work work, double fixed, double perByte) {
            super(fixed, perByte, 0);
            this.work = work;
        }

        @Override
        void addTo(Breakdown breakdown, Line times) {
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
        void addTo(Breakdown breakdown, Line times) {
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
        void addTo(Breakdown breakdown, Line times) {
            before.addTo(breakdown, times);
            each.addTo(breakdown, new Line(countFixed, countPerByte).times(times));
        }
    }
}
