package org.wireplan.plan;

import java.util.List;
import java.util.Optional;
import org.wireplan.units.Bisection;

/** Finds how far a threshold between two protocols could move before it matters. */
record Closeness(List<Segment> segments, String below, String above) {
    static final double CLOSE = 1.05;

    /** The sizes next to the start of a segment over which both protocols can be used and are within 5%. */
    Optional<Table.Span> around(int firstAbove) {
        long boundary = segments.get(firstAbove).from();
        long from = boundary;
        for (int i = firstAbove - 1; i >= 0 && from == segments.get(i).to() + 1; i--) {
            Segment segment = segments.get(i);
            if (isClose(segment, segment.to())) {
                from = isClose(segment, segment.from())
                        ? segment.from()
                        : Bisection.last(segment.from(), segment.to(), size -> !isClose(segment, size)) + 1;
            }
        }
        long to = boundary - 1;
        for (int i = firstAbove; i < segments.size() && to == segments.get(i).from() - 1; i++) {
            Segment segment = segments.get(i);
            if (isClose(segment, segment.from())) {
                to = isClose(segment, segment.to())
                        ? segment.to()
                        : Bisection.last(segment.from(), segment.to(), size -> isClose(segment, size));
            }
        }
        return from > to ? Optional.empty() : Optional.of(new Table.Span(from, Folding.open(to)));
    }

    private boolean isClose(Segment segment, long size) {
        Segment.Cost first = segment.costs().get(below);
        Segment.Cost second = segment.costs().get(above);
        if (first == null || second == null) {
            return false;
        }
        double a = segment.costAt(first, size);
        double b = segment.costAt(second, size);
        return Math.max(a, b) <= CLOSE * Math.min(a, b);
    }
}
