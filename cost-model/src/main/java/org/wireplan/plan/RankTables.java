package org.wireplan.plan;

import java.util.List;
import java.util.TreeSet;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/** Tables whose ranges count ranks in place of bytes. */
public final class RankTables {
    public static final int DEFAULT_MOST_RANKS = 1 << 16;

    private RankTables() {}

    /**
     * From the fewest ranks that make sense up to {@code mostRanks}, at the operation's size and ranks per node. Each
     * boundary is exact. Other than for a barrier, a range narrower than a tenth of its ranks may be missed.
     */
    public static Table of(Planner planner, Operation op, int mostRanks, double tolerance) {
        int fewest = op.kind() == OperationKind.BARRIER ? 2 : 1;
        int perNode = op.conditions().ranksPerNode();
        if (mostRanks < fewest) {
            throw new InputException("A table of " + op.kind() + " over ranks needs at least " + fewest + ".");
        }
        planner.check(op.withRanks(mostRanks, perNode));
        TreeSet<Long> points = SampledSweep.grid(fewest, mostRanks, 1);
        // Dissemination takes one more round just after each power of two.
        for (long power = 2; power < mostRanks; power *= 2) {
            points.add(power + 1);
        }
        SampledSweep sweep = new SampledSweep(1, ranks -> List.of(planner.plan(op.withRanks((int) ranks, perNode))));
        return Folding.foldCounts(sweep.over(points), Tables.checked(tolerance));
    }
}
