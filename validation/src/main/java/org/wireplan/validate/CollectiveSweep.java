package org.wireplan.validate;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** The calls of a collective that a validation tries: 2 to 256 ranks, alone on their nodes and together. */
final class CollectiveSweep {
    /** Ranks, and how many of them share a node. */
    private static final int[][] PLACEMENTS = {
        {2, 1}, {3, 1}, {5, 2}, {8, 1}, {8, 8}, {13, 1}, {16, 4}, {31, 1}, {48, 8}, {100, 1}, {256, 1}, {256, 16}
    };

    /** In elements. Primes, so that no cut is even. */
    private static final long[] COUNTS = {1, 61, 2053, 20_011, 131_101};

    /** Of all ranks' buffers of one kind, so that a case takes a second or so and fits in memory. */
    private static final double MOST_BYTES = 16 << 20;

    private CollectiveSweep() {}

    /** GPU memory is tried on two placements. */
    static List<Operation> of(OperationKind kind, long maxBytes) {
        List<Operation> operations = new ArrayList<>();
        for (int[] placement : PLACEMENTS) {
            int ranks = placement[0];
            Operation shape = Operation.of(kind, 0)
                    .withRanks(ranks, placement[1])
                    .withRoot(kind.hasRoot() && ranks % 2 == 1 ? ranks / 2 : 0);
            double most = Math.min((double) maxBytes, MOST_BYTES / ranks / shape.blocksInAVector());
            for (long count : COUNTS) {
                Operation op = shape.withSize(count * shape.unitBytes());
                if (op.sizeBytes() <= most) {
                    operations.addAll(
                            ranks == 5 || ranks == 13
                                    ? List.of(op, op.withMemory(Memory.GPU, Memory.GPU))
                                    : List.of(op));
                }
            }
        }
        return operations;
    }
}
