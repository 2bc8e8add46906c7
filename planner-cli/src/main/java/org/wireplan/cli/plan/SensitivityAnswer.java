package org.wireplan.cli.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.cli.command.Gap;
import org.wireplan.cli.command.JsonUnits;
import org.wireplan.cli.command.Phrases;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.DecisiveEstimate;
import org.wireplan.explain.Outcome;
import org.wireplan.explain.Sensitivity;
import org.wireplan.explain.Sensitivity.Flip;
import org.wireplan.explain.Sensitivity.Parameter;
import org.wireplan.units.Times;
import org.wireplan.words.Words;

/** What {@code sensitivity} prints. */
final class SensitivityAnswer {
    private SensitivityAnswer() {}

    /** {@code entries} are the names of a workload's operations, and empty for a single operation. */
    static Answer of(Optional<Sensitivity> result, List<String> entries) {
        if (result.isEmpty()) {
            return new Answer()
                    .headline("No protocol can carry this. wireplan plan gives the reasons.")
                    .table("parameters", parameters(List.of(), entries));
        }
        Sensitivity found = result.get();
        Outcome outcome = found.outcome();
        Answer answer = new Answer()
                .headline(verdict(found))
                .text((entries.isEmpty() ? outcome.protocols().get(0) : "The workload") + " takes "
                        + Times.format(outcome.timeNanos()) + ".")
                .field("time_ns", outcome.timeNanos())
                .field("protocols", outcome.protocols())
                .field(
                        "hangs_on",
                        found.decisiveEstimates().stream()
                                .map(DecisiveEstimate::key)
                                .toList());
        return answer.text(found.decisiveEstimates().stream()
                        .findFirst()
                        .map(Phrases::hangsOn)
                        .orElse("The choice is sensitive to no estimate."))
                .table("parameters", parameters(found.parameters(), entries))
                .note("Saves: the time saved if that value alone were twice as good. Changes were sought up to "
                        + Cell.of(Sensitivity.REACH) + "x either way.")
                .note("An estimate is taken to be right within " + Cell.ratio(Sensitivity.ESTIMATE_FACTOR)
                        + ". Values that change nothing are left out.");
    }

    private static String verdict(Sensitivity found) {
        return found.parameters().stream()
                .filter(each -> each.gain() > 0)
                .findFirst()
                .map(best -> best.setting().key() + " is most worth improving: twice as good saves "
                        + Cell.percent(best.gain()))
                .orElse("No value saves time by being twice as good");
    }

    private static Table<Parameter> parameters(List<Parameter> parameters, List<String> entries) {
        return Table.of(parameters)
                .column("parameter", "key", each -> each.setting().key())
                .column("value", each -> Gap.brief(each.setting().text()))
                .data("number", each -> JsonUnits.number(each.setting()))
                .data("unit", each -> JsonUnits.unit(each.setting().key()))
                .column(
                        "source",
                        "provenance",
                        each -> Words.of(each.setting().provenance().kind()))
                .column("saves", "saving", each -> Cell.percent(each.gain()))
                .shown(
                        "the choice changes at",
                        each -> Stream.concat(each.below().stream(), each.above().stream())
                                .map(flip -> describe(flip, entries))
                                .collect(Collectors.joining("; ")))
                .data("lower_factor", each -> each.below().map(Flip::factor))
                .data("lower_protocol", each -> each.below().map(Flip::to))
                .data("upper_factor", each -> each.above().map(Flip::factor))
                .data("upper_protocol", each -> each.above().map(Flip::to));
    }

    private static String describe(Flip flip, List<String> entries) {
        return Phrases.change(flip.factor()) + ", " + (entries.isEmpty() ? "" : entries.get(flip.operation()) + " ")
                + "to " + flip.to();
    }
}
