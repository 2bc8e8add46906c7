package org.wireplan.cli.plan;

import java.util.List;
import java.util.function.LongFunction;
import org.wireplan.cli.command.Timings;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.cli.plan.TableCommand.Over;
import org.wireplan.operation.Operation;
import org.wireplan.plan.AtomicDomains;
import org.wireplan.plan.BatchTable;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table.Range;
import org.wireplan.units.Sizes;

/** What {@code table} prints for ranges of ranks, or of the operations in a batch. */
final class CountTableAnswer {
    private CountTableAnswer() {}

    static Answer ofRanks(List<Range> ranges, Planner planner, Operation op) {
        Range last = ranges.get(ranges.size() - 1);
        String summary = last.family().isEmpty()
                ? "no protocol can be used"
                : last.protocol() + (ranges.size() == 1 ? " throughout" : " from " + last.fromBytes() + " ranks on");
        Answer answer = new Answer()
                .field("op", op.kind())
                .field("over", Over.RANKS)
                .headline(op.kind() + ", by ranks: " + summary);
        return withRanges(
                answer,
                ranges,
                planner,
                ranks -> op.withRanks((int) ranks, op.conditions().ranksPerNode()));
    }

    static Answer ofBatches(BatchTable batches, Planner planner, Operation op) {
        String summary = batches.paysFrom().isEmpty()
                ? "aggregating does not pay"
                : "aggregating pays from " + batches.paysFrom().getAsLong() + " operations, and is best at "
                        + batches.bestCount().orElseThrow() + " to a message";
        Answer answer = new Answer()
                .field("op", op.kind())
                .field("over", Over.BATCH)
                .field("size", op.sizeBytes())
                .field("pays_from", batches.paysFrom())
                .field("best_batch", batches.bestCount())
                .headline(op.kind() + " of " + Sizes.format(op.sizeBytes()) + ", by batch: " + summary);
        return withRanges(answer, batches.table().ranges(), planner, count -> op.withBatch((int) count));
    }

    private static Answer withRanges(Answer answer, List<Range> ranges, Planner planner, LongFunction<Operation> at) {
        Timings.describe(List.of(at.apply(ranges.get(0).fromBytes())), answer);
        answer.table(
                "ranges",
                Table.of(ranges)
                        .column("from", Range::fromBytes)
                        .column("to", Range::toBytes)
                        .column("protocol", Range::protocol)
                        .data("family", Range::family)
                        .column("time at first", "from_ns", range -> time(planner, at.apply(range.fromBytes()), range))
                        .column("at last", "to_ns", range -> time(planner, at.apply(range.toBytes()), range))
                        .data("worst_regret", Range::worstRegret)
                        .data("needs_target", Range::needsTarget));
        if (AtomicDomains.areMixed(
                planner, ranges.stream().map(range -> at.apply(range.toBytes())).toList())) {
            answer.note(
                    "These ranges lie in both atomicity domains, so choose once for a window, and never call by call. --atomic-domain keeps to one.");
        }
        return answer;
    }

    private static Cell time(Planner planner, Operation op, Range range) {
        return planner.plan(op)
                .candidate(range.protocol())
                .map(candidate -> Cell.time(candidate.timeNanos()))
                .orElse(Cell.EMPTY);
    }
}
