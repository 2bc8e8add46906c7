package org.wireplan.cli.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wireplan.advice.Ratio;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.export.ShellFile;
import org.wireplan.export.TuningFile;
import org.wireplan.operation.Conditions;
import org.wireplan.tune.CollectiveTuning;
import org.wireplan.words.Counted;
import org.wireplan.words.Words;

/** What {@code tune} prints and writes for a collective. */
final class CollectiveTuneAnswer {
    private CollectiveTuneAnswer() {}

    static Answer of(CollectiveTuning tuning, boolean interrupted) {
        Conditions placed = tuning.shape().conditions();
        String what = tuning.shape().kind() + " on " + placed.ranks() + " ranks";
        Answer answer = new Answer()
                .headline(
                        switch (tuning.verdict()) {
                            case FASTER ->
                                what + " is "
                                        + Cell.ratio(tuning.gain().orElseThrow().value())
                                        + " as fast where the rules apply";
                            case KEEP_DEFAULTS -> "Keep the defaults: no algorithm shows a gain for " + what;
                            case SLOWER_ELSEWHERE ->
                                "Keep the defaults: the rules for " + what
                                        + " gain, but slow other calls. --allow-loss takes them";
                            case UNFINISHED ->
                                interrupted
                                        ? "The tuning was interrupted"
                                        : "The tuning did not finish. See the notes, or give it a larger --budget";
                        })
                .field("op", tuning.shape().kind())
                .field("ranks", placed.ranks())
                .field("ranks_per_node", placed.ranksPerNode())
                .field("verdict", Words.of(tuning.verdict()))
                .field("evidence", "measurement")
                .field("rounds", tuning.rounds())
                .field("gain", tuning.gain().map(CollectiveTuneAnswer::fields))
                .field("control", tuning.control().map(CollectiveTuneAnswer::fields));
        tuning.gain()
                .ifPresent(gain -> answer.text("Over " + Counted.of(tuning.rounds(), "round")
                        + " against the defaults: " + inWords(gain) + ". The defaults against themselves: "
                        + inWords(tuning.control().orElseThrow()) + "."));
        answer.table("rules", CollectiveAuditAnswer.rules(tuning.rules()))
                .table(
                        "calls",
                        Table.of(tuning.rows())
                                .showing(row -> row.hasRule() || row.gain().isClearlySlower())
                                .column("op", CollectiveTuning.Row::kind)
                                .column("size", row -> Cell.size(row.sizeBytes()))
                                .column("rule", "has_rule", CollectiveTuning.Row::hasRule)
                                .column("default", "default_ns", row -> Cell.time(row.defaultNanos()))
                                .shown("gain", row -> inWords(row.gain()))
                                .data("gain", row -> fields(row.gain())));
        CollectiveAuditAnswer.risks(tuning.rules()).forEach(answer::note);
        tuning.notes().forEach(answer::note);
        return answer;
    }

    /** An unfinished tuning keeps its measurements, and replaces nobody's settings. */
    static Problems write(CollectiveTuning tuning, TuningFile file, TuneFiles.ForCollective outputs, Answer answer) {
        Problems problems = new Problems();
        outputs.measurements()
                .filter(any -> !tuning.csv().isEmpty())
                .ifPresent(target -> target.write("the measurements", tuning::csv, answer, problems));
        List<String> comments = new ArrayList<>(List.of("For " + tuning.shape().kind() + " on exactly "
                + tuning.shape().conditions().ranks() + " ranks, measured by wireplan tune."));
        comments.addAll(
                tuning.rules().isEmpty() ? List.of("Keep the defaults.") : CollectiveAuditAnswer.risks(tuning.rules()));
        Optional<Map<String, String>> variables = tuning.rules().isEmpty()
                ? Optional.of(Map.of())
                : outputs.rules()
                        .filter(target ->
                                target.write("the rules", () -> file.text(tuning.rules(), comments), answer, problems))
                        .map(target -> file.variables(
                                target.path().toAbsolutePath().normalize().toString()));
        variables
                .filter(any -> tuning.verdict() != CollectiveTuning.Verdict.UNFINISHED)
                .ifPresent(found -> outputs.script()
                        .ifPresent(target ->
                                target.write("the settings", () -> ShellFile.of(comments, found), answer, problems)));
        if (!tuning.rules().isEmpty() && outputs.script().isEmpty()) {
            answer.note("Nothing was written. Pass -o FILE to keep the settings and the rules.");
        }
        return problems;
    }

    private static String inWords(Ratio ratio) {
        return Cell.ratio(ratio.value()) + " (" + Cell.ratio(ratio.low()) + " to " + Cell.ratio(ratio.high()) + ")";
    }

    private static Fields fields(Ratio ratio) {
        return new Fields().put("ratio", ratio.value()).put("low", ratio.low()).put("high", ratio.high());
    }
}
