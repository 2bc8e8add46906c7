package org.wireplan.cost.graph;

import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;

/**
 * The positions of a stream from {@code from} up to {@code to}.
 *
 * @param open it ends where the payload does, and so grows with the size
 */
public record Stretch(Layout origin, Layout target, long from, long to, boolean open) {

    public static Stretch payload(Operation op) {
        return new Stretch(op.origin().layout(), op.target().layout(), 0, op.sizeBytes(), true);
    }

    public static Stretch description(long bytes) {
        return new Stretch(Layout.contiguous(), Layout.contiguous(), 0, bytes, false);
    }

    /** Whether it ends at or before {@code position}. */
    boolean endsBy(long position, ValidRange range) {
        return open ? range.sizeAtMost(position) : to <= position;
    }

    Stretch startingAt(long position) {
        return new Stretch(origin, target, position, to, open);
    }

    public Stretch part(long start, long end, ValidRange range) {
        if (endsBy(start, range)) {
            return new Stretch(origin, target, to, to, false);
        }
        return endsBy(end, range) ? startingAt(start) : new Stretch(origin, target, start, end, false);
    }

    Line bytes() {
        return open ? new Line((double) -from, 1) : Line.of((double) (to - from));
    }

    public Extent extent(ValidRange range) {
        if (endsBy(from, range)) {
            return new Extent(Line.ZERO, Line.ZERO, Line.ZERO);
        }
        return new Extent(bytes(), blocks(origin, range), blocks(target, range));
    }

    private Line blocks(Layout layout, ValidRange range) {
        if (layout.strideBytes() == 0) {
            return Line.ONE;
        }
        if (open && layout.fixedSizeBytes().isEmpty()) {
            if (!range.sizeAtMost(layout.blockStart(ValidRange.STEPS))) {
                return range.max(Line.ONE, bytes().over((double) layout.blockStart(1)));
            }
            range.sizeAtMost(layout.blockStart(layout.blockAt(to - 1) + 1));
        }
        return Line.of((double) layout.blocksBetween(from, to));
    }
}
