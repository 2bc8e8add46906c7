package org.wireplan.cli.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.calibrate.CollectiveScore;
import org.wireplan.calibrate.Score;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.input.InputException;
import org.wireplan.measurement.CollectiveTime;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Measurements;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/** Benchmark logs beside what one machine's profile predicts for them. */
final class MeasuredData {
    private MeasuredData() {}

    static Fields of(Planner planner, Measurements logs, List<Operation> operations) {
        try {
            CollectiveScore collectives = CollectiveScore.of(
                    planner.machine(),
                    logs,
                    planner.policy().filter(LibraryPolicy.class::isInstance).map(LibraryPolicy.class::cast));
            Optional<Score> score =
                    logs.curves().isEmpty() ? Optional.empty() : Optional.of(Score.of(planner.machine(), logs));
            return new Fields()
                    .put("errors", errors(Score.Errors.of(score, collectives, logs)))
                    .put(
                            "curves",
                            Stream.concat(
                                            score.stream()
                                                    .flatMap(found -> found.curves().stream())
                                                    .map(each -> curve(each, operations)),
                                            curves(collectives, operations))
                                    .toList())
                    .put(
                            "skipped",
                            Stream.concat(
                                            score.map(Score::skipped).orElse(logs.skipped()).stream(),
                                            collectives.skipped().stream())
                                    .distinct()
                                    .toList());
        } catch (InputException nothingToScore) {
            return new Fields().put("curves", List.of()).put("skipped", nothingToScore.problems());
        }
    }

    /** A curve for each file, call and algorithm. */
    private static Stream<Fields> curves(CollectiveScore score, List<Operation> operations) {
        return score.times().stream()
                .sorted(Comparator.comparingLong(timed -> timed.measured().op().sizeBytes()))
                .collect(Collectors.groupingBy(
                        timed -> List.of(
                                timed.measured().file(), timed.measured().op().withSize(0), ran(timed)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(times -> {
                    CollectiveTime first = times.get(0).measured();
                    Operation op = first.op();
                    boolean isPlotted = operations.stream()
                            .anyMatch(each -> each.withSize(op.sizeBytes()).equals(op));
                    return new Fields()
                            .put(
                                    "title",
                                    op.kind() + " on " + op.conditions().ranks() + " ranks, "
                                            + op.conditions().ranksPerNode() + " to a node: " + ran(times.get(0)))
                            .put("file", first.file() + ":" + first.line())
                            .put("stream", false)
                            .put("onTimePlot", isPlotted ? List.of(op.kind()) : List.of())
                            .put("onStreamPlot", List.of())
                            .put("errors", errors(CollectiveScore.errors(times)))
                            .put(
                                    "rows",
                                    rows(times.stream()
                                            .map(CollectiveScore.Timed::row)
                                            .toList()));
                });
    }

    private static String ran(CollectiveScore.Timed timed) {
        return timed.isDefault()
                ? timed.library() + "'s choice"
                : timed.variant().label();
    }

    private static Fields curve(Score.Scored scored, List<Operation> operations) {
        Curve curve = scored.curve();
        return new Fields()
                .put("title", curve.title())
                .put("file", curve.file() + ":" + curve.line())
                .put("stream", curve.experiment().goal() == Goal.THROUGHPUT)
                .put("onTimePlot", kindsLike(curve, operations.stream()))
                .put("onStreamPlot", kindsLike(curve, operations.stream().map(op -> op.withGoal(Goal.THROUGHPUT))))
                .put("errors", errors(scored.errors()))
                .put("rows", rows(scored.rows()));
    }

    private static Table<Score.Row> rows(List<Score.Row> rows) {
        return Table.of(rows)
                .data("size", Score.Row::sizeBytes)
                .data("time", Score.Row::measuredNanos)
                .data("predicted", Score.Row::predictedNanos)
                .data("protocol", Score.Row::protocol);
    }

    /** A curve is drawn over an operation's own plot only if it timed that very operation. */
    private static List<OperationKind> kindsLike(Curve curve, Stream<Operation> plotted) {
        Experiment timed = curve.experiment();
        boolean plain = timed.equals(
                Experiment.of(timed.op(), timed.goal()).withMemory(timed.originMemory(), timed.targetMemory()));
        return plotted.filter(op -> plain
                        && op.equals(Operation.of(timed.op(), op.sizeBytes())
                                .withGoal(timed.goal())
                                .withMemory(timed.originMemory(), timed.targetMemory())))
                .map(Operation::kind)
                .toList();
    }

    private static Fields errors(Score.Errors errors) {
        return new Fields()
                .put("points", errors.points())
                .put("median", errors.median())
                .put("max", errors.max());
    }
}
