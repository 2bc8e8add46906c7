package org.wireplan.plan;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.wireplan.operation.Operation;
import org.wireplan.protocol.Protocol;

/**
 * Whether operations to scattered addresses should go one by one, or be aggregated into messages.
 *
 * @param table its ranges count operations in place of bytes
 * @param paysFrom the count from which aggregating stays the choice; empty if it is not that at the largest
 * @param bestCount the operations in each message with which the largest batch is fastest, if it can be aggregated
 */
public record BatchTable(Table table, OptionalLong paysFrom, OptionalLong bestCount) {
    public static final int DEFAULT_MOST = 1 << 16;

    /** From one operation up to {@code most}. Each boundary is exact, but a range narrower than a tenth of its counts may be missed. */
    public static BatchTable of(Planner planner, Operation op, int most, double tolerance) {
        Operation largest = op.withBatch(most).checked();
        SampledSweep sweep = new SampledSweep(1, count -> List.of(planner.plan(op.withBatch((int) count))));
        Table table = Folding.foldCounts(sweep.over(SampledSweep.grid(1, most, 1)), Tables.checked(tolerance));
        List<Protocol> aggregating =
                planner.protocols(largest).stream().filter(Protocol::aggregates).toList();
        Table.Range last = table.at(most);
        boolean pays = aggregating.stream().anyMatch(protocol -> protocol.id().equals(last.protocol()));
        Optional<Candidate> aggregated = planner.fastestOf(aggregating, largest);
        return new BatchTable(
                table,
                pays ? OptionalLong.of(last.fromBytes()) : OptionalLong.empty(),
                aggregated.stream()
                        .mapToLong(best -> best.schedule().fragmentBytes() / op.sizeBytes())
                        .findFirst());
    }
}
