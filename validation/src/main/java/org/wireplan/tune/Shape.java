package org.wireplan.tune;

import java.util.Comparator;
import org.wireplan.units.Sizes;
import org.wireplan.words.Words;

/**
 * A message. A strided one has as many whole blocks as fit in {@code bytes}, each followed by a gap of its own size.
 *
 * @param blockBytes the size that a library's thresholds look at; {@code bytes} for a contiguous message
 */
public record Shape(long bytes, long blockBytes, Striding striding) implements Comparable<Shape> {
    private static final Comparator<Shape> ORDER = Comparator.comparingLong(Shape::blockBytes)
            .thenComparing(Shape::striding)
            .thenComparingLong(Shape::bytes);

    /** Which ends are strided. */
    public enum Striding {
        CONTIGUOUS,
        ORIGIN,
        TARGET,
        BOTH;

        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    /** The shapes that lie on one curve: all contiguous ones, or those that differ only in their block size. */
    record Series(Striding striding, long bytes) {
        Shape at(long blockBytes) {
            return striding == Striding.CONTIGUOUS ? contiguous(blockBytes) : new Shape(bytes, blockBytes, striding);
        }
    }

    static Shape contiguous(long bytes) {
        return new Shape(bytes, bytes, Striding.CONTIGUOUS);
    }

    Series series() {
        return new Series(striding, striding == Striding.CONTIGUOUS ? 0 : bytes);
    }

    /** What the time grows with along a series: bytes, or the number of blocks. */
    double work() {
        return striding == Striding.CONTIGUOUS ? bytes : (double) bytes / blockBytes;
    }

    @Override
    public int compareTo(Shape other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return striding == Striding.CONTIGUOUS
                ? Sizes.format(bytes)
                : Sizes.format(blockBytes) + " blocks of " + Sizes.format(bytes) + ", " + striding;
    }
}
