package org.wireplan.cli.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.cli.plan.TableCommand.Over;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.CollectiveTables;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table.Range;
import org.wireplan.units.Sizes;
import org.wireplan.words.Counted;

/** What {@code table} prints for a collective. */
final class CollectiveTableAnswer {
    private record Row(Range range, Optional<Candidate> first) {}

    private CollectiveTableAnswer() {}

    static Answer overSize(List<Range> ranges, Planner planner, Operation op) {
        List<Row> rows = ranges.stream()
                .map(range -> new Row(
                        range,
                        planner.shortList(
                                        op.withSize(range.fromBytes()),
                                        algorithm -> algorithm.name().equals(range.protocol()))
                                .best()))
                .toList();
        Answer answer = new Answer()
                .field("op", op.kind())
                .field("over", Over.SIZE)
                .headline(op.kind() + " on " + op.conditions().ranks() + " ranks: " + TableAnswer.summary(ranges))
                .table(
                        "ranges",
                        Table.of(rows)
                                .column("from", row -> Cell.size(row.range.fromBytes()))
                                .column("to", row -> TableAnswer.end(row.range.toBytes()))
                                .column("algorithm", row -> row.range.protocol())
                                .column(
                                        "segment at first",
                                        "segment_bytes",
                                        row -> row.first.map(CollectiveAnswer::segment))
                                .column(
                                        "time at first",
                                        "from_ns",
                                        row -> row.first.map(first -> Cell.time(first.timeNanos())))
                                .column(
                                        "loses at most",
                                        "worst_regret",
                                        row -> row.range.worstRegret() < TableAnswer.VISIBLE
                                                ? new Cell("", 0)
                                                : Cell.percent(row.range.worstRegret())));
        PlanAnswer.describeRanks(op, answer);
        return answer.note("Sampled at each power of two up to " + Sizes.format(CollectiveTables.MOST_BYTES)
                + ", and between two where the choice differs.");
    }

    /** A row for each count of ranks. A letter stands for each algorithm, so that the map fits a terminal. */
    static Answer map(List<Plan> plans, Over over) {
        Operation op = plans.get(0).operation();
        List<String> names = plans.stream()
                .flatMap(plan -> plan.best().stream())
                .map(Candidate::protocol)
                .distinct()
                .toList();
        Function<String, String> letter = name -> Character.toString('A' + names.indexOf(name));
        Table<Plan> cells = Table.of(plans)
                .column("ranks", plan -> plan.operation().conditions().ranks())
                .data("size", plan -> plan.operation().sizeBytes())
                .column("algorithm", plan -> plan.best().map(Candidate::protocol))
                .column("segment", "segment_bytes", plan -> plan.best().map(CollectiveAnswer::segment))
                .column("time", "time_ns", plan -> plan.best().map(best -> Cell.time(best.timeNanos())))
                .data("regret", Plan::regret);
        Answer answer = new Answer()
                .field("op", op.kind())
                .field("over", over)
                .field("cells", cells)
                .csv(cells)
                .headline(op.kind()
                        + (over == Over.RANKS
                                ? " of " + Sizes.format(op.sizeBytes()) + ", by ranks: "
                                : ", by size and ranks: ")
                        + (names.isEmpty() ? "no algorithm can be used" : Counted.of(names.size(), "algorithm")));
        if (over == Over.RANKS) {
            return answer.table(cells);
        }
        Map<Integer, List<Plan>> byRanks = plans.stream()
                .collect(Collectors.groupingBy(
                        plan -> plan.operation().conditions().ranks(), TreeMap::new, Collectors.toList()));
        Table<List<Plan>> grid = Table.of(byRanks.values())
                .shown("ranks", row -> row.get(0).operation().conditions().ranks());
        plans.stream()
                .map(plan -> plan.operation().sizeBytes())
                .distinct()
                .forEach(size -> grid.shown(
                        Sizes.format(size),
                        row -> row.stream()
                                .filter(plan -> plan.operation().sizeBytes() == size)
                                .findFirst()
                                .flatMap(Plan::best)
                                .map(best -> letter.apply(best.protocol()))));
        return answer.table(grid).table(Table.of(names).shown("", letter).shown("", name -> name));
    }
}
