package org.wireplan.cli.plan;

import java.util.List;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table.Range;

/** What {@code table} prints for ranges of ranks. */
final class RankTableAnswer {
    private RankTableAnswer() {}

    static Answer of(List<Range> ranges, Planner planner, Operation op) {
        Range last = ranges.get(ranges.size() - 1);
        String summary = last.family().isEmpty()
                ? "no protocol can be used"
                : last.protocol() + (ranges.size() == 1 ? " throughout" : " from " + last.fromBytes() + " ranks on");
        Table<Range> table = Table.of(ranges)
                .column("from", Range::fromBytes)
                .column("to", Range::toBytes)
                .column("protocol", Range::protocol)
                .data("family", Range::family)
                .column("time at first", "from_ns", range -> time(planner, op, range, range.fromBytes()))
                .column("at last", "to_ns", range -> time(planner, op, range, range.toBytes()))
                .data("worst_regret", Range::worstRegret);
        return new Answer()
                .field("op", op.kind())
                .field("over", TableCommand.Over.RANKS)
                .headline(op.kind() + ", by ranks: " + summary)
                .table("ranges", table);
    }

    private static Cell time(Planner planner, Operation op, Range range, long ranks) {
        return planner.plan(op.withRanks((int) ranks, op.conditions().ranksPerNode()))
                .candidate(range.protocol())
                .map(candidate -> Cell.time(candidate.timeNanos()))
                .orElse(Cell.EMPTY);
    }
}
