package org.wireplan.diagnose;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Effect;
import org.wireplan.advice.Predictor;
import org.wireplan.advice.Ratio;
import org.wireplan.diagnose.Diagnosis.Finding;
import org.wireplan.measurement.CostCurve;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Repeats;

/**
 * Predicts from the logs alone. Settings that were run are compared with the baseline. For any others, each protocol's
 * trend is carried a little way beyond the sizes at which some run timed it. Operations that no log timed are left to
 * the model.
 */
final class CurvePredictor implements Predictor {
    /** As logarithms: the noise of one time, and what each doubling beyond the measured sizes adds. */
    private static final double NOISE = 0.03;

    private static final double SPREAD_PER_OCTAVE = 0.2;

    /** A size for which both protocols were timed, but under the other goal; and one for which a protocol never was. */
    private static final Ratio FOR_THE_OTHER_GOAL = Ratio.within(1, 2);

    private static final Ratio NEVER_TIMED = Ratio.within(1, 4);

    private static final int NEAREST_POINTS = 4;

    /** A run that stops below this says nothing of large messages. */
    private static final long LARGE_BYTES = 256 << 10;

    /** Each half octave from 1 B to 4 MiB. */
    private static final List<Long> EVERY_SIZE = IntStream.rangeClosed(0, 44)
            .mapToObj(half -> (1L << (half / 2)) * (2 + half % 2) / 2)
            .distinct()
            .toList();

    private final Runs runs;
    private final Switches switches;
    private final Function<Map<String, String>, List<Effect>> model;
    private final Map<List<Object>, Effect> known = new HashMap<>();

    CurvePredictor(Runs runs, Switches switches, Function<Map<String, String>, List<Effect>> model) {
        this.runs = runs;
        this.switches = switches;
        this.model = model;
    }

    /** A threshold is not moved further than the curves at hand can be carried, whatever it would gain on the way. */
    @Override
    public Optional<Ratio> gain(Map<String, String> settings) {
        List<Effect> effects = runs.defaults().keySet().stream()
                .map(timed -> effect(settings, timed))
                .toList();
        if (runs.under(settings).isEmpty()
                && effects.stream()
                        .flatMap(effect -> effect.sizes().stream())
                        .anyMatch(size -> size.gain().equals(NEVER_TIMED))) {
            return Optional.empty();
        }
        // What is not known of a curve is a matter of harm, and neither adds to the gain nor takes from it.
        return Optional.of(Ratio.mean(
                effects.stream()
                        .map(Effect::gain)
                        .filter(gain -> gain.value() != 1)
                        .toList(),
                effects.size()));
    }

    @Override
    public List<Effect> effects(Map<String, String> settings) {
        return Stream.concat(
                        runs.judged().stream()
                                .map(timed -> effect(settings, timed))
                                .filter(effect -> !effect.sizes().isEmpty()),
                        model.apply(settings).stream()
                                .filter(effect -> runs.defaults().keySet().stream()
                                        .noneMatch(timed -> timed.op() == effect.op()
                                                && timed.onGpu()
                                                        == effect.variant().equals("GPU"))))
                .toList();
    }

    @Override
    public Basis basis(Map<String, String> settings) {
        return runs.under(settings).isEmpty() && !settings.isEmpty() ? Basis.INFERENCE : Basis.MEASUREMENT;
    }

    private Effect effect(Map<String, String> settings, Experiment timed) {
        return known.computeIfAbsent(List.of(settings, timed), key -> {
            Finding before = runs.defaults().get(timed);
            Finding after = runs.under(settings).get(timed);
            Optional<LongPredicate> moves = switches.protocols(Map.of(), settings.keySet(), timed)
                    .flatMap(old -> switches.protocols(settings, settings.keySet(), timed)
                            .map(now -> size -> !old.apply(size).equals(now.apply(size))));
            return before != null
                            && after != null
                            && !Collections.disjoint(
                                    before.curve().times().keySet(),
                                    after.curve().times().keySet())
                    ? compared(timed, before.curve(), after.curve(), moves.orElse(size -> true))
                    : inferred(settings, timed, moves);
        });
    }

    private Effect compared(Experiment timed, Curve before, Curve after, LongPredicate moves) {
        RunComparison comparison = new RunComparison(before, after, moves);
        long largest = comparison.sizes().last();
        List<Effect.Size> untimed = EVERY_SIZE.stream()
                .filter(size -> largest < LARGE_BYTES && size > largest && Long.bitCount(size) == 1 && moves.test(size))
                .map(size -> new Effect.Size(size, NEVER_TIMED))
                .toList();
        return Effect.of(
                timed.op(),
                timed.goal(),
                variant(timed),
                untimed.isEmpty() ? Basis.MEASUREMENT : Basis.INFERENCE,
                Stream.concat(comparison.moved().stream(), untimed.stream()).toList(),
                comparison.sizes().size() + untimed.size());
    }

