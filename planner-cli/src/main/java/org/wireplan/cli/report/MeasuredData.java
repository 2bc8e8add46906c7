package org.wireplan.cli.report;

import java.util.List;
import java.util.stream.Stream;
import org.wireplan.calibrate.Score;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.input.InputException;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Measurements;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/** Benchmark logs beside what one machine's profile predicts for them. */
final class MeasuredData {
    private MeasuredData() {}

    static Fields of(Planner planner, Measurements logs, List<Operation> operations) {
        try {
            Score score = Score.of(planner.machine(), logs);
            return new Fields()
                    .put("errors", errors(score.errors()))
                    .put(
                            "curves",
                            score.curves().stream()
                                    .map(each -> curve(each, operations))
                                    .toList())
                    .put("skipped", score.skipped());
        } catch (InputException nothingToScore) {
            return new Fields().put("curves", List.of()).put("skipped", nothingToScore.problems());
        }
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
                .put(
                        "rows",
                        Table.of(scored.rows())
                                .data("size", Score.Row::sizeBytes)
                                .data("time", Score.Row::measuredNanos)
                                .data("predicted", Score.Row::predictedNanos)
                                .data("protocol", Score.Row::protocol));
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
