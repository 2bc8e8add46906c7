package org.wireplan.cli.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.wireplan.cli.command.Gap;
import org.wireplan.cli.compare.Sides.Side;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Charts;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.Difference;
import org.wireplan.explain.Question;
import org.wireplan.explain.ThresholdMove;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Comparison.Row;
import org.wireplan.plan.Planner;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/** The part of {@code compare} that says why: each further machine against the first. */
final class CompareReasons {
    private record Moved(OperationKind op, ThresholdMove move) {}

    private final List<Row> rows;
    private final List<Side> sides;
    private final Planner planner;
    private final Map<Row, List<Optional<Gap>>> gaps = new HashMap<>();

    /** The sides' profiles have only the pins that apply. */
    CompareReasons(List<Row> rows, List<Side> sides, Planner planner) {
        this.rows = rows;
        this.sides = sides;
        this.planner = planner;
        for (Row row : rows) {
            Question question = Question.of(planner, row.operation());
            gaps.put(
                    row,
                    sides.stream()
                            .skip(1)
                            .map(side -> Gap.of(question, sides.get(0).document(), side.document()))
                            .toList());
        }
    }

    Optional<Gap> gap(Row row, int machine) {
        return machine == 0
                ? Optional.empty()
                : Objects.requireNonNull(gaps.get(row)).get(machine - 1);
    }

    /** Qualifies the headline. */
    Optional<String> caution() {
        long close = gaps.values().stream()
                .filter(row -> row.stream()
                        .flatMap(Optional::stream)
                        .anyMatch(gap -> gap.doubt().tooCloseToCall()))
                .count();
        return Optional.of("In " + close + " of " + rows.size()
                        + " cases a gap is too close to call: estimated values could reverse it.")
                .filter(any -> close > 0 && rows.size() > 1);
    }

    void addTo(Answer answer) {
        List<Fields> differences = new ArrayList<>();
        for (int machine = 1; machine < sides.size(); machine++) {
            addCauses(machine, answer);
            Side side = sides.get(machine);
            differences.add(new Fields()
                    .put("profile", side.label())
                    .put("capabilities", addCapabilities(sides.get(0), side, answer))
                    .put("thresholds", addThresholds(sides.get(0), side, answer)));
        }
        answer.field("differences", differences);
    }

    private void addCauses(int machine, Answer answer) {
        String first = sides.get(0).label();
        String other = sides.get(machine).label();
        List<Row> both =
                rows.stream().filter(row -> gap(row, machine).isPresent()).toList();
        Function<Row, Gap> gap = row -> gap(row, machine).orElseThrow();
        if (both.size() == 1) {
            gap.apply(both.get(0)).explain("For " + name(both.get(0)), first, other, answer);
        } else if (!both.isEmpty()) {
            double widest = both.stream()
                    .mapToDouble(row -> gap.apply(row).ratio())
                    .map(ratio -> Math.max(ratio, 1 / ratio))
                    .reduce(2, Math::max);
            answer.heading("why: " + first + " against " + other)
                    .table(Table.of(both)
                            .shown("operation", CompareReasons::name)
                            .shown(
                                    "faster",
                                    row -> Charts.balance(gap.apply(row).ratio(), widest))
                            .shown(
                                    "largest share of the gap",
                                    row -> gap.apply(row).cause())
                            .shown("", row -> gap.apply(row).doubt().tooCloseToCall() ? "too close to call" : ""))
                    .text("A bar to the left: " + first + " is faster. To the right: " + other + ". A full bar is "
                            + Cell.ratio(widest) + ".")
                    .text(
                            "A share above 100% is offset by others, and a gap near zero has none. One --op and one --size list them all.");
        }
    }

    static Table<Difference> addCapabilities(Side first, Side other, Answer answer) {
        List<Difference> differences = Difference.between(first.document(), other.document()).stream()
                .filter(Difference::capability)
                .toList();
        Table<Difference> table = Table.of(differences)
                .column("capability", "key", Difference::name)
                .column(first.label(), "first", Difference::first)
                .column(other.label(), "second", Difference::second);
        if (!differences.isEmpty()) {
            answer.heading("capabilities that differ").table(table);
        }
        return table;
    }

    private Table<Moved> addThresholds(Side first, Side other, Answer answer) {
        List<Moved> moves = rows.stream()
                .map(Row::operation)
                .filter(op -> op.fixedSizeBytes().isEmpty() && !op.kind().isCollective())
                .map(op -> op.withSize(op.unitBytes()))
                .distinct()
                .flatMap(op ->
                        ThresholdMove.between(
                                        planner,
                                        op,
                                        first.document().profile(),
                                        other.document().profile())
                                .stream()
                                .map(move -> new Moved(op.kind(), move)))
                .toList();
        Table<Moved> table = Table.of(moves)
                .column("op", Moved::op)
                .column("from", "below", each -> each.move.below())
                .column("to", "above", each -> each.move.above())
                .column(first.label(), "first_size", each -> size(each.move.firstBytes()))
                .column(other.label(), "second_size", each -> size(each.move.secondBytes()));
        if (!moves.isEmpty()) {
            answer.heading("thresholds that move").table(table);
        }
        return table;
    }

    private static Cell size(OptionalLong bytes) {
        return bytes.isPresent() ? Cell.size(bytes.getAsLong()) : Cell.EMPTY;
    }

    static String name(Row row) {
        Operation op = row.operation();
        return (op.batch() > 1 ? op.batch() + " x " : "")
                + op.kind()
                + (op.kind() == OperationKind.BARRIER ? "" : " " + Sizes.format(op.sizeBytes()));
    }
}
