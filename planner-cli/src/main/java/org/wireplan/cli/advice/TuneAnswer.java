package org.wireplan.cli.advice;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.wireplan.advice.Ratio;
import org.wireplan.advice.Recommendation;
import org.wireplan.advice.Verdicts;
import org.wireplan.cli.command.Timings;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.tune.PairedComparison;
import org.wireplan.tune.ProtocolChange;
import org.wireplan.tune.ProtocolCost;
import org.wireplan.tune.Scenario;
import org.wireplan.tune.Shape;
import org.wireplan.tune.Tuning;
import org.wireplan.units.Sizes;
import org.wireplan.words.ShellWords;
import org.wireplan.words.Words;

/** What {@code tune} prints. */
final class TuneAnswer {
    private TuneAnswer() {}

    static Answer of(Tuning tuning) {
        Answer answer = new Answer().headline(headline(tuning)).text(basis(tuning));
        Scenario timed = tuning.scenario();
        // ucx_perftest halves a ping-pong of puts.
        Goal goal = timed.library() == Library.UCX && timed.goal() == Goal.LATENCY ? Goal.DELIVERY : timed.goal();
        answer.note("Times: " + Timings.label(timed.op(), goal) + ".");
        answer.field("settings", tuning.settings())
                .field("gain", tuning.gain())
                .field("evidence", "measurement")
                .field("confirmed", tuning.confirmed())
                .field("verdict", Words.of(tuning.verdict()))
                .field("library", tuning.scenario().library())
                .field("op", tuning.scenario().op())
                .field("goal", tuning.scenario().goal())
                .field("transport", tuning.readings().transport())
                .field("timed_points", tuning.readings().searchPoints())
                .field("environment", tuning.readings().inherited())
                .field("proposal", tuning.proposal().map(proposal -> fields(proposal, tuning.changes())))
                .field("hosts", tuning.readings().hosts())
                .field("comparison", tuning.comparison().map(TuneAnswer::fields))
                .field(
                        "side_effects",
                        tuning.sideEffects().stream().map(TuneAnswer::fields).toList());
        answer.verbatim(assignments(tuning.settings()).stream()
                .map(line -> "export " + line)
                .toList());
        tuning.sideEffects().forEach(effect -> answer.text(sideEffect(effect)));
        String whose = tuning.settings().isEmpty() ? "the candidate would change" : "the settings change";
        tuning.proposal().ifPresent(proposal -> answer.heading("what " + whose).table(changes(tuning.changes())));
        tuning.comparison().ifPresent(comparison -> {
            answer.heading("against the defaults").table(rows(comparison, comparison.rows()));
            answer.csv(rows(comparison, comparison.rows())).text(slower(comparison));
        });
        List<ProtocolCost> costs = tuning.readings().costs();
        if (!costs.isEmpty()) {
            answer.heading("fitted to " + tuning.readings().searchPoints() + " timed points");
        }
        answer.table("costs", costs(costs));
        if (!tuning.readings().inherited().isEmpty()) {
            answer.note("Set in your environment, and so part of \"the defaults\": "
                    + String.join(" ", assignments(tuning.readings().inherited())));
        }
        tuning.notes().forEach(answer::note);
        return answer;
    }

    private static String headline(Tuning tuning) {
        String what = tuning.scenario().libraryName() + " " + tuning.scenario() + " over "
                + tuning.readings().transport();
        return switch (tuning.verdict()) {
            case CONFIRMED, HELD_OUT ->
                what + ": " + Cell.ratio(tuning.gain()) + " faster than the defaults"
                        + tuning.losses().stream()
                                .findFirst()
                                .map(loss -> ", but " + Verdicts.harm(loss))
                                .orElse("");
            case NOTHING_TO_GAIN, WITHIN_NOISE -> what + ": no change is recommended";
            case LOSES_ELSEWHERE ->
                what + ": no change is recommended, since "
                        + Verdicts.harm(tuning.losses().get(0));
            case UNFINISHED -> what + ": too few measurements to decide";
        };
    }

    private static String basis(Tuning tuning) {
        String tried = tuning.proposal()
                .map(proposal -> " The best candidate was " + String.join(" ", assignments(proposal.settings())) + ".")
                .orElse("");
        String figures = tuning.comparison().map(TuneAnswer::figures).orElse("");
        return switch (tuning.verdict()) {
            case CONFIRMED -> "Confirmed by interleaved runs of their own: " + figures;
            case HELD_OUT -> "Not confirmed by a run. On saved repeats that were left out of the choice: " + figures;
            case NOTHING_TO_GAIN -> "By the measured costs, no setting gains 3% on the defaults.";
            case WITHIN_NOISE -> "The gain is within the noise, or under 5%: " + figures + tried;
            case LOSES_ELSEWHERE -> "There is a gain, of " + figures + tried + " Pass --allow-loss to make that trade.";
            case UNFINISHED -> "A verdict needs three rounds or repeats; a larger --budget gives more." + tried;
        };
    }

    private static String figures(PairedComparison comparison) {
        return withInterval(comparison.gain()) + " over " + comparison.rounds() + " rounds."
                + comparison
                        .control()
                        .map(ratio -> " The defaults against themselves: " + withInterval(ratio) + ".")
                        .orElse("");
    }

