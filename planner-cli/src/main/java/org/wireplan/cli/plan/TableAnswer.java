package org.wireplan.cli.plan;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.cli.command.NoChoice;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Charts;
import org.wireplan.cli.output.Table;
import org.wireplan.cli.plan.TableCommand.Over;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.plan.AtomicDomains;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table.Range;
import org.wireplan.plan.Table.Span;
import org.wireplan.plan.Tables;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;

/** What {@code table} prints. */
final class TableAnswer {
    /** A smaller loss reads as 0%. */
    static final double VISIBLE = 5e-5;

    private TableAnswer() {}

    static Answer of(org.wireplan.plan.Table table, Planner planner, Operation op, Over over, boolean robust) {
        List<Range> ranges = table.ranges();
        String subject = over == Over.BLOCK
                ? op.kind() + " of " + Sizes.format(op.sizeBytes()) + ", by block size"
                : op.kind() + (robust ? ", robustly" : "");
        Answer answer =
                new Answer().field("op", op.kind()).field("over", over).headline(subject + ": " + summary(ranges));
        if (robust) {
            double busy = op.conditions().target().busyNanos();
            answer.text(
                    "The losses are the worst over latency and throughput, fresh and reused buffers, and a target that is idle or busy for "
                            + Times.format(busy > 0 ? busy : Tables.ROBUST_BUSY_NANOS) + ".");
        }
        answer.table("ranges", ranges(ranges, op));
        Operation kept = AtomicDomains.keptToOne(robust ? planner.withoutPins() : planner, op);
        addDomain(over == Over.SIZE ? table.firstOfEachRange(kept) : List.of(), planner, kept, answer);
        if (ranges.stream().anyMatch(range -> range.close().isPresent())) {
            answer.text("Within 5%: where a protocol and the one before it are so close that either would do.");
        }
        if (ranges.size() > 1) {
            answer.verbatim(Charts.strips(ranges.stream()
                    .map(range -> new Charts.Stretch(range.fromBytes(), range.protocol()))
                    .toList()));
        }
        if (over == Over.SIZE && !robust) {
            addRemarks(table.firstOfEachRange(kept), planner, answer);
        }
        return answer;
    }

    static String summary(List<Range> ranges) {

        if (ranges.size() == 1) {
            return ranges.get(0).family().isPresent()
                    ? ranges.get(0).protocol() + " throughout"
                    : "no protocol can be used";
        }
        List<String> later =
                ranges.stream().skip(1).map(Range::protocol).distinct().toList();
        return ranges.get(0).protocol() + " up to " + Sizes.format(ranges.get(0).toBytes()) + ", then "
                + String.join(", ", later);
    }

    private static void addDomain(List<Operation> firsts, Planner planner, Operation op, Answer answer) {
        AtomicDomain domain = op.elements().window().domain();
        if (domain != null) {
            answer.field("atomic_domain", domain)
                    .text("One atomicity domain: " + domain.actor()
                            + " applies these at every size, and so must apply all other atomics on the same words. Make their tables with --atomic-domain "
                            + domain + ".");
        } else if (AtomicDomains.areMixed(planner, firsts)) {
            answer.text(AtomicDomains.MIXED);
        }
    }

    private static Table<Range> ranges(List<Range> ranges, Operation op) {
        return Table.of(ranges)
                .column("from", range -> Cell.size(range.fromBytes()))
                .column("to", range -> end(range.toBytes()))
                .column("protocol", Range::protocol)
                .data("family", Range::family)
                .shown("within 5%", range -> range.close().map(TableAnswer::describe))
                .data("close_from", range -> range.close().map(Span::fromBytes))
                .data("close_to", range -> range.close().map(span -> end(span.toBytes())))
                .shown(
                        "loses at most",
                        range -> range.worstRegret() < VISIBLE ? Cell.EMPTY : Cell.percent(range.worstRegret()))
                .data("worst_regret", Range::worstRegret)
                .shown("needs", range -> op.kind().isOneSided() && range.needsTarget() ? "target" : "")
                .data("needs_target", Range::needsTarget);
    }

    static Cell end(long bytes) {
        return bytes == Long.MAX_VALUE ? new Cell("and up", null) : Cell.size(bytes);
    }

    private static String describe(Span span) {
        return Sizes.approximate((double) span.fromBytes())
                + (span.toBytes() == Long.MAX_VALUE ? " and up" : " to " + Sizes.approximate((double) span.toBytes()));
    }

    /** What the plan at the start of each range has to say: a library's rule, a pin's cost, or why there is none. */
    private static void addRemarks(List<Operation> firsts, Planner planner, Answer answer) {
        List<String> remarks = new ArrayList<>();
        for (Operation first : firsts) {
            Plan plan = planner.plan(first);
            List<String> said = new ArrayList<>(plan.rule().stream().toList());
            said.addAll(plan.notes());
            if (plan.best().isEmpty() && plan.rule().isEmpty()) {
                said.add(NoChoice.headline(plan) + " wireplan plan gives the reasons.");
            }
            said.forEach(remark -> remarks.add("At " + Sizes.format(first.sizeBytes()) + ": " + remark));
        }
        answer.table(Table.of(remarks).shown("", remark -> remark)).field("remarks", remarks);
    }
}
