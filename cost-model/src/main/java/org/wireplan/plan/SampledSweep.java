package org.wireplan.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.wireplan.units.Bisection;

/**
 * Plans at chosen points and bisects wherever the choice differs, for an axis along which prices are no straight lines.
 * Where a point has several plans, a protocol's cost is its worst time over the fastest's among them.
 */
record SampledSweep(int unit, LongFunction<List<Plan>> plans) {
    private static final double SPACING = 1.09;

    /** Every power of two, and points about 9% apart between them, in whole units. */
    static TreeSet<Long> grid(long from, long to, int unit) {
        TreeSet<Long> points = new TreeSet<>(List.of(from, to - to % unit));
        for (long power = unit; power < to; power *= 2) {
            for (double point = (double) power; point < 2.0 * (double) power / Math.sqrt(SPACING); point *= SPACING) {
                points.add((long) point / unit * unit);
            }
        }
        return new TreeSet<>(points.subSet(from, true, to, true));
    }

    List<Segment> over(SortedSet<Long> points) {
        List<Segment> segments = new ArrayList<>();
        Point start = at(points.first());
        for (long size : points.tailSet(points.first() + 1)) {
            Point end = at(size);
            while (!start.protocol().equals(end.protocol())) {
                Point from = start;
                long last = unit
                        * Bisection.last(
                                from.size() / unit,
                                size / unit,
                                n -> at(n * unit).isLike(from));
                segments.add(segment(from, at(last), last + unit - 1));
                start = at(last + unit);
            }
            if (start.size() < size) {
                segments.add(segment(start, end, size - 1));
            }
            start = end;
        }
        segments.add(segment(start, start, start.size()));
        return segments;
    }

    private record Point(
            long size, @Nullable Candidate chosen, Map<String, Double> costs, double least, boolean bound) {
        String protocol() {
            return chosen == null ? Table.NONE : chosen.protocol();
        }

        boolean isLike(Point other) {
            return protocol().equals(other.protocol());
        }
    }

    private Point at(long size) {
        List<Plan> all = plans.apply(size);
        Plan first = all.get(0);
        Map<String, Double> costs = new HashMap<>();
        if (all.size() == 1) {
            first.candidates().forEach(candidate -> costs.put(candidate.protocol(), candidate.timeNanos()));
            double least = first.fastest().map(Candidate::timeNanos).orElse(0.0);
            return new Point(size, first.best().orElse(null), costs, least, first.chosenBy() != Plan.ChosenBy.PLANNER);
        }
        Candidate chosen = null;
        double least = Double.POSITIVE_INFINITY;
        for (Candidate candidate : first.candidates()) {
            double worst = 1 + worstRegret(candidate.protocol(), all);
            costs.put(candidate.protocol(), worst);
            if (worst < least) {
                chosen = candidate;
                least = worst;
            }
        }
        return new Point(size, chosen, costs, 1, false);
    }

    private static double worstRegret(String protocol, List<Plan> plans) {
        double worst = 0;
        for (Plan plan : plans) {
            double regret = plan.candidate(protocol)
                    .map(candidate -> Ranking.regret(
                            candidate.timeNanos(), plan.candidates().get(0).timeNanos()))
                    .orElse(Double.POSITIVE_INFINITY);
            worst = Math.max(worst, regret);
        }
        return worst;
    }

    private static Segment segment(Point from, Point end, long to) {
        Map<String, Segment.Cost> costs = new HashMap<>();
        from.costs().forEach((protocol, cost) -> {
            Double atEnd = end.costs().get(protocol);
            if (atEnd != null) {
                costs.put(protocol, new Segment.Cost(cost, atEnd));
            }
        });
        return new Segment(
                from.size(), to, from.chosen(), costs, new Segment.Cost(from.least(), end.least()), from.bound());
    }
}
