package org.wireplan.cli.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.cli.command.NoChoice;
import org.wireplan.cli.command.Phrases;
import org.wireplan.cli.command.Streams;
import org.wireplan.cli.command.Timings;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.cli.plan.PlanAnswer;
import org.wireplan.collective.Variant;
import org.wireplan.executor.Counts;
import org.wireplan.executor.Execution;
import org.wireplan.executor.PairTraffic;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;
import org.wireplan.validate.Tails;
import org.wireplan.validate.Trial;
import org.wireplan.words.Counted;

/** What {@code run} prints. */
final class RunAnswer {
    private RunAnswer() {}

    /** With {@code tails}, the execution is one more run, which was spared the failures. */
    static Answer of(Plan plan, Execution execution, Optional<Tails> tails, int runs) {
        List<String> problems = problems(execution, tails);
        Candidate chosen = plan.best().orElseThrow();
        Trial trial = Trial.of(plan.operation(), chosen, execution);
        Answer answer = new Answer();
        PlanAnswer.describe(plan.operation(), answer);
        answer.field("protocol", chosen.protocol())
                .field("family", chosen.family())
                .field("predicted_ns", trial.predictedNanos())
                .field("executed_ns", trial.executedNanos())
                .field("error", trial.error())
                .field("verified", problems.isEmpty());
        if (problems.isEmpty()) {
            answer.headline(Phrases.name(chosen) + "  " + Times.format(trial.executedNanos())
                            + "   every byte verified")
                    .text("Predicted: " + Times.format(trial.predictedNanos()) + ", an error of "
                            + Cell.percent(trial.error()) + ".");
            Streams.describe(plan.operation(), trial.executedNanos(), answer);
            Timings.describe(List.of(plan.operation()), answer);
        } else {
            answer.headline(chosen.protocol() + "  FAILED");
            problems.forEach(answer::text);
        }
        PlanAnswer.addReasons(plan, answer);
        addFigures(execution, answer);
        chosen.variant().ifPresent(variant -> addTraffic(variant, execution.traffic(), answer));
        Timeline.add(execution.trace(), answer);
        tails.ifPresent(repeats -> TailsAnswer.add(repeats, runs, answer));
        return answer.field("problems", problems)
                .field("method", chosen.price().method())
                .field("needs_target", chosen.needsTarget());
    }

    private static void addTraffic(Variant variant, List<PairTraffic> traffic, Answer answer) {
        answer.field("algorithm", variant.algorithm().name())
                .field("segment_bytes", variant.segmentBytes())
                .field(
                        "traffic",
                        Table.of(traffic)
                                .data("from", PairTraffic::from)
                                .data("to", PairTraffic::to)
                                .data("messages", PairTraffic::messages)
                                .data("payload_bytes", PairTraffic::payloadBytes))
                .text("The algorithm sent "
                        + Counted.of(
                                traffic.stream()
                                        .mapToLong(PairTraffic::messages)
                                        .sum(),
                                "message") + " between " + Counted.of(traffic.size(), "pair") + " of ranks, with "
                        + Sizes.format(traffic.stream()
                                .mapToLong(PairTraffic::payloadBytes)
                                .sum()) + ". The counts above include the protocols' own.");
    }

    /** What fails the run. */
    static List<String> problems(Execution execution, Optional<Tails> tails) {
        List<String> problems = new ArrayList<>(execution.problems());
        tails.ifPresent(repeats -> problems.addAll(TailsAnswer.problems(repeats.chosen())));
        return problems;
    }

    /** For a plan with no choice, so that nothing ran. */
    static Answer ofNothing(Plan plan) {
        Answer answer = new Answer().headline(NoChoice.headline(plan) + " Nothing was run.");
        PlanAnswer.describe(plan.operation(), answer);
        for (String key : List.of("protocol", "family", "predicted_ns", "executed_ns")) {
            answer.field(key, null);
        }
        answer.field("verified", false).field("bytes_moved", 0).field("packets", 0);
        PlanAnswer.addReasons(plan, answer);
        PlanAnswer.addRejected(plan.rejected(), answer);
        return answer;
    }

    private record Figure(String title, String key, Cell value) {}

    private static void addFigures(Execution execution, Answer answer) {
        Counts counts = execution.counts();
        List<Figure> figures = List.of(
                new Figure("source free after", "source_free_ns", Cell.time(execution.sourceFreeNanos())),
                new Figure("delivered after", "delivered_ns", Cell.time(execution.deliveredNanos())),
                new Figure("complete after", "complete_ns", Cell.time(execution.completeNanos())),
                new Figure("bytes moved", "bytes_moved", Cell.size(counts.bytesMoved())),
                new Figure("bytes copied", "bytes_copied", Cell.size(counts.bytesCopied())),
                new Figure("messages", "messages", Cell.of(counts.messages())),
                new Figure("packets", "packets", Cell.of(counts.packets())),
                new Figure("refused posts", "refusals", Cell.of(counts.refusals())));
        figures.forEach(figure -> answer.field(figure.key, figure.value));
        answer.table(Table.of(figures).shown("", Figure::title).shown("", Figure::value));
    }
}