    private static String sideEffect(PairedComparison effect) {
        String warning = effect.effect().isClearLoss() ? " That is a clear loss." : "";
        return "With these settings, " + effect.scenario() + " runs at " + withInterval(effect.gain()) + "." + warning
                + (effect.slower().isEmpty() ? "" : " " + slower(effect));
    }

    /** Strided shapes with one block size are named once, by the worst of them. */
    private static String slower(PairedComparison comparison) {
        Map<Long, PairedComparison.Row> worst = new TreeMap<>();
        for (PairedComparison.Row row : comparison.slower()) {
            worst.merge(
                    row.shape().blockBytes(),
                    row,
                    (a, b) -> a.gain().high() <= b.gain().high() ? a : b);
        }
        return worst.isEmpty()
                ? "No size got slower."
                : worst.values().stream()
                        .map(row -> Sizes.format(row.shape().blockBytes()) + (isStrided(row.shape()) ? " blocks" : "")
                                + " (" + Cell.ratio(row.gain().value())
                                + (row.gain().isClearlySlower() ? ")" : ", within noise)"))
                        .collect(joining(", ", "Slower at ", "."));
    }

    private static String withInterval(Ratio ratio) {
        return Cell.ratio(ratio.value()) + " (95% interval " + interval(ratio) + ")";
    }

    private static String interval(Ratio ratio) {
        return String.format(Locale.ROOT, "%.2f to %.2f", ratio.low(), ratio.high());
    }

    private static List<String> assignments(Map<String, String> variables) {
        return variables.entrySet().stream()
                .map(variable -> variable.getKey() + "=" + ShellWords.line(List.of(variable.getValue())))
                .toList();
    }

    private static Fields fields(Recommendation proposal, List<ProtocolChange> changes) {
        return new Fields()
                .put("settings", proposal.settings())
                .put("predicted_gain", proposal.gain().value())
                .put("changes", changes(changes));
    }

    private static Fields fields(PairedComparison comparison) {
        return new Fields()
                .put("op", comparison.scenario().op())
                .put("goal", comparison.scenario().goal())
                .putAll(EffectsAnswer.fields(comparison.gain()))
                .put("control", comparison.control().map(EffectsAnswer::fields))
                .put("rounds", comparison.rounds())
                .put("sizes", rows(comparison, comparison.rows()))
                .put("slower", rows(comparison, comparison.slower()));
    }

    private static Table<ProtocolChange> changes(List<ProtocolChange> changes) {
        return Table.of(changes)
                .column("from", change -> Cell.size(change.fromBytes()))
                .column(
                        "to",
                        change -> change.toBytes().isPresent()
                                ? Cell.size(change.toBytes().getAsLong())
                                : Cell.EMPTY)
                .column("default", ProtocolChange::defaultProtocol)
                .column("tuned", ProtocolChange::tunedProtocol);
    }

    private static Table<PairedComparison.Row> rows(PairedComparison comparison, List<PairedComparison.Row> rows) {
        return Table.of(rows)
                .column("size", row -> Cell.size(row.shape().bytes()))
                .column(
                        "block",
                        row -> isStrided(row.shape()) ? Cell.size(row.shape().blockBytes()) : Cell.EMPTY)
                .column("strided", row -> isStrided(row.shape()) ? row.shape().striding() : Cell.EMPTY)
                .column("default", "default_ns", row -> Cell.time(row.defaultNanos()))
                .column("tuned", "tuned_ns", row -> Cell.time(row.tunedNanos()))
                .column(
                        "gain",
                        row -> Cell.ratio(row.gain().value())
                                .in(comparison.slower().contains(row) ? Cell.Tone.BAD : Cell.Tone.PLAIN))
                .shown("95% interval", row -> row.gain().low() < row.gain().high() ? interval(row.gain()) : "")
                .shown("protocol", row -> row.changesProtocol() ? "changed" : "the same")
                .data("low", row -> row.gain().low())
                .data("high", row -> row.gain().high())
                .data("default_protocol", PairedComparison.Row::defaultProtocol)
                .data("tuned_protocol", PairedComparison.Row::tunedProtocol);
    }

    private static Table<ProtocolCost> costs(List<ProtocolCost> costs) {
        return Table.of(costs)
                .column("protocol", ProtocolCost::protocol)
                .column(
                        "strided",
                        cost -> isStrided(cost.largest())
                                ? cost.largest().striding() + ", "
                                        + Sizes.format(cost.largest().bytes())
                                : Cell.EMPTY)
                .data("from", cost -> cost.smallest().blockBytes())
                .data("to", cost -> cost.largest().blockBytes())
                .column("fixed", "fixed_ns", cost -> Cell.time(cost.fixedNanos()))
                .column(
                        "bandwidth",
                        "bytes_per_second",
                        cost -> isStrided(cost.largest()) || cost.nanosPerUnit() == 0
                                ? Cell.EMPTY
                                : Cell.bandwidth(1 / cost.nanosPerUnit()))
                .column(
                        "per block",
                        "per_block_ns",
                        cost -> isStrided(cost.largest()) ? Cell.time(cost.nanosPerUnit()) : Cell.EMPTY)
                .column("error", cost -> Cell.percent(cost.error()));
    }

    private static boolean isStrided(Shape shape) {
        return shape.striding() != Shape.Striding.CONTIGUOUS;
    }
}
