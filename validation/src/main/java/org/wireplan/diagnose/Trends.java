package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.wireplan.measurement.Point;
import org.wireplan.units.Bisection;

/** The time per byte on either side of each point of a curve, and what it leads one to expect next door. */
record Trends(List<Point> points) {
    /** A slope is taken over sizes at least this far apart: between closer ones it is all noise. */
    private static final double SPAN = 1.3;

    int size() {
        return points.size();
    }

    double bytes(int index) {
        return (double) points.get(index).sizeBytes();
    }

    double nanos(int index) {
        return points.get(index).nanos();
    }

    Trends without(int index) {
        List<Point> rest = new ArrayList<>(points);
        rest.remove(index);
        return new Trends(rest);
    }

    /** Nanoseconds per byte on the way up to a point; NaN at the first. */
    double slopeBefore(int index) {
        return index == 0
                ? Double.NaN
                : slope(index, (int) Bisection.last(0, index, other -> bytes((int) other) * SPAN <= bytes(index)));
    }

    /** The same from a point on; NaN at the last. */
    double slopeAfter(int index) {
        int last = size() - 1;
        return index >= last
                ? Double.NaN
                : slope(
                        index,
                        1 + (int) Bisection.last(index, last, other -> bytes((int) other) < bytes(index) * SPAN));
    }

    /** No protocol has a negative cost per byte or a negative fixed cost, so the slope is held between the two. */
    private double slope(int index, int other) {
        double secant = (nanos(other) - nanos(index)) / (bytes(other) - bytes(index));
        return Math.max(0, Math.min(secant, nanos(index) / bytes(index)));
    }

    /** The time at {@code to} if the curve went on from {@code from} with this slope. */
    double carried(int from, double slope, int to) {
        return nanos(from) + (Double.isNaN(slope) ? 0 : slope) * (bytes(to) - bytes(from));
    }

    /** The time at a point on the straight line between its neighbours. */
    double interpolated(int index) {
        return carried(index - 1, (nanos(index + 1) - nanos(index - 1)) / (bytes(index + 1) - bytes(index - 1)), index);
    }

    /** The steeper of the trends around a gap. Where neither is known, growth up to proportional may be smooth. */
    double steeperAt(int gap) {
        return slopesAround(gap).max().orElse(nanos(gap) / bytes(gap));
    }

    double flatterAt(int gap) {
        return Math.min(slopesAround(gap).min().orElse(0), nanos(gap + 1) / bytes(gap + 1));
    }

    private DoubleStream slopesAround(int gap) {
        return DoubleStream.of(slopeBefore(gap), slopeAfter(gap + 1)).filter(Double::isFinite);
    }

    /** What each side's trend, and the line between the neighbours, give for a point; the last of these first. */
    List<Double> expectedAt(int index) {
        double before = index > 0 ? slopeBefore(index - 1) : Double.NaN;
        double after = index < size() - 1 ? slopeAfter(index + 1) : Double.NaN;
        List<Double> expected = new ArrayList<>();
        if (index > 0 && index < size() - 1) {
            expected.add(interpolated(index));
        }
        if (index > 0) {
            expected.add(carried(index - 1, Double.isNaN(before) ? after : before, index));
        }
        if (index < size() - 1) {
            expected.add(carried(index + 1, Double.isNaN(after) ? before : after, index));
        }
        return expected;
    }
}
