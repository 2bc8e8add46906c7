package org.wireplan.diagnose;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.wireplan.advice.Effect;
import org.wireplan.advice.Ratio;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Repeats;

/**
 * A run against the baseline. Two jobs differ for no reason, and not by the same factor at all sizes, so the sizes that
 * the settings cannot move show the difference on each side of those that they do.
 */
final class RunComparison {
    /** As logarithms: the least that two runs differ by at one size, with and without such a control. */
    private static final double CONTROLLED_NOISE = 0.03;

    private static final double UNCONTROLLED_NOISE = 0.1;

    /** A size that is this far off the small ones was moved, whatever the rules say. */
    private static final double BEYOND_NOISE = 1.1;

    private static final int NEAREST_CONTROLS = 3;

    /** The logarithm of the baseline's time over the run's. */
    private final NavigableMap<Long, Double> logGains = new TreeMap<>();

    private final NavigableMap<Long, Double> controls = new TreeMap<>();

    /** What the job's own speed adds to the logarithm at small sizes. */
    private final double offset;

    RunComparison(Curve baseline, Curve run, LongPredicate moves) {
        NavigableMap<Long, Double> times = run.times();
        baseline.times()
                .forEach((size, nanos) -> Optional.ofNullable(times.get(size))
                        .ifPresent(other -> logGains.put(size, Math.log(nanos / other))));
        boolean controlled = Repeats.isControlled(baseline, run);
        offset = -Math.log(controlled ? Repeats.offset(baseline, run) : Repeats.level(baseline, run));
        logGains.forEach((size, log) -> {
            boolean spared = !moves.test(size) || size <= Repeats.CONTROL_BYTES;
            if (controlled && spared && Math.min(Math.abs(log), Math.abs(log - offset)) < BEYOND_NOISE) {
                controls.put(size, log);
            }
        });
    }

    /** Those that both runs have. */
    NavigableSet<Long> sizes() {
        return logGains.navigableKeySet();
    }

    List<Effect.Size> moved() {
        return sizes().stream()
                .filter(size -> !controls.containsKey(size))
                .map(size -> new Effect.Size(size, gain(size)))
                .toList();
    }

    /** With no control above it, the difference at small sizes may or may not reach this size, so the lesser gain counts. */
    private Ratio gain(long size) {
        double log = logGains.getOrDefault(size, 0.0);
        double below = nearest(controls.headMap(size, false).descendingMap()).orElse(offset);
        OptionalDouble above = nearest(controls.tailMap(size, false));
        double least = log - Math.max(below, above.orElse(0));
        double most = log - Math.min(below, above.orElse(0));
        double noise = controls.isEmpty() ? UNCONTROLLED_NOISE : CONTROLLED_NOISE;
        return new Ratio(
                Math.exp(above.isPresent() ? (least + most) / 2 : least),
                Math.exp(least - noise),
                Math.exp(most + noise));
    }

    private static OptionalDouble nearest(Map<Long, Double> side) {
        return side.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(new Median()
                        .evaluate(side.values().stream()
                                .limit(NEAREST_CONTROLS)
                                .mapToDouble(Double::doubleValue)
                                .toArray()));
    }
}
