package org.wireplan.validate;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/**
 * Which operations a validation tries: each kind under many circumstances, at a few odd sizes and on both sides of each
 * crossover.
 *
 * @param maxBytes the largest contiguous payload. Other shapes take longer to execute, so a layout or an accumulate
 *     ends at one block or element for each 512 B of it, and a stream at a 16th of what one operation would
 */
public record Sweep(Set<OperationKind> kinds, Set<Goal> goals, long maxBytes) {
    public static final Sweep STANDARD =
            new Sweep(Set.copyOf(OperationKind.POINT_TO_POINT), EnumSet.allOf(Goal.class), 4 << 20);

    private static final int STREAM_DIVISOR = 16;
    private static final int BYTES_PER_PIECE = 512;
    /** The top of the range is the dearest part, and is left to crossovers and to the plainest situation. */
    private static final int ODD_DIVISOR = 8;
    /** Below this a payload is cheap to execute, whatever its shape. */
    private static final long SMALL_BYTES = 4096;

    /** Primes, so that they fit no block, packet or fragment evenly. Each situation takes one from each row. */
    private static final long[][] ODD_SIZES = {
        {1, 7, 13, 61, 101}, {251, 997, 2053, 4099}, {9001, 20_011, 65_537}, {131_101, 300_007}
    };

    public Sweep {
        kinds = Set.copyOf(kinds);
        goals = Set.copyOf(goals);
    }

    List<Operation> situations() {
        List<Operation> situations = new ArrayList<>();
        for (OperationKind kind : OperationKind.values()) {
            if (kinds.contains(kind)) {
                situations.addAll(kind.isCollective() ? CollectiveSweep.of(kind, maxBytes) : Situations.of(kind));
            }
        }
        situations.removeIf(op -> !goals.contains(op.goal()));
        return situations;
    }

    /** A situation at each of its sizes; {@code turn} varies the odd ones from one situation to the next. */
    List<Operation> sized(Operation op, int turn, Planner planner) {
        OptionalLong fixed = op.kind().isCollective() ? OptionalLong.of(op.sizeBytes()) : op.fixedSizeBytes();
        if (fixed.isPresent()) {
            return fixed.getAsLong() <= maxBytes ? List.of(op.withSize(fixed.getAsLong())) : List.of();
        }
        int unit = op.unitBytes();
        long largest = Math.max(unit, largest(op) / op.batch()) / unit * unit;
        largest = op.batch() > 1 ? Math.min(largest, SMALL_BYTES) : Math.min(largest, maxBytes);
        TreeSet<Long> sizes = new TreeSet<>();
        for (long[] row : ODD_SIZES) {
            long odd = row[turn % row.length];
            if (odd <= Math.max(SMALL_BYTES, largest / ODD_DIVISOR)) {
                sizes.add(Math.max(1, odd / unit) * unit);
            }
        }
        if (op.equals(Operation.of(op.kind(), 0))) {
            sizes.addAll(List.of(0L, largest / 4 / unit * unit, largest - unit));
        }
        sizes.addAll(Crossovers.upTo(largest, planner, op));
        return sizes.subSet(0L, true, largest, true).stream().map(op::withSize).toList();
    }

    private long largest(Operation op) {
        long pieces = maxBytes / BYTES_PER_PIECE + 1;
        long largest = op.kind().reduces() ? Math.min(maxBytes, pieces * op.unitBytes()) : maxBytes;
        for (Layout layout : List.of(op.origin().layout(), op.target().layout())) {
            largest = Math.min(largest, layout.blockStart(pieces));
        }
        largest /= op.goal() == Goal.THROUGHPUT ? STREAM_DIVISOR : 1;
        return Math.max(largest, Math.min(maxBytes, SMALL_BYTES));
    }
}
