package org.wireplan.tune;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.commons.math3.stat.StatUtils;
import org.wireplan.advice.Ratio;
import org.wireplan.export.SizeRule;
import org.wireplan.profile.OperationKind;
import org.wireplan.tune.CollectiveRuns.Point;
import org.wireplan.tune.CollectiveTuning.Verdict;

/**
 * Rules set against the defaults, on runs that played no part in choosing them.
 *
 * @param control the gain of a second run of the defaults
 */
record CollectiveConfirmation(Verdict verdict, Ratio gain, Ratio control, int rounds, List<CollectiveTuning.Row> rows) {
    private static final int MOST_ROUNDS = 15;

    /** The settings also act on other collectives, so each is tried at these sizes. */
    private static final List<Long> OTHER_SIZES = List.of(8L, 16L << 10);

    /** Each round has the defaults twice and the file once, in an order that turns. Empty with too few whole rounds. */
    static Optional<CollectiveConfirmation> of(
            CollectiveRequest request,
            List<SizeRule> rules,
            Settings following,
            List<Point> own,
            CollectiveRuns runs,
            Progress progress)
            throws InterruptedException {
        List<Settings> sides = List.of(Settings.DEFAULTS, following, Settings.DEFAULTS);
        List<Point> points = new ArrayList<>(own);
        OperationKind.COLLECTIVES.stream()
                .filter(kind -> kind != request.kind())
                .forEach(kind -> OTHER_SIZES.forEach(size -> points.add(new Point(kind, size))));
        List<Map<Integer, Map<Point, Double>>> rounds = new ArrayList<>();
        double each = 0;
        for (int round = 0; round < MOST_ROUNDS && runs.spent() + each < 1; round++) {
            double before = runs.spent();
            Map<Integer, Map<Point, Double>> timed = new HashMap<>();
            for (int turn = 0; turn < sides.size(); turn++) {
                int side = (round + turn) % sides.size();
                progress.at("confirm", runs.spent());
                runs.time(sides.get(side), points).ifPresent(found -> timed.put(side, found));
            }
            each = runs.spent() - before;
            if (timed.size() == sides.size()) {
                rounds.add(timed);
            }
        }
        return rounds.size() < PairedRounds.FEWEST
                ? Optional.empty()
                : Optional.of(judge(rules, points, rounds, request.allowLoss()));
    }

    private static CollectiveConfirmation judge(
            List<SizeRule> rules,
            List<Point> points,
            List<Map<Integer, Map<Point, Double>>> rounds,
            boolean allowLoss) {
        Predicate<Point> ruled = point -> rules.stream()
                .anyMatch(rule -> rule.kind() == point.kind()
                        && rule.fromBytes() <= point.bytes()
                        && point.bytes() <= rule.toBytes());
        BiFunction<List<Point>, Integer, Ratio> ratio = (some, side) -> PairedRounds.ofLogs(rounds.stream()
                .mapToDouble(round -> some.stream()
                        .mapToDouble(point -> Math.log(nanos(round, 0, point) / nanos(round, side, point)))
                        .average()
                        .orElse(0))
                .toArray());
        List<CollectiveTuning.Row> rows = points.stream()
                .map(point -> new CollectiveTuning.Row(
                        point.kind(),
                        point.bytes(),
                        ruled.test(point),
                        StatUtils.geometricMean(rounds.stream()
                                .mapToDouble(round -> nanos(round, 0, point))
                                .toArray()),
                        ratio.apply(List.of(point), 1)))
                .toList();
        Ratio gain = ratio.apply(points.stream().filter(ruled).toList(), 1);
        Ratio control = ratio.apply(points.stream().filter(ruled).toList(), 2);
        boolean slows = rows.stream().anyMatch(row -> row.gain().high() < 1 / PairedComparison.LEAST_GAIN);
        Verdict verdict = !PairedComparison.showsAGain(gain, Optional.of(control))
                ? Verdict.KEEP_DEFAULTS
                : slows && !allowLoss ? Verdict.SLOWER_ELSEWHERE : Verdict.FASTER;
        return new CollectiveConfirmation(verdict, gain, control, rounds.size(), rows);
    }

    private static double nanos(Map<Integer, Map<Point, Double>> round, int side, Point point) {
        return Objects.requireNonNull(round.getOrDefault(side, Map.of()).get(point));
    }
}
