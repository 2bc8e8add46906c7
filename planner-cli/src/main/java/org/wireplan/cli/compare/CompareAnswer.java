package org.wireplan.cli.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Gap;
import org.wireplan.cli.command.Timings;
import org.wireplan.cli.compare.Sides.Side;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Comparison;
import org.wireplan.plan.Comparison.LeadChange;
import org.wireplan.plan.Comparison.Row;

/** What {@code compare} prints. Its CSV has a row for each operation, size and machine. */
final class CompareAnswer {
    private record Result(Row row, int machine) {
        Optional<Candidate> choice() {
            return row.results().get(machine);
        }
    }

    private final Answer answer = new Answer();
    private final List<Row> rows;
    private final List<Side> sides;
    private final CompareReasons reasons;

    private CompareAnswer(List<Row> rows, List<Side> sides, CompareReasons reasons) {
        this.reasons = reasons;
        this.rows = rows;
        this.sides = sides;
    }

    static Answer of(
            Comparison comparison, List<Side> sides, CompareReasons reasons, Optional<String> common, boolean pins) {
        CompareAnswer parts = new CompareAnswer(comparison.rows(), sides, reasons);
        parts.answer
                .field("profiles", sides.stream().map(Side::label).toList())
                .headline(verdict(comparison.rows(), sides));
        reasons.caution().ifPresent(parts.answer::text);
        common.ifPresent(parts.answer::text);
        parts.addRows();
        parts.addLeadChanges(comparison.leadChanges());
        reasons.addTo(parts.answer);
        parts.addNotes(pins);
        return parts.answer;
    }

    static String verdict(List<Row> rows, List<Side> sides) {
        List<String> wins = new ArrayList<>();
        long[] counts = new long[sides.size()];
        rows.stream().filter(row -> !isTie(row)).forEach(row -> row.leader().ifPresent(leader -> counts[leader]++));
        IntStream.range(0, counts.length)
                .filter(machine -> counts[machine] > 0)
                .boxed()
                .sorted((a, b) -> Long.compare(counts[b], counts[a]))
                .forEach(machine -> wins.add(sides.get(machine).label()
                        + (wins.isEmpty()
                                ? " is fastest in " + counts[machine] + " of " + rows.size() + " cases"
                                : " in " + counts[machine])));
        return wins.isEmpty() ? "No machine is ahead in any case" : String.join(", ", wins);
    }

    /** Whether another machine is as fast as the leader. */
    private static boolean isTie(Row row) {
        double[] times = row.results().stream()
                .flatMap(Optional::stream)
                .mapToDouble(Candidate::timeNanos)
                .sorted()
                .toArray();
        return times.length > 1 && times[1] <= times[0] * (1 + 1e-9);
    }

    private void addRows() {
        Table<Row> table = Table.of(rows)
                .shown("operation", CompareReasons::name)
                .data("op", row -> row.operation().kind())
                .data("size", row -> row.operation().sizeBytes())
                .data("results", row -> withResult(Table.of(results(row))));
        for (int i = 0; i < sides.size(); i++) {
            int machine = i;
            table.shown(label(machine), row -> time(new Result(row, machine)))
                    .shown(machine == 0 ? "" : "ratio", row -> machine == 0 ? Cell.EMPTY : ratio(row.ratio(machine)));
        }
        Table<Row> protocols = Table.of(rows).shown("operation", CompareReasons::name);
        for (int i = 0; i < sides.size(); i++) {
            int machine = i;
            protocols.shown(
                    label(machine),
                    row -> row.results().get(machine).map(Candidate::protocol).orElse("none"));
        }
        answer.table("rows", table)
                .heading("protocols")
                .table(protocols)
                .csv(withResult(Table.of(rows.stream()
                                .flatMap(row -> results(row).stream())
                                .toList())
                        .data("op", result -> result.row.operation().kind())
                        .data("size", result -> result.row.operation().sizeBytes())));
    }

    private List<Result> results(Row row) {
        return IntStream.range(0, sides.size())
                .mapToObj(machine -> new Result(row, machine))
                .toList();
    }

    private Table<Result> withResult(Table<Result> table) {
        table.data("profile", result -> label(result.machine))
                .data("protocol", result -> result.choice().map(Candidate::protocol))
                .data("family", result -> result.choice().map(Candidate::family))
                .data("time_ns", result -> result.choice().map(Candidate::timeNanos))
                .data("ratio", result -> result.row.ratio(result.machine));
        return Gap.withData(table, result -> reasons.gap(result.row, result.machine))
                .data("needs_target", result -> result.choice().map(Candidate::needsTarget));
    }

    private static Cell time(Result result) {
        boolean leads = !isTie(result.row) && result.row.leader().orElse(-1) == result.machine;
        return result.choice()
                .map(choice -> Cell.time(choice.timeNanos()).in(leads ? Cell.Tone.GOOD : Cell.Tone.PLAIN))
                .orElse(new Cell("none", null));
    }

    private static Cell ratio(OptionalDouble ratio) {
        return ratio.isPresent() ? Cell.ratio(ratio.getAsDouble()) : Cell.EMPTY;
    }

    private void addLeadChanges(List<LeadChange> changes) {
        if (!changes.isEmpty()) {
            answer.heading("crossovers");
        }
        answer.table(
                "lead_changes",
                Table.of(changes)
                        .column("op", LeadChange::op)
                        .column("at", "size", change -> Cell.size(change.sizeBytes()))
                        .column("from", change -> label(change.from()))
                        .column("to", change -> label(change.to())));
    }

    private void addNotes(boolean pins) {
        Timings.describe(rows.stream().map(Row::operation).toList(), answer);
        answer.note("A ratio is a machine's time over that of " + label(0) + ".");
        for (Side side : sides) {
            if (!side.changes().isEmpty()) {
                answer.note(side.label() + " has " + String.join(", ", side.changes()) + ".");
            }
        }
        answer.field("pins", pins);
        if (pins
                || sides.stream().anyMatch(side -> !side.document().thresholds().isEmpty())) {
            answer.note(
                    pins
                            ? "The profiles' thresholds force the choice on all sides."
                            : "The profiles' thresholds are ignored. Add --pins to apply them on all sides.");
        }
        answer.field("evidence", "model").note("Evidence: predicted, not measured.");
        sides.forEach(
                side -> answer.note("The values of " + side.label() + ": " + Evidence.values(side.document()) + "."));
    }

    private String label(int machine) {
        return sides.get(machine).label();
    }
}
