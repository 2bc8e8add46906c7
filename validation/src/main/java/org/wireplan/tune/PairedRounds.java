package org.wireplan.tune;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.wireplan.advice.Ratio;

/**
 * The statistics of a comparison. The round is the unit: the points of one run share the machine's state, so they are
 * not independent, and an interval over points would be far too narrow.
 */
final class PairedRounds {
    static final int FEWEST = 3;

    /** Times in nanoseconds, taken close together. {@code control} may be empty. */
    record Round(Map<Shape, Double> defaults, Map<Shape, Double> tuned, Map<Shape, Double> control) {
        Set<Shape> shapes() {
            Set<Shape> both = new HashSet<>(defaults.keySet());
            both.retainAll(tuned.keySet());
            return both;
        }
    }

    private final List<Round> rounds;
    private final NavigableSet<Shape> shapes = new TreeSet<>();

    /** Keeps the rounds that are as complete as any: one that a hang cut short would weigh the sizes differently. */
    PairedRounds(List<Round> all) {
        all.stream()
                .map(Round::shapes)
                .reduce((a, b) -> b.size() > a.size() ? b : a)
                .ifPresent(shapes::addAll);
        rounds =
                all.stream().filter(round -> round.shapes().containsAll(shapes)).toList();
    }

    /** The rounds of a confirmation's points. */
    static PairedRounds of(List<Measurement> points) {
        List<Round> rounds = new ArrayList<>();
        for (List<Measurement> repeat : byRepeat(points).values()) {
            Round round = new Round(new HashMap<>(), new HashMap<>(), new HashMap<>());
            for (Measurement point : repeat) {
                Map<Shape, Double> side = point.trial().settings().isDefault() ? round.defaults() : round.tuned();
                (point.trial().control() ? round.control() : side).put(point.shape(), point.nanos());
            }
            rounds.add(round);
        }
        return new PairedRounds(rounds);
    }

    static Map<Integer, List<Measurement>> byRepeat(List<Measurement> points) {
        return points.stream().collect(groupingBy(point -> point.trial().repeat(), TreeMap::new, Collectors.toList()));
    }

    /** Nothing if there are too few rounds to judge by. */
    Optional<PairedComparison> compare(
            Scenario scenario, ProtocolRanges before, ProtocolRanges after, Map<Long, Double> counts) {
        if (rounds.size() < FEWEST || shapes.isEmpty()) {
            return Optional.empty();
        }
        List<PairedComparison.Row> rows =
                shapes.stream().map(shape -> row(shape, before, after)).toList();
        Set<Shape> affected = rows.stream()
                .filter(row -> row.changesProtocol() || row.gain().isClearlySlower())
                .map(PairedComparison.Row::shape)
                .collect(Collectors.toSet());
        Mix mix = Mix.over(shapes, counts);
        List<Round> controlled = rounds.stream()
                .filter(round -> round.control().keySet().containsAll(shapes))
                .toList();
        Optional<Ratio> control = controlled.size() < FEWEST
                ? Optional.empty()
                : Optional.of(overall(controlled, Round::control, mix, affected));
        return Optional.of(new PairedComparison(
                scenario, overall(rounds, Round::tuned, mix, affected), control, rounds.size(), rows));
    }

    private PairedComparison.Row row(Shape shape, ProtocolRanges before, ProtocolRanges after) {
        double[] logs = rounds.stream()
                .mapToDouble(round -> Math.log(time(round.defaults(), shape) / time(round.tuned(), shape)))
                .toArray();
        double nanos = Math.exp(rounds.stream()
                .mapToDouble(round -> Math.log(time(round.defaults(), shape)))
                .average()
                .orElseThrow());
        Ratio gain = ofLogs(logs);
        return new PairedComparison.Row(shape, before.at(shape), after.at(shape), nanos, nanos / gain.value(), gain);
    }

    private static Ratio overall(
            List<Round> rounds, Function<Round, Map<Shape, Double>> side, Mix mix, Set<Shape> affected) {
        return ofLogs(rounds.stream()
                .mapToDouble(round -> mix.logTime(shape -> time(round.defaults(), shape))
                        - mix.logTime(
                                shape -> time(affected.contains(shape) ? side.apply(round) : round.defaults(), shape)))
                .toArray());
    }

    private static double time(Map<Shape, Double> times, Shape shape) {
        return Objects.requireNonNull(times.get(shape));
    }

    /** Student's 95% interval for the mean of at least two logarithms. */
    static Ratio ofLogs(double[] logs) {
        DescriptiveStatistics sample = new DescriptiveStatistics(logs);
        double t = new TDistribution(logs.length - 1).inverseCumulativeProbability(0.975);
        return Ratio.within(
                Math.exp(sample.getMean()), Math.exp(t * sample.getStandardDeviation() / Math.sqrt(logs.length)));
    }
}
