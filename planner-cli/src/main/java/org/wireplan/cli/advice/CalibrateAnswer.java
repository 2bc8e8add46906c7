package org.wireplan.cli.advice;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.calibrate.Calibration;
import org.wireplan.calibrate.Calibration.Threshold;
import org.wireplan.calibrate.CollectiveScore;
import org.wireplan.calibrate.Parameter;
import org.wireplan.calibrate.Score;
import org.wireplan.cli.command.CollectiveScoreAnswer;
import org.wireplan.cli.command.JsonUnits;
import org.wireplan.cli.command.MeasurementFiles;
import org.wireplan.cli.command.ScoreAnswer;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.measurement.Measurements;
import org.wireplan.profile.Key;
import org.wireplan.profile.Memory;
import org.wireplan.units.Sizes;
import org.wireplan.words.Counted;

/** A calibration: how well it fits, what it found, what it could not, and what to run next. */
final class CalibrateAnswer {
    /** A loss under this is within what the fit itself is wrong by. */
    private static final double LEAST_REGRET_SHOWN = 0.01;

    private CalibrateAnswer() {}

    static Answer of(Calibration fit, Measurements measurements, Optional<String> written) {
        Score heldOut = fit.heldOut().orElse(null);
        Answer answer = new Answer()
                .headline((fit.isTrusted() ? "" : "The fit cannot be trusted. ")
                        + written.map(name -> "Wrote " + name + ". Its").orElse("The fit's") + " error is "
                        + ScoreAnswer.inWords(fit.score().errors()) + ".")
                .text(
                        heldOut == null
                                ? "There are too few sizes to leave some out, so nothing shows how well it predicts."
                                : "On sizes left out of a second fit: " + ScoreAnswer.inWords(heldOut.errors()) + ".")
                .field(
                        "files",
                        measurements.curves().stream()
                                .map(MeasurementFiles::fields)
                                .toList())
                .field("evidence", "measurement")
                .field("trusted", fit.isTrusted())
                .field("error", ScoreAnswer.fields(fit.score().errors()))
                .field("held_out_error", heldOut == null ? null : ScoreAnswer.fields(heldOut.errors()))
                .table(ScoreAnswer.curves(fit.score()));
        describeParameters(fit, answer);
        if (!fit.thresholds().isEmpty()) {
            answer.heading("thresholds: the library's choices, and what they cost on this machine");
        }
        answer.table("thresholds", thresholds(fit.thresholds())).field("next", fit.nextBenchmarks());
        if (!fit.nextBenchmarks().isEmpty()) {
            answer.heading("run next").table(Table.of(fit.nextBenchmarks()).shown("", advice -> advice));
        }
        MeasurementFiles.describeSkipped(fit.skipped(), answer);
        fit.notes().forEach(answer::note);
        return answer;
    }

    static Answer ofCollectivesAlone(CollectiveScore before, Measurements measurements, Optional<String> written) {
        Score.Errors errors = Score.Errors.of(Optional.empty(), before, measurements);
        Answer answer = new Answer()
                .headline(written.map(name -> "Wrote " + name + ", with ").orElse("The profile would have ")
                        + Counted.of(errors.points(), "measured collective") + ".")
                .text("Before, their error was " + ScoreAnswer.inWords(errors)
                        + ". The link and the host stay as they were: those take a benchmark between two ranks.")
                .field("evidence", "measurement")
                .field("trusted", true)
                .field("error", ScoreAnswer.fields(errors));
        MeasurementFiles.describeSkipped(
                Stream.concat(measurements.skipped().stream(), before.skipped().stream())
                        .toList(),
                answer);
        return answer;
    }

    static void addCollectives(CollectiveScore before, boolean besideCurves, Answer answer) {
        CollectiveScoreAnswer.add(before, answer);
        if (besideCurves) {
            before.skipped().stream().limit(10).forEach(each -> answer.note(each.toString()));
        }
        if (!before.times().isEmpty()) {
            answer.note(
                    "The collectives' figures are those before their times were taken in. The profile now predicts each as measured, and corrects calls near it.");
        }
    }

    private static void describeParameters(Calibration fit, Answer answer) {
        Table<Parameter> all = parameters(fit.parameters());
        answer.field("parameters", all).csv(all).field("untouched", fit.untouched());
        for (boolean determined : new boolean[] {true, false}) {
            List<Parameter> some = fit.parameters().stream()
                    .filter(each -> each.determined() == determined)
                    .toList();
            if (!some.isEmpty()) {
                answer.heading(
                                determined
                                        ? "determined by the data"
                                        : "not determined: the data fix at most their sums")
                        .table(parameters(some));
            }
        }
        if (!fit.untouched().isEmpty()) {
            answer.heading("not measured: as in the starting profile")
                    .text(fit.untouched().stream().map(Key::path).collect(Collectors.joining(", ")));
        }
    }

    private static Table<Parameter> parameters(List<Parameter> parameters) {
        return Table.of(parameters)
                .shown("key", Parameter::name)
                .data("key", Parameter::key)
                .data("from", Parameter::fromBytes)
                .data("to", each -> end(each.toBytes()))
                .column("value", each -> figure(each, each.value()))
                .data("unit", each -> JsonUnits.unit(each.key()))
                .shown("range", Parameter::range)
                .data("low", each -> figure(each, each.low()))
                .data("high", each -> figure(each, each.high()))
                .data("determined", Parameter::determined);
    }

    private static Cell figure(Parameter parameter, double value) {
        return parameter.key().unit() == Key.Unit.BANDWIDTH
                ? Cell.bandwidth(value)
                : new Cell(parameter.format(value), value);
    }

    private static Table<Threshold> thresholds(List<Threshold> thresholds) {
        return Table.of(thresholds)
                .shown("op", each -> each.pin().op() + (each.pin().memory() == Memory.GPU ? " (gpu)" : ""))
                .data("op", each -> each.pin().op())
                .data("memory", each -> each.pin().memory())
                .column("goal", each -> each.pin().goal())
                .column("from", each -> Cell.size(each.pin().fromBytes()))
                .data("to", each -> end(each.pin().toBytes()))
                .column("use", each -> each.pin().use())
                .data("worst_regret", Threshold::regret)
                .shown(
                        "costs",
                        each -> each.regret() < LEAST_REGRET_SHOWN
                                ? ""
                                : Cell.ratio(1 + each.regret()) + " " + each.bestProtocol() + " at "
                                        + Sizes.approximate((double) each.worstSizeBytes()));
    }

    private static Cell end(long bytes) {
        return bytes == Long.MAX_VALUE ? Cell.EMPTY : Cell.size(bytes);
    }
}
