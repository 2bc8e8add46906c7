package org.wireplan.collective;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/** What Open MPI's {@code coll/tuned} chooses for a commutative operation, from 4.1.5 to 5.0.11. */
public final class FixedDecision {
    /** An algorithm, and the ranks and the sizes from which it is taken. */
    public record Rule(int fromRanks, long fromBytes, Algorithm algorithm) {}

    private FixedDecision() {}

    /** It has no segments and a fan-out of 0, so its chain is a pipeline. */
    public static Variant choose(Operation op) {
        return new Variant(rule(op).algorithm(), 0, 0, 4, 0);
    }

    public static Rule rule(Operation op) {
        return rules(op.kind(), op.conditions().ranks()).stream()
                .filter(rule -> rule.fromBytes() <= op.sizeBytes())
                .reduce((first, last) -> last)
                .orElseThrow();
    }

    /** Those for this many ranks, by rising size. */
    public static List<Rule> rules(OperationKind kind, int ranks) {
        int[] row = Stream.of(table(kind))
                .filter(each -> each[0] <= Math.max(2, ranks))
                .reduce((first, last) -> last)
                .orElseThrow();
        return IntStream.iterate(1, i -> i < row.length, i -> i + 2)
                .mapToObj(i -> new Rule(row[0], row[i], Algorithms.openMpi(kind).get(row[i + 1] - 1)))
                .toList();
    }

