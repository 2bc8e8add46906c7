package org.wireplan.tune;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Effect;
import org.wireplan.advice.Predictor;
import org.wireplan.advice.Ratio;
import org.wireplan.advice.Recommendation;
import org.wireplan.advice.SettingsSearch;

/** Turns fitted costs into settings: it puts each threshold where the protocols on its two sides cross. */
final class Chooser implements Predictor {
    /** A smaller predicted gain is not worth a confirmation. */
    private static final double LEAST_GAIN = 1.03;

    /** What a variable must gain to earn its place, as a fraction. One that is no threshold must gain half more. */
    private static final double PRICE_OF_A_VARIABLE = 0.01;

    /** The weight of the sizes outside a workload: just enough to settle a threshold that it leaves open. */
    private static final double TIE_BREAK = 0.05;

    record Option(Settings settings, ProtocolRanges table) {}

    private final SearchSpace space;
    private final MeasuredPredictor costs;
    private final Map<Settings, ProtocolRanges> tables;
    private final ProtocolRanges defaults;
    private final Mix wanted;
    private final Mix everySize;
    private final SortedSet<Long> sizes = new TreeSet<>();
    private final Map<Settings, Option> options = new LinkedHashMap<>();
    private Function<Settings, List<Effect>> sideEffects = settings -> List.of();

    /** {@code tables} includes that of the defaults, and {@code points} is not empty. */
    Chooser(
            SearchSpace space,
            Collection<Measurement> points,
            Map<Settings, ProtocolRanges> tables,
            Map<Long, Double> counts) {
        this.space = space;
        this.costs = new MeasuredPredictor(points);
        this.tables = tables;
        this.defaults = Objects.requireNonNull(tables.get(Settings.DEFAULTS));
        List<Shape> shapes = new ArrayList<>();
        for (List<Shape> series :
                Mix.bySeries(points.stream().map(Measurement::shape).toList())) {
            long largest = series.get(series.size() - 1).blockBytes();
            for (long size : fineSizes(series.get(0).blockBytes(), largest, counts.keySet())) {
                shapes.add(series.get(0).series().at(size));
            }
        }
        shapes.removeIf(shape -> Double.isInfinite(costs.nanos(defaults, shape)));
        shapes.forEach(shape -> sizes.add(shape.blockBytes()));
        this.wanted = Mix.over(shapes, counts);
        this.everySize = Mix.over(shapes, Map.of());
    }

    /** Knows from now on what settings do to other operations and goals. */
    Chooser minding(Function<Settings, List<Effect>> effects) {
        sideEffects = effects;
        return this;
    }

    /** The best settings that do no known harm, or else the best. */
    Optional<Option> best() {
        Recommendation best = new SettingsSearch(this, LEAST_GAIN, 0, false)
                .best(ranked().stream()
                        .map(option -> option.settings().variables())
                        .toList());
        return Optional.of(best)
                .filter(advice -> !advice.settings().isEmpty())
                .or(best::leftOut)
                .map(advice -> options.get(new Settings(advice.settings())));
    }

    /** Its low end is what is left once the variables have paid their price. */
    @Override
    public Optional<Ratio> gain(Map<String, String> settings) {
        return Optional.ofNullable(options.get(Settings.DEFAULTS.with(settings)))
                .map(option -> new Ratio(
                        predictedGain(option),
                        Math.exp(score(new Option(Settings.DEFAULTS, defaults)) - score(option)),
                        predictedGain(option)));
    }

    @Override
    public List<Effect> effects(Map<String, String> settings) {
        return sideEffects.apply(Settings.DEFAULTS.with(settings));
    }

    @Override
    public Basis basis(Map<String, String> settings) {
        return Basis.INFERENCE;
    }

    /** The settings that promise a gain, best first. */
    List<Option> ranked() {
        tables.forEach((settings, table) -> options.put(settings, new Option(settings, table)));
        for (Threshold threshold : space.thresholds()) {
            List<Option> known = List.copyOf(options.values());
            for (Option below : known) {
                for (Option above : known) {
                    crossover(threshold, below, above).ifPresent(best -> options.putIfAbsent(best.settings(), best));
                }
            }
        }
        return rank(options.values());
    }

    List<Option> rank(Collection<Option> options) {
        return options.stream()
                .filter(option -> space.mayRecommendForcing() || setsAThreshold(option.settings()))
                .filter(option -> predictedGain(option) >= LEAST_GAIN && Double.isFinite(score(option)))
                .sorted(Comparator.comparingDouble(this::score)
                        .thenComparing(option -> option.settings().toString()))
                .toList();
    }

    double predictedGain(Option option) {
        return Math.exp(logTime(wanted, defaults) - logTime(wanted, option.table()));
    }

    /** The table that settings should give, pieced together from those of the settings that were run. */
    static Optional<ProtocolRanges> tableOf(
            Settings settings, SearchSpace space, Map<Settings, ProtocolRanges> tables) {
        Optional<ProtocolRanges> table = Optional.ofNullable(tables.get(settings));
        for (Threshold threshold : space.thresholds()) {
            table = table.or(() -> threshold
                    .sizeIn(settings)
                    .flatMap(size -> tableOf(threshold.below(settings), space, tables)
                            .flatMap(below -> tableOf(threshold.above(settings), space, tables)
                                    .map(above -> below.until(size, above)))));
        }
        return table;
    }

    private Optional<Option> crossover(Threshold threshold, Option below, Option above) {
        if (sizes.isEmpty()
                || threshold
                        .join(below.settings(), above.settings(), sizes.first())
                        .isEmpty()) {
            return Optional.empty();
        }
        SortedSet<Long> places = new TreeSet<>(sizes);
        if (space.mayRecommendForcing()) {
            places.remove(sizes.first());
        } else {
            places.add(2 * sizes.last());
        }
        return places.stream()
                .map(size -> new Option(
                        threshold.join(below.settings(), above.settings(), size).orElseThrow(),
                        below.table().until(size, above.table())))
                .map(option -> Map.entry(option, score(option)))
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private double score(Option option) {
        List<String> thresholds =
                space.thresholds().stream().map(Threshold::name).toList();
        double variables = option.settings().variables().keySet().stream()
                .mapToDouble(name -> thresholds.contains(name) ? 1 : 1.5)
                .sum();
        double elsewhere = wanted.totalTime() ? TIE_BREAK * logTime(everySize, option.table()) : 0;
        return logTime(wanted, option.table()) + elsewhere + PRICE_OF_A_VARIABLE * variables;
    }

    private boolean setsAThreshold(Settings settings) {
        return space.thresholds().stream()
                .anyMatch(threshold -> threshold.sizeIn(settings).isPresent());
    }

    private double logTime(Mix mix, ProtocolRanges table) {
        return mix.logTime(shape -> costs.nanos(table, shape));
    }

    /** Four round sizes to the octave, which is finer than timings can tell apart, and the workload's own. */
    private static SortedSet<Long> fineSizes(long smallest, long largest, Collection<Long> workload) {
        SortedSet<Long> sizes = new TreeSet<>(workload);
        sizes.add(smallest);
        sizes.add(largest);
        for (long octave = 4; octave <= largest; octave *= 2) {
            for (int quarter = 0; quarter < 4; quarter++) {
                sizes.add(octave + quarter * (octave / 4));
            }
        }
        return sizes.subSet(smallest, largest + 1);
    }
}
