package org.wireplan.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.units.Sizes;

/**
 * Builds tables. A {@code tolerance} is a fraction: a range that gains less than that over a neighbour's protocol is
 * folded into it. From the default tolerance up, so is one that lies between two ranges of one protocol and never gains
 * 5% on it, and one under a 16th as wide as its sizes that never gains 25%. A policy's table is never folded, and neither is a pinned range. Atomics keep to
 * {@linkplain AtomicDomains one domain}.
 */
public final class Tables {
    public static final double DEFAULT_TOLERANCE = 0.01;

    /** How long the target of a robust table computes, unless the operation says. */
    public static final double ROBUST_BUSY_NANOS = 100_000;

    private Tables() {}

    /** Over every size, whatever the operation's own is. With no tolerance it agrees with the planner at every byte. */
    public static Table overSize(Planner planner, Operation op, double tolerance) {
        if (op.kind().isCollective()) {
            return CollectiveTables.overSize(planner, op, CollectiveTables.MOST_BYTES, checked(tolerance));
        }
        return overSize(planner, op, smallest(op), largest(op), tolerance);
    }

    public static Table overSize(Planner planner, Operation op, long fromBytes, long toBytes, double tolerance) {
        checkSizeIsFree(op);
        if (fromBytes > toBytes || toBytes > Operation.MAX_BYTES) {
            throw new InputException("The sizes must rise, and end by 1 TiB: not " + Sizes.format(fromBytes) + " to "
                    + Sizes.format(toBytes) + ".");
        }
        if (op.batch() > 1) {
            return sampled(planner, op, fromBytes, toBytes, tolerance);
        }
        Operation kept = AtomicDomains.keptToOne(planner, op);
        return Folding.fold(SizeSweep.forFolding(planner, kept, fromBytes, toBytes, checked(tolerance)), tolerance);
    }

    /**
     * For a batch, whose price holds at its own size alone. Each boundary is exact, but a range narrower than a tenth of
     * its sizes may be missed.
     */
    private static Table sampled(Planner planner, Operation op, long fromBytes, long toBytes, double tolerance) {
        Operation kept = AtomicDomains.keptToOne(planner, op);
        SampledSweep sweep = new SampledSweep(op.unitBytes(), size -> List.of(planner.plan(kept.withSize(size))));
        return Folding.fold(sweep.over(SampledSweep.grid(fromBytes, toBytes, op.unitBytes())), checked(tolerance));
    }

    /**
     * Over block sizes, at the operation's size. The ends that are strided vary and keep their ratio of stride to
     * block; if neither is, the origin's does, at twice its block. Each boundary is exact, but a range narrower than a
     * tenth of its sizes may be missed.
     */
    public static Table overBlock(Planner planner, Operation op, double tolerance) {
        if (op.kind().isCollective()) {
            throw new InputException("A collective's buffers are contiguous, so it has no table over block sizes.");
        }
        if (op.fixedSizeBytes().isPresent() || op.sizeBytes() < 2L * op.unitBytes()) {
            throw new InputException("A table over block sizes needs a size of at least two elements, "
                    + "and no subarray or block list, which fixes its blocks.");
        }
        boolean neither =
                op.origin().layout().strideBytes() == 0 && op.target().layout().strideBytes() == 0;
        Operation kept = AtomicDomains.keptToOne(planner, op);
        boolean atTarget = op.kind() == OperationKind.MEMSET;
        SampledSweep sweep = new SampledSweep(
                op.unitBytes(),
                block -> List.of(planner.plan(kept.withOrigin(withBlock(op.origin(), block, neither && !atTarget))
                        .withTarget(withBlock(op.target(), block, neither && atTarget)))));
        return Folding.fold(
                sweep.over(SampledSweep.grid(op.unitBytes(), op.sizeBytes(), op.unitBytes())), checked(tolerance));
    }

    /**
     * The thresholds with the least worst regret over latency and throughput, over buffers that are used once and
     * buffers that are registered, and over a target that polls and one that is busy. Each range's
     * {@code worstRegret} is over all of those.
     */
    public static Table robust(Planner planner, Operation op, double tolerance) {
        checkSizeIsFree(op);
        Planner free = planner.unbound();
        Operation asked = AtomicDomains.keptToOne(free, planner.prepared(op));
        TargetState target = asked.conditions().target();
        Operation reused = asked.withTargetState(target.busyFor(0))
                .withOrigin(op.origin().with(RegistrationState.REGISTERED))
                .withTarget(op.target().with(RegistrationState.REGISTERED))
                .withUses(1);
        List<Operation> cases = new ArrayList<>(List.of(
                reused.withGoal(Goal.LATENCY),
                reused.withGoal(Goal.THROUGHPUT),
                reused.withGoal(Goal.LATENCY).withReuse(1),
                reused.withGoal(Goal.THROUGHPUT).withReuse(1)));
        if (op.peer() != Peer.SELF) {
            cases.add(cases.get(0)
                    .withTargetState(target.busyFor(target.busyNanos() > 0 ? target.busyNanos() : ROBUST_BUSY_NANOS)));
        }
        TreeSet<Long> sizes = SampledSweep.grid(smallest(op), largest(op), op.unitBytes());
        for (Operation each : cases) {
            List<Segment> choices = new SizeSweep(free, each, protocol -> false, Contender.Care.FLOORS)
                    .over(smallest(op), largest(op), 1);
            Folding.fold(choices, 0).ranges().forEach(range -> sizes.add(range.fromBytes()));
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

    static long largest(Operation op) {
        return op.fixedSizeBytes().orElse(op.batch() > 1 ? Operation.MAX_BATCH : Operation.MAX_BYTES);
    }

    /** A kind that has one size only still has a table, of one range. */
    private static void checkSizeIsFree(Operation op) {
        if (op.kind().isCollective()) {
            throw new InputException("A collective has only the plain table over sizes, and the map.");
        }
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
