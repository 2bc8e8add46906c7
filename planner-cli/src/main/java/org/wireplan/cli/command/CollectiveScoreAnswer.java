package org.wireplan.cli.command;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.wireplan.calibrate.CollectiveScore;
import org.wireplan.calibrate.CollectiveScore.Timed;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.words.Counted;

/** A profile's predictions beside measured collectives, and how good its choices among them are. */
public final class CollectiveScoreAnswer {
    /** A choice within this factor of the default's time is neither faster nor slower. */
    private static final double NOTICEABLE = 1.1;

    private static final int MOST_SHOWN = 40;

    private CollectiveScoreAnswer() {}

    public static void add(CollectiveScore score, Answer answer) {
        if (score.times().isEmpty()) {
            return;
        }
        Table<Timed> times = Table.of(score.times())
                .data("path", timed -> timed.measured().file())
                .data("library", Timed::library)
                .column("op", timed -> timed.measured().op().kind())
                .column("ranks", timed -> timed.measured().op().conditions().ranks())
                .data(
                        "ranks_per_node",
                        timed -> timed.measured().op().conditions().ranksPerNode())
                .column("size", timed -> Cell.size(timed.measured().op().sizeBytes()))
                .column("algorithm", timed -> timed.variant().algorithm().name())
                .data("segment_bytes", timed -> timed.variant().segmentBytes())
                .data("default", Timed::isDefault)
                .column(
                        "measured",
                        "measured_ns",
                        timed -> Cell.time(timed.measured().nanos()))
                .column("predicted", "predicted_ns", timed -> Cell.time(timed.predictedNanos()))
                .column("error", timed -> Cell.percent(timed.error()));
        answer.field("collectives", times)
                .csv(times)
                .heading("collectives")
                .table(score.times().size() <= MOST_SHOWN ? times : byKind(score));
        if (!score.cells().isEmpty()) {
            addChoices(score, answer);
        }
        score.notes().forEach(answer::note);
    }

    private static Table<List<Timed>> byKind(CollectiveScore score) {

        return Table.of(score.times().stream()
                        .collect(Collectors.groupingBy(
                                timed -> timed.measured().op().kind(), TreeMap::new, Collectors.toList()))
                        .values())
                .shown("op", some -> some.get(0).measured().op().kind())
                .shown("points", List::size)
                .shown(
                        "median",
                        some -> Cell.percent(CollectiveScore.errors(some).median()))
                .shown(
                        "worst",
                        some -> Cell.percent(CollectiveScore.errors(some).max()));
    }

    private static void addChoices(CollectiveScore score, Answer answer) {
        double ours = score.meanRegret(CollectiveScore.Cell::chosen);
        double theirs = score.meanRegret(CollectiveScore.Cell::standard);
        long slower = score.cells().stream()
                .filter(cell -> cell.slowdown() > NOTICEABLE)
                .count();
        long faster = score.cells().stream()
                .filter(cell -> cell.slowdown() < 1 / NOTICEABLE)
                .count();
        answer.heading("choices")
                .text("Where several algorithms were measured, in "
                        + Counted.of(score.cells().size(), "cell") + ", the default takes " + Cell.ratio(theirs)
                        + " the least time on average. What export would choose among them, with --allow-unsafe, takes "
                        + Cell.ratio(ours) + ". It is over 10% faster than the default in " + faster
                        + ", and over 10% slower in " + slower + ".")
                .field(
                        "choices",
                        new Fields()
                                .put("mean_regret", ours)
                                .put("default_regret", theirs)
                                .put("faster", faster)
                                .put("slower", slower)
                                .put(
                                        "cells",
                                        Table.of(score.cells())
                                                .data("op", cell -> cell.op().kind())
                                                .data(
                                                        "ranks",
                                                        cell -> cell.op()
                                                                .conditions()
                                                                .ranks())
                                                .data(
                                                        "ranks_per_node",
                                                        cell -> cell.op()
                                                                .conditions()
                                                                .ranksPerNode())
                                                .data("size", cell -> cell.op().sizeBytes())
                                                .data(
                                                        "default",
                                                        cell -> cell.standard()
                                                                .variant()
                                                                .algorithm()
                                                                .name())
                                                .data(
                                                        "chosen",
                                                        cell -> cell.chosen()
                                                                .variant()
                                                                .algorithm()
                                                                .name())
                                                .data(
                                                        "fastest",
                                                        cell -> cell.fastest()
                                                                .variant()
                                                                .algorithm()
                                                                .name())
                                                .data("regret", cell -> cell.regret(cell.chosen()))
                                                .data("against_default", CollectiveScore.Cell::slowdown)));
    }
}
