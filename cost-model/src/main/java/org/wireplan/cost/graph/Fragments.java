package org.wireplan.cost.graph;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.layout.Layout;
import org.wireplan.schedule.Cut;

/** Counts what a cut makes of a stretch. Only a list of blocks is ever walked to its end. */
public sealed interface Fragments {
    /** How many unequal fragments stand for all of them. */
    int SAMPLE = 4 * ValidRange.STEPS;
    /** The most fragments of a regular layout that are walked to find the number of whole windows. */
    int MOST_WALKED = 1 << 15;

    /** Every fragment by itself. */
    record Listed(List<Extent> extents) implements Fragments {}

    /**
     * {@code fullCount} equal fragments, or a mean that stands for them, and then the last.
     *
     * @param last null if it counts as a full one
     * @param uneven where the fragments really start, if {@code full} is a mean
     */
    record Run(
            Stretch stretch,
            Extent full,
            Line fullCount,
            @Nullable Extent last,
            @Nullable Boundaries uneven) implements Fragments {
        /**
         * The whole windows that lie before the fragment that is {@code back} places from the last, counted up to
         * {@code most}.
         */
        public Line windowsBefore(int back, int window, int most, ValidRange range) {
            if (fullCount.isConstant()) {
                return Line.of(Math.min(most, Math.floor((fullCount.fixed() - back) / window)));
            }
            double bytes = full.bytes().fixed();
            if (!stretch.endsBy(stretch.from() + (long) Math.min(Cut.ANY, bytes * window * ValidRange.STEPS), range)) {
                return most < ValidRange.STEPS
                        ? Line.of(most)
                        : fullCount.plus(-back - (window - 1) / 2.0).over(window);
            }
            if (uneven == null || (long) window * ValidRange.STEPS > MOST_WALKED) {
                return range.stepsFor(stretch.bytes().plus(-back * bytes), bytes * window, most + 1.0)
                        .plus(-1);
            }
            int windows = Math.min(most, (uneven.lastFragment(2 * MOST_WALKED) - back) / window);
            if (windows < most) {
                stretch.endsBy(uneven.startOf((windows + 1) * window + back), range);
            }
            return Line.of(windows);
        }
    }

    static Fragments of(Stretch stretch, Cut cut, ValidRange range) {
        long step = evenStep(stretch, cut);
        return step > 0 ? even(stretch, step, range) : walked(new Boundaries(stretch, cut), ValidRange.STEPS, range);
    }

    private static Fragments even(Stretch stretch, long step, ValidRange range) {
        if (stretch.endsBy(stretch.from() + step, range)) {
            return new Listed(List.of(stretch.extent(range)));
        }
        Extent full = new Extent(
                Line.of((double) step), meanBlocks(stretch.origin(), step), meanBlocks(stretch.target(), step));
        if (stretch.open() && !range.sizeAtMost(stretch.from() + ValidRange.STEPS * step)) {
            return new Run(stretch, full, stretch.bytes().over((double) step).plus(-1), null, null);
        }
        long count = (stretch.to() - stretch.from() - 1) / step;
        long lastStart = stretch.from() + count * step;
        stretch.endsBy(lastStart + step, range);
        return new Run(
                stretch,
                full,
                Line.of((double) count),
                stretch.startingAt(lastStart).extent(range),
                null);
    }

    /** Lists up to {@code listed} fragments, or more for a block list. Beyond that a mean stands for them. */
    static Fragments walked(Boundaries boundaries, int listed, ValidRange range) {
        Stretch stretch = boundaries.stretch();
        int most = Math.max(
                listed, Math.max(mostListed(stretch.origin(), stretch), mostListed(stretch.target(), stretch)));
        int last = boundaries.lastFragment(most);
        if (last == most) {
            int sample = Math.max(most, SAMPLE);
            boolean endless = stretch.origin().fixedSizeBytes().isEmpty()
                    && stretch.target().fixedSizeBytes().isEmpty();
            Extent mean = boundaries.mean(0, endless ? sample : boundaries.lastFragment(sample));
            return new Run(
                    stretch, mean, stretch.bytes().over(mean.bytes().fixed()).plus(-1), null, boundaries);
        }
        stretch.endsBy(boundaries.startOf(last + 1), range);
        List<Extent> extents = new ArrayList<>(last + 1);
        for (int i = 0; i < last; i++) {
            extents.add(boundaries.mean(i, i + 1));
        }
        extents.add(stretch.startingAt(boundaries.startOf(last)).extent(range));
        return new Listed(extents);
    }

    /** No sample can stand for a list, unless nearly all its fragments are whole ones from within large blocks. */
    private static int mostListed(Layout layout, Stretch stretch) {
        return layout.blockBytes().isPresent()
                ? 0
                : (int) Math.min(1 << 22, MOST_WALKED + 4 * layout.blocksBetween(stretch.from(), stretch.to()));
    }

    /** The size that every fragment but the last has, with much the same blocks, or 0 if there is none. */
    private static long evenStep(Stretch stretch, Cut cut) {
        long originBlock = blockBytes(stretch.origin());
        long targetBlock = blockBytes(stretch.target());
        if (originBlock == 0 || targetBlock == 0) {
            return 0;
        }
        long step = (long) Math.min(
                (double) Math.min(cut.maxBytes(), Cut.ANY / (2 * ValidRange.STEPS)),
                Math.min(
                        (double) originBlock * (double) cut.originBlocks(),
                        (double) targetBlock * (double) cut.targetBlocks()));
        return keepsStep(originBlock, cut.originBlocks(), step, stretch.from())
                        && keepsStep(targetBlock, cut.targetBlocks(), step, stretch.from())
                ? step
                : 0;
    }

    private static boolean keepsStep(long block, long mostBlocks, long step, long from) {
        if (block == Long.MAX_VALUE) {
            return true;
        }
        boolean aligned = from % block == 0 && (step % block == 0 || block % step == 0);
        return aligned || (step / block >= ValidRange.STEPS && step / block + 2 <= mostBlocks);
    }

    private static long blockBytes(Layout layout) {
        return layout.blockStart(1) == Long.MAX_VALUE
                ? Long.MAX_VALUE
                : layout.blockBytes().orElse(0);
    }

    /** A fragment that does not line up with the blocks also touches a part of one more, nearly always. */
    private static Line meanBlocks(Layout layout, long step) {
        long block = blockBytes(layout);
        if (block >= step) {
            return Line.ONE;
        }
        return Line.of((double) step / (double) block + (step % block == 0 ? 0 : 1 - 1.0 / (double) block));
    }
}
