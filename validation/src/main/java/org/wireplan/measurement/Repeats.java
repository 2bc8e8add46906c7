package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/**
 * Brings the runs of one benchmark together. One job can be half as slow again as the next, at all sizes alike, so small
 * sizes serve as the control wherever the runs' settings cannot affect them.
 */
public final class Repeats {
    /** The largest size that serves as a control. */
    public static final long CONTROL_BYTES = 256;

    private static final int FEWEST_CONTROLS = 3;

    /** Two jobs on one machine differ by less than this factor. */
    private static final double SAME_LEVEL = 1.7;

    /** Once levelled, repeats are closer than this factor at nine sizes in ten. */
    private static final double SAME_SHAPE = 1.6;

    private Repeats() {}

    /** Each set of runs that timed the same thing under the same settings, and agree, becomes their median. */
    public static List<Curve> merged(List<Curve> curves) {
        Map<List<Object>, List<List<Curve>>> kinds = new HashMap<>();
        List<List<Curve>> sets = new ArrayList<>();
        for (Curve curve : curves) {
            List<List<Curve>> known = kinds.computeIfAbsent(
                    List.of(curve.tool(), curve.benchmark(), curve.experiment(), curve.stated()),
                    kind -> new ArrayList<>());
            Optional<List<Curve>> same = known.stream()
                    .limit(FEWEST_CONTROLS)
                    .filter(set -> agree(set.get(0), curve))
                    .findFirst();
            if (same.isPresent()) {
                same.get().add(curve);
            } else {
                known.add(new ArrayList<>(List.of(curve)));
                sets.add(known.get(known.size() - 1));
            }
        }
        return sets.stream().map(Repeats::median).toList();
    }

    /** Runs under other settings are scaled to the level of the run with the fewest, where there is a control. */
    public static List<Curve> levelled(List<Curve> curves) {
        Map<List<Object>, Curve> baselines = new HashMap<>();
        curves.forEach(curve -> baselines.merge(
                kind(curve),
                curve,
                (one, other) -> other.environment().variables().size()
                                < one.environment().variables().size()
                        ? other
                        : one));
        return curves.stream()
                .map(curve -> {
                    Curve baseline = baselines.getOrDefault(kind(curve), curve);
                    boolean differs = !baseline.environment()
                            .variables()
                            .equals(curve.environment().variables());
                    return differs && isControlled(baseline, curve) ? scaled(curve, 1 / level(baseline, curve)) : curve;
                })
                .toList();
    }

    /** The other run's time over the first's at small sizes; 1 if they share too few. */
    public static double offset(Curve first, Curve other) {
        double[] logs = logRatios(first, other, CONTROL_BYTES);
        return logs.length < FEWEST_CONTROLS ? 1 : Math.exp(new Median().evaluate(logs));
    }

    /** Whether that offset is small enough to hold at all sizes. A greater one comes of where the ranks landed, or of a setting. */
    public static boolean areLevel(Curve first, Curve other) {
        return Math.abs(Math.log(offset(first, other))) < Math.log(SAME_LEVEL);
    }

    /** The offset where the runs are level, and otherwise 1. */
    public static double level(Curve first, Curve other) {
        return areLevel(first, other) ? offset(first, other) : 1;
    }

    /** Whether the runs share small sizes, and differ only in variables that act on larger ones. */
    public static boolean isControlled(Curve first, Curve other) {
        return logRatios(first, other, CONTROL_BYTES).length >= FEWEST_CONTROLS
                && Stream.of(
                                first.environment().beyond(other.environment().variables()),
                                other.environment().beyond(first.environment().variables()))
                        .flatMap(differing -> differing.entrySet().stream())
                        .allMatch(variable -> sparesSmallSizes(variable.getKey(), variable.getValue()));
    }

    private static boolean sparesSmallSizes(String name, String value) {
        boolean small = value.matches("\\d{1,3}") && Long.parseLong(value) <= CONTROL_BYTES;
        return name.matches("(?i).*_(scheme|smsc|cma|cma_enable|single_copy_mechanism)")
                || (name.matches("(?i).*_(thresh|threshold|limit|size)") && !small);
    }

    private static List<Object> kind(Curve curve) {
        return List.of(
                curve.tool(),
                curve.experiment().in(Environment.UNKNOWN),
                curve.environment().stack().transports());
    }

    /** Whether two runs are alike enough to be repeats. */
    public static boolean agree(Curve first, Curve other) {
        double[] logs = logRatios(first, other, Long.MAX_VALUE);
        double level = new Median().evaluate(logs);
        double[] distances =
                DoubleStream.of(logs).map(log -> Math.abs(log - level)).toArray();
        return logs.length > 0
                && Math.abs(level) < Math.log(SAME_LEVEL)
                && StatUtils.percentile(distances, 90) < Math.log(SAME_SHAPE);
    }

    private static Curve median(List<Curve> repeats) {
        Curve first = repeats.get(0);
        if (repeats.size() == 1) {
            return first;
        }
        double typical = new Median()
                .evaluate(repeats.stream().mapToDouble(run -> level(first, run)).toArray());
        List<String> notes = new ArrayList<>(first.notes());
        notes.add("Its " + repeats.size() + " runs are taken as repeats, and merged into their median.");
        return new Curve(
                first.file(),
                first.line(),
                first.tool(),
                first.benchmark(),
                first.experiment(),
                repeats.stream()
                        .flatMap(run -> scaled(run, typical / level(first, run)).points().stream())
                        .toList(),
                first.stated(),
                notes);
    }

    private static Curve scaled(Curve curve, double factor) {
        return curve.withPoints(curve.points().stream()
                .map(point -> new Point(point.sizeBytes(), point.nanos() * factor))
                .toList());
    }

    private static double[] logRatios(Curve first, Curve other, long largestBytes) {
        NavigableMap<Long, Double> times = first.times();
        return other.points().stream()
                .filter(point -> point.sizeBytes() <= largestBytes && times.containsKey(point.sizeBytes()))
                .mapToDouble(point -> Math.log(point.nanos() / times.getOrDefault(point.sizeBytes(), 0.0)))
                .toArray();
    }
}