    /** A row has its least ranks, and then pairs of a least size and an algorithm's number. */
    private static int[][] table(OperationKind kind) {
        return switch (kind) {
            case BCAST ->
                new int[][] {
                    {2, 0, 3, 32, 5, 256, 3, 512, 7, 1024, 1, 32768, 5, 131072, 2, 262144, 1, 524288, 6, 1048576, 5},
                    {4, 0, 5, 64, 6, 128, 5, 2048, 6, 8192, 1, 1048576, 2},
                    {8, 0, 7, 8, 5, 64, 7, 4096, 5, 16384, 6, 32768, 1},
                    {16, 0, 7, 4096, 6, 1048576, 8},
                    {32, 0, 6, 2048, 7},
                    {64, 0, 7},
                    {128, 0, 6, 2, 5, 16384, 1, 32768, 5, 65536, 7},
                    {256, 0, 7, 16384, 4, 32768, 7},
                    {1024, 0, 7, 524288, 8},
                    {2048, 0, 7, 262144, 8},
                    {4096, 0, 7, 8192, 5, 16384, 7, 262144, 8}
                };
            case REDUCE ->
                new int[][] {
                    {2, 0, 7, 8, 4, 16, 3, 32, 1, 262144, 3, 524288, 2, 1048576, 3},
                    {4, 0, 4, 4096, 2, 65536, 5, 262144, 1, 524288, 5, 1048576, 1},
                    {8, 0, 4, 8192, 5},
                    {16, 0, 4, 4096, 5},
                    {32, 0, 5},
                    {256, 0, 5, 8192, 6, 16384, 5},
                    {512, 0, 5},
                    {2048, 0, 5, 512, 6, 1024, 5, 8192, 6, 16384, 5},
                    {4096, 0, 5, 16, 6, 32, 5, 1024, 6, 2048, 5, 8192, 6, 16384, 5}
                };
            case ALLREDUCE ->
                new int[][] {
                    {2, 0, 4, 8, 3, 4096, 4, 8192, 3, 16384, 4, 65536, 5, 262144, 6},
                    {4, 0, 4, 16, 3, 8192, 6},
                    {8, 0, 3, 8192, 6},
                    {16, 0, 5, 64, 3, 4096, 6},
                    {32, 0, 5, 128, 6},
                    {64, 0, 3, 262144, 6},
                    {128, 0, 2, 131072, 3, 262144, 6},
                    {256, 0, 2, 4096, 6},
                    {512, 0, 2, 2048, 3, 16384, 6},
                    {2048, 0, 2, 2048, 5, 4096, 3, 16384, 6},
                    {4096, 0, 2, 2048, 5, 16384, 3, 32768, 6}
                };
            case ALLGATHER ->
                new int[][] {
                    {2, 0, 6},
                    {3, 0, 3},
                    {32, 0, 3, 1024, 5, 65536, 4},
                    {64, 0, 3, 512, 5, 65536, 4},
                    {128, 0, 3, 512, 5, 131072, 4, 524288, 5, 1048576, 4},
                    {256, 0, 3, 32, 2, 128, 3, 1024, 5, 131072, 4, 524288, 5, 1048576, 4},
                    {512, 0, 3, 64, 2, 256, 3, 2048, 5},
                    {1024, 0, 3, 4, 2, 8, 3, 16, 2, 32, 3, 256, 2, 512, 3, 4096, 5},
                    {2048, 0, 2, 32, 3, 128, 2, 512, 3, 4096, 5},
                    {4096, 0, 3, 2, 2, 8, 3, 16, 2, 512, 3, 4096, 5}
                };
            case ALLTOALL ->
                new int[][] {
                    {2, 0, 2, 2, 5, 4, 2, 16, 5, 64, 2, 256, 5, 4096, 2, 32768, 4, 262144, 5, 1048576, 2},
                    {3, 0, 4, 8192, 1, 16384, 4, 65536, 1, 524288, 2, 1048576, 1},
                    {8, 0, 4, 262144, 1},
                    {16, 0, 4, 4, 3, 512, 4, 8192, 1, 32768, 4, 262144, 1, 524288, 4},
                    {32, 0, 3, 512, 1, 524288, 4},
                    {64, 0, 3, 1024, 1, 2048, 4, 4096, 1, 262144, 2},
                    {128, 0, 3, 1024, 4, 2048, 1, 262144, 2},
                    {256, 0, 3, 1024, 4, 8192, 1, 32768, 2},
                    {512, 0, 3, 512, 4, 8192, 1, 16384, 4, 131072, 1, 262144, 2},
                    {1024, 0, 3, 512, 4, 1024, 1, 2048, 4, 16384, 1, 262144, 4},
                    {2048, 0, 3, 1024, 4, 4096, 1, 8192, 4, 131072, 1},
                    {4096, 0, 3, 2048, 4, 8192, 1, 16384, 4, 32768, 1, 65536, 4}
                };
            case REDUCE_SCATTER ->
                new int[][] {
                    {2, 0, 3, 65536, 4, 131072, 3},
                    {4, 0, 1, 8, 2, 262144, 3},
                    {8, 0, 2, 262144, 3},
                    {32, 0, 1, 64, 2, 2048, 4, 524288, 3},
                    {64, 0, 1, 256, 2, 512, 4, 2048, 2, 4096, 4},
                    {128, 0, 1, 256, 2, 512, 4},
                    {256, 0, 1, 256, 2, 1024, 4},
                    {512, 0, 1, 512, 2, 2048, 4, 8192, 2, 16384, 4},
                    {1024, 0, 1, 512, 2, 4096, 4, 16384, 2, 32768, 4},
                    {2048, 0, 1, 512, 2, 4096, 4},
                    {4096, 0, 1, 1024, 2, 8192, 4}
                };
            case GATHER ->
                new int[][] {
                    {2, 0, 3, 2, 1, 4, 2, 32768, 1, 65536, 2, 131072, 3},
                    {4, 0, 2, 1024, 1, 8192, 2, 32768, 1, 262144, 3},
                    {8, 0, 2},
                    {256, 0, 2, 2048, 1, 8192, 2},
                    {512, 0, 2}
                };
            case SCATTER ->
                new int[][] {
                    {2, 0, 3, 2, 1, 131072, 3, 262144, 1},
                    {4, 0, 2, 2048, 1, 4096, 2, 8192, 1, 32768, 3, 1048576, 1},
                    {8, 0, 2, 16384, 3, 1048576, 1},
                    {16, 0, 2, 16384, 1, 32768, 3},
                    {32, 0, 2, 512, 3, 8192, 2, 16384, 3},
                    {64, 0, 2, 512, 3}
                };
            default -> throw new IllegalArgumentException(kind + " is no collective");
        };
    }
}
