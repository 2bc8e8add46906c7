package org.wireplan.cost.graph;

import java.util.Arrays;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.layout.Layout;
import org.wireplan.schedule.Cut;

/** Where fragments of unequal size start, found as far as they are asked for, as if the stretch had no end. */
public final class Boundaries {
    private final Stretch stretch;
    private final Cut cut;
    private long[] starts = new long[2 * ValidRange.STEPS];
    private int known = 1;

    public Boundaries(Stretch stretch, Cut cut) {
        this.stretch = stretch;
        this.cut = cut;
        starts[0] = stretch.from();
    }

    Stretch stretch() {
        return stretch;
    }

    long startOf(int fragment) {
        while (known <= fragment) {
            if (known == starts.length) {
                starts = Arrays.copyOf(starts, 2 * known);
            }
            long start = starts[known - 1];
            long end = Math.min(
                    endOfBlocks(stretch.origin(), start, cut.originBlocks()),
                    endOfBlocks(stretch.target(), start, cut.targetBlocks()));
            starts[known++] = Math.min(Cut.ANY, Math.min(start + cut.maxBytes(), end));
        }
        return starts[fragment];
    }

    /** The fragment in which the stretch ends, or {@code limit} if that is no earlier. */
    int lastFragment(int limit) {
        int fragment = 0;
        while (fragment < limit && startOf(fragment + 1) < stretch.to()) {
            fragment++;
        }
        return fragment;
    }

    /** The mean of the fragments from {@code first} up to {@code end}. */
    public Extent mean(int first, int end) {
        double originBlocks = 0;
        double targetBlocks = 0;
        for (int i = first; i < end; i++) {
            originBlocks += (double) stretch.origin().blocksBetween(startOf(i), startOf(i + 1));
            targetBlocks += (double) stretch.target().blocksBetween(startOf(i), startOf(i + 1));
        }
        int count = end - first;
        return new Extent(
                Line.of((double) (startOf(end) - startOf(first)) / count),
                Line.of(originBlocks / count),
                Line.of(targetBlocks / count));
    }

    private static long endOfBlocks(Layout layout, long start, long blocks) {
        return blocks == Cut.ANY ? Cut.ANY : layout.blockStart(layout.blockAt(start) + blocks);
    }
}
