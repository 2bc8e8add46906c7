package org.wireplan.cli.command;

import java.util.List;
import org.wireplan.calibrate.Score;
import org.wireplan.calibrate.Score.Errors;
import org.wireplan.calibrate.Score.Row;
import org.wireplan.calibrate.Score.Scored;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.units.Sizes;
import org.wireplan.words.Counted;

/** A profile's predictions beside measurements. */
public final class ScoreAnswer {
    private record At(Curve curve, Row row) {}

    private ScoreAnswer() {}

    /** The curves' errors, then each of their points. */
    public static Answer pointByPoint(Score score, Answer answer) {
        answer.table(curves(score))
                .field("files", score.curves().stream().map(ScoreAnswer::fields).toList());
        List<Row> bounded = score.curves().stream()
                .flatMap(scored -> scored.rows().stream())
                .filter(row -> row.spread().isPresent())
                .toList();
        long within = bounded.stream().filter(Row::isWithinInterval).count();
        answer.field("within_interval", bounded.isEmpty() ? null : (double) within / bounded.size());
        if (!bounded.isEmpty()) {
            answer.text(within + " of " + Counted.of(bounded.size(), "time")
                    + " lie within the intervals that the profile's fit gives.");
        }
        for (Scored scored : score.curves()) {
            answer.heading(label(scored.curve())).table(points(List.of(scored)));
        }
        Table<At> points = points(score.curves());
        answer.field("points", points).csv(points);
        MeasurementFiles.describeSkipped(score.skipped(), answer);
        score.curves().stream()
                .flatMap(scored -> scored.curve().notes().stream())
                .distinct()
                .forEach(answer::note);
        return answer;
    }

    public static Fields fields(Errors errors) {
        return new Fields()
                .put("median", errors.median())
                .put("p90", errors.p90())
                .put("p95", errors.p95())
                .put("max", errors.max())
                .put("points", errors.points());
    }

    private static Fields fields(Scored scored) {
        return MeasurementFiles.fields(scored.curve()).put("error", fields(scored.errors()));
    }

    public static String inWords(Errors errors) {
        return Cell.percent(errors.median()) + " at the median and " + Cell.percent(errors.max()) + " at worst, over "
                + Counted.of(errors.points(), "point");
    }

    public static Table<Scored> curves(Score score) {
        return Table.of(score.curves())
                .shown("file", scored -> scored.curve().file())
                .shown("tool", scored -> scored.curve().tool())
                .shown("benchmark", scored -> label(scored.curve()))
                .shown("times", scored -> MeasurementFiles.timing(scored.curve()))
                .shown("points", scored -> scored.rows().size())
                .shown("median", scored -> Cell.percent(scored.errors().median()))
                .shown("worst", scored -> Cell.percent(scored.errors().max()));
    }

    private static Table<At> points(List<Scored> curves) {
        return Table.of(curves.stream()
                        .flatMap(scored -> scored.rows().stream().map(row -> new At(scored.curve(), row)))
                        .toList())
                .data("path", at -> at.curve().file())
                .data("benchmark", at -> label(at.curve()))
                .column("size", at -> Cell.size(at.row().sizeBytes()))
                .column("measured", "measured_ns", at -> Cell.time(at.row().measuredNanos()))
                .column("predicted", "predicted_ns", at -> Cell.time(at.row().predictedNanos()))
                .column("low", "low_ns", at -> bound(at.row(), -1))
                .column("high", "high_ns", at -> bound(at.row(), 1))
                .column("error", at -> Cell.percent(at.row().error()))
                .column("protocol", at -> at.row().protocol());
    }

    private static Cell bound(Row row, int side) {
        return row.spread().isPresent()
                ? Cell.time(row.predictedNanos() * Math.pow(row.spread().getAsDouble(), side))
                : Cell.EMPTY;
    }

    /** Enough to tell apart the curves of one table. */
    private static String label(Curve curve) {
        Experiment experiment = curve.experiment();
        Experiment.Blocks blocks = experiment.blocks();
        Experiment.Forced forced = experiment.forced();
        return curve.title()
                + (forced.protocol() == null || curve.title().contains(forced.protocol())
                        ? ""
                        : " " + forced.protocol())
                + (blocks == null ? "" : " " + blocks.blockBytes() + ":" + blocks.strideBytes())
                + (forced.fragmentBytes() == 0 ? "" : " in " + Sizes.format(forced.fragmentBytes()))
                + (forced.window() == 0 ? "" : " x " + forced.window())
                + (experiment.reuse() == 0 ? "" : ", reuse " + experiment.reuse());
    }
}