    private Effect inferred(Map<String, String> settings, Experiment timed, Optional<LongPredicate> moves) {
        Finding before = runs.defaults().get(timed);
        NavigableSet<Long> sizes = new TreeSet<>(EVERY_SIZE);
        if (before != null) {
            NavigableMap<Long, Double> times = before.curve().times();
            sizes.removeIf(size -> Long.bitCount(size) > 1 || (size >= times.firstKey() && size <= times.lastKey()));
            sizes.addAll(times.keySet());
        }
        List<Effect.Size> moved = sizes.stream()
                .filter(size -> moves.map(known -> known.test(size)).orElse(true))
                .map(size -> new Effect.Size(
                        size,
                        before != null
                                ? carried(settings, timed, timed, size).orElse(NEVER_TIMED)
                                : byTheOtherGoal(settings, timed, size)))
                .toList();
        return Effect.of(timed.op(), timed.goal(), variant(timed), Basis.INFERENCE, moved, sizes.size());
    }

    private Ratio byTheOtherGoal(Map<String, String> settings, Experiment untimed, long size) {
        return runs.defaults().keySet().stream()
                        .filter(other -> other.op() == untimed.op() && other.onGpu() == untimed.onGpu())
                        .anyMatch(
                                other -> carried(settings, untimed, other, size).isPresent())
                ? FOR_THE_OTHER_GOAL
                : NEVER_TIMED;
    }

    /** The time of the protocol that {@code asked} had over that of its new one, where curves of {@code timed} have both near this size. */
    private Optional<Ratio> carried(Map<String, String> settings, Experiment asked, Experiment timed, long size) {
        Function<Map<String, String>, Optional<Ratio>> time =
                under -> switches.protocols(under, settings.keySet(), asked)
                        .flatMap(protocols -> nanos(protocols.apply(size), settings.keySet(), timed, size));
        return time.apply(Map.of())
                .flatMap(old -> time.apply(settings)
                        .map(now ->
                                new Ratio(old.value() / now.value(), old.low() / now.high(), old.high() / now.low())));
    }

    /** A protocol's time with its interval, from every run that differs from the baseline only in these knobs. */
    private Optional<Ratio> nanos(String protocol, Set<String> varied, Experiment timed, long size) {
        Finding baseline = runs.defaults().get(timed);
        if (baseline == null) {
            return Optional.empty();
        }
        NavigableMap<Long, Double> times = new TreeMap<>();
        runs.all().forEach((settings, curves) -> {
            Finding run = curves.get(timed);
            Optional<LongFunction<String>> protocols = run == null || !varied.containsAll(settings.keySet())
                    ? Optional.empty()
                    : switches.protocols(settings, varied, timed);
            if (run != null && protocols.isPresent() && Repeats.areLevel(baseline.curve(), run.curve())) {
                double level = Repeats.level(baseline.curve(), run.curve());
                run.curve().times().subMap(size / 64, true, size * 64, true).forEach((at, nanos) -> {
                    if (protocols.get().apply(at).equals(protocol)
                            && run.outliers().stream()
                                    .noneMatch(outlier -> outlier.point().sizeBytes() == at)) {
                        times.putIfAbsent(at, nanos / level);
                    }
                });
            }
        });
        ToDoubleFunction<Long> octaves = at -> Math.abs(Math.log((double) at / size)) / Math.log(2);
        List<Long> nearest = times.keySet().stream()
                .sorted(Comparator.comparingDouble(octaves))
                .limit(NEAREST_POINTS)
                .toList();
        times.keySet().retainAll(nearest);
        double nanos =
                times.size() < 2 ? Double.POSITIVE_INFINITY : new CostCurve(times, at -> (double) at).nanos(size);
        if (Double.isInfinite(nanos)) {
            return Optional.empty();
        }
        // Among small sizes the fixed cost hides the slope, but no byte costs less than at the curve's peak.
        double leastPerByte = baseline.curve().times().entrySet().stream()
                .mapToDouble(point -> point.getValue() / point.getKey())
                .min()
                .orElseThrow();
        nanos = size > times.lastKey()
                ? Math.max(nanos, times.lastEntry().getValue() + leastPerByte * (double) (size - times.lastKey()))
                : nanos;
        Ratio time = Ratio.within(nanos, Math.exp(NOISE + SPREAD_PER_OCTAVE * octaves.applyAsDouble(nearest.get(0))));
        // A line through large sizes says little of the fixed cost, which may be nearly all of the smallest one's time.
        return Optional.of(
                size < times.firstKey()
                        ? new Ratio(
                                time.value(),
                                time.low(),
                                Math.max(time.value(), times.firstEntry().getValue()))
                        : time);
    }

    private static String variant(Experiment timed) {
        return timed.onGpu() ? "GPU" : "";
    }
}
