package org.wireplan.plan;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/**
 * Builds tables. A {@code tolerance} is a fraction: a range that gains less than that over a neighbour's protocol is
 * folded into it. A policy's table is never folded, and neither is a pinned range.
 */
public final class Tables {
    public static final double DEFAULT_TOLERANCE = 0.01;

    private Tables() {}

    /** Over every size, whatever the operation's own is. With no tolerance it agrees with the planner at every byte. */
    public static Table overSize(Planner planner, Operation op, double tolerance) {
        return overSize(planner, op, smallest(op), largest(op), tolerance);
    }

    public static Table overSize(Planner planner, Operation op, long fromBytes, long toBytes, double tolerance) {
        checkSizeIsFree(op);
        if (fromBytes > toBytes || toBytes > Operation.MAX_BYTES) {
            throw new InputException("The sizes must rise, and end by 1 TiB: not " + Sizes.format(fromBytes) + " to "
                    + Sizes.format(toBytes) + ".");
        }
        return Folding.fold(new SizeSweep(planner, op, checked(tolerance)).over(fromBytes, toBytes), tolerance);
    }

    /**
     * Over sizes, from a sample of them: quicker where each price is costly, as in a stream. Each boundary is exact, but
     * a range narrower than a tenth of its sizes may be missed.
     */
    public static Table sampled(Planner planner, Operation op, long fromBytes, long toBytes, double tolerance) {
        checkSizeIsFree(op);
        SampledSweep sweep = new SampledSweep(op.unitBytes(), size -> List.of(planner.plan(op.withSize(size))));
        return Folding.fold(sweep.over(SampledSweep.grid(fromBytes, toBytes, op.unitBytes())), checked(tolerance));
    }

    /**
     * Over block sizes, at the operation's size. The ends that are strided vary and keep their ratio of stride to
     * block; if neither is, the origin's does, at twice its block. Each boundary is exact, but a range narrower than a
     * tenth of its sizes may be missed.
     */
    public static Table overBlock(Planner planner, Operation op, double tolerance) {
        if (op.fixedSizeBytes().isPresent() || op.sizeBytes() < 2L * op.unitBytes()) {
            throw new InputException("A table over block sizes needs a size of at least two elements, "
                    + "and no subarray or block list, which fixes its blocks.");
        }
        boolean neither =
                op.origin().layout().strideBytes() == 0 && op.target().layout().strideBytes() == 0;
        boolean atTarget = op.kind() == OperationKind.MEMSET;
        SampledSweep sweep = new SampledSweep(
                op.unitBytes(),
                block -> List.of(planner.plan(op.withOrigin(withBlock(op.origin(), block, neither && !atTarget))
                        .withTarget(withBlock(op.target(), block, neither && atTarget)))));
        return Folding.fold(
                sweep.over(SampledSweep.grid(op.unitBytes(), op.sizeBytes(), op.unitBytes())), checked(tolerance));
    }

    /**
     * The thresholds with the least worst regret over latency and throughput, and over buffers that are used once and
     * buffers that are registered. Each range's {@code worstRegret} is over all of those.
     */
    public static Table robust(Planner planner, Operation op, double tolerance) {
        checkSizeIsFree(op);
        Planner free = planner.unbound();
        Operation reused = planner.prepared(op)
                .withOrigin(op.origin().with(RegistrationState.REGISTERED))
                .withTarget(op.target().with(RegistrationState.REGISTERED))
                .withUses(1);
        List<Operation> cases = List.of(
                reused.withGoal(Goal.LATENCY),
                reused.withGoal(Goal.THROUGHPUT),
                reused.withGoal(Goal.LATENCY).withReuse(1),
                reused.withGoal(Goal.THROUGHPUT).withReuse(1));
        TreeSet<Long> sizes = SampledSweep.grid(smallest(op), largest(op), op.unitBytes());
        for (Operation each : cases) {
            overSize(free, each, 0).ranges().forEach(range -> sizes.add(range.fromBytes()));
        }
        SampledSweep sweep = new SampledSweep(
                op.unitBytes(),
                size -> cases.stream()
                        .map(each -> free.plan(each.withSize(size)))
                        .toList());
        return Folding.fold(sweep.over(sizes), checked(tolerance));
    }

    private static End withBlock(End end, long block, boolean evenIfContiguous) {
        Layout layout = end.layout();
        if (layout.strideBytes() == 0 && !evenIfContiguous) {
            return end;
        }
        double ratio = layout.strideBytes() == 0 ? 2 : (double) layout.strideBytes() / (double) layout.blockStart(1);
        return end.with(Layout.strided(block, Math.max(block + 1, Math.round((double) block * ratio))));
    }

    private static long smallest(Operation op) {
        return op.fixedSizeBytes().orElse(op.kind() == OperationKind.SEND ? 0 : op.unitBytes());
    }

    private static long largest(Operation op) {
        return op.fixedSizeBytes().orElse(Operation.MAX_BYTES);
    }

    /** A kind that has one size only still has a table, of one range. */
    private static void checkSizeIsFree(Operation op) {
        if (Stream.of(op.origin(), op.target())
                .anyMatch(end -> end.layout().fixedSizeBytes().isPresent())) {
            throw new InputException(
                    "A subarray or a block list fixes the size, so there is no table over sizes. Use plan.");
        }
    }

    static double checked(double tolerance) {
        if (!(tolerance >= 0 && tolerance < Double.POSITIVE_INFINITY)) {
            throw new InputException("The tolerance must be 0 or more, not " + tolerance + ".");
        }
        return tolerance;
    }
}
