package org.wireplan.export;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.protocol.Reason;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Description;
import org.wireplan.schedule.Enclosing;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Then;

/**
 * One table of a C header.
 *
 * @param block 0 for contiguous data
 * @param leastBlock it serves blocks from this size up
 */
record HeaderTable(Operation op, long block, long leastBlock, List<Row> rows) {
    /** A range with no end has its fragment chosen for a size this many times its first. */
    private static final int OPEN_RANGE_FACTOR = 16;

    /**
     * One range.
     *
     * @param first the operation at its first size
     * @param fragmentBytes 0 if the payload is not cut by size
     * @param window the fragments under way; 0 for no limit
     * @param isEager it is a send whose data does not wait for the receive
     * @param refusal why there is no protocol, or else empty
     */
    record Row(Table.Range range, Operation first, long fragmentBytes, int window, boolean isEager, String refusal) {}

    /** A range that is unsafe to ship. For strided data, {@code what} ends where the sizes of the blocks follow. */
    record Hazard(String what, String why) {}

    static HeaderTable of(Planner planner, Operation op, long block, long leastBlock, Table table) {
        List<Operation> firsts = table.firstOfEachRange(op);
        return new HeaderTable(
                op,
                block,
                leastBlock,
                IntStream.range(0, firsts.size())
                        .mapToObj(
                                i -> row(planner, firsts.get(i), table.ranges().get(i)))
                        .toList());
    }

    String title() {
        return op.kind() + ", " + op.target().memory() + ", " + (block == 0 ? "contiguous" : "blocks of " + block);
    }

    /** A hole, or a library's eager sends that have no end. Up to one block, data takes the contiguous table. */
    Optional<Hazard> hazard(Row row) {
        long from = row.range().fromBytes();
        long to = row.range().toBytes();
        boolean isEndless = row.isEager() && to == Long.MAX_VALUE;
        if ((row.refusal().isEmpty() && !isEndless) || (block > 0 && to <= leastBlock)) {
            return Optional.empty();
        }
        String sizes = from == to
                ? " of " + from + " B"
                : (block > 0 && from <= block + op.unitBytes() ? "" : " from " + from + " B")
                        + (to == Long.MAX_VALUE ? "" : " up to " + to + " B");
        return Optional.of(new Hazard(
                (isEndless ? "no bound on an eager " : "no ")
                        + op.kind()
                        + sizes
                        + (op.touchesGpu() ? " in GPU memory" : "")
                        + (block == 0 ? "" : " with blocks of "),
                isEndless ? "the library's settings give none" : row.refusal()));
    }

    /** {@code op} has the range's first size. Its fragment is the best at its geometric middle. */
    private static Row row(Planner planner, Operation op, Table.Range range) {
        if (range.family().isEmpty()) {
            return new Row(range, op, 0, 0, false, refusal(planner.plan(op)));
        }
        long unit = op.unitBytes();
        long from = op.sizeBytes();
        double to = range.toBytes() == Long.MAX_VALUE
                ? Math.min((double) Operation.MAX_BYTES, (double) from * OPEN_RANGE_FACTOR * OPEN_RANGE_FACTOR)
                : (double) range.toBytes();
        long middle = op.fixedSizeBytes().orElse(Math.max(from, (long) Math.sqrt((double) from * to) / unit * unit));
        Plan plan = planner.plan(op.withSize(middle));
        Optional<Flow> flow = plan.best()
                .filter(best -> best.protocol().equals(range.protocol()))
                .or(() -> plan.candidate(range.protocol()))
                .map(candidate -> candidate.schedule().flow());
        Optional<Pipeline> cut = flow.flatMap(HeaderTable::pipeline);
        return new Row(
                range,
                op,
                cut.map(each -> each.cut().maxBytes())
                        .filter(bytes -> bytes != Cut.ANY)
                        .orElse(0L),
                cut.map(Pipeline::window)
                        .filter(count -> count != Pipeline.OPEN)
                        .orElse(0),
                op.kind() == OperationKind.SEND
                        && op.peer() != Peer.SELF
                        && flow.filter(each ->
                                        each.steps().stream().noneMatch(step -> step.action() instanceof Action.Match))
                                .isPresent(),
                "");
    }

    private static String refusal(Plan plan) {
        return plan.rule().or(() -> plan.commonestReason().map(Reason::text)).orElse("no protocol can carry it");
    }

    private static Optional<Pipeline> pipeline(Flow flow) {
        if (flow instanceof Then then) {
            return pipeline(then.first()).or(() -> pipeline(then.next()));
        }
        if (flow instanceof Pipeline pipeline) {
            return Optional.of(pipeline);
        }
        return flow instanceof Enclosing enclosing && !(flow instanceof Description)
                ? pipeline(enclosing.body())
                : Optional.empty();
    }
}
