package org.wireplan.executor.check;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.wireplan.collective.Span;
import org.wireplan.executor.memory.Filler;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.executor.memory.Tile;
import org.wireplan.operation.Operation;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.OperationKind;
import org.wireplan.words.Words;

/** The buffers of a collective's ranks: what they hold before it, and what they must hold after it. */
public final class RankBuffers {
    /** A sum's elements repeat after this many, a prime. */
    private static final int PERIOD = 251;

    private static final int GUARD_BYTES = 16;

    private final OffHeap memory;
    private final Findings findings;
    private final Operation op;
    private final int ranks;
    private final long size;
    private final Map<Span.Buffer, long[]> addresses = new EnumMap<>(Span.Buffer.class);
    private final Map<Span.Buffer, long[]> extents;
    private final List<Tile> inputs = new ArrayList<>();
    private final long[] sums = new long[PERIOD];

    /** {@code used} has how far each rank's program reaches into each buffer. */
    public RankBuffers(OffHeap memory, Findings findings, Operation op, Map<Span.Buffer, long[]> used, long seed) {
        this.memory = memory;
        this.findings = findings;
        this.op = op;
        this.ranks = op.conditions().ranks();
        this.size = op.sizeBytes();
        this.extents = used;
        SplittableRandom random = new SplittableRandom(seed);
        used.keySet().forEach(buffer -> addresses.put(buffer, new long[ranks]));
        for (int rank = 0; rank < ranks; rank++) {
            for (Span.Buffer buffer : used.keySet()) {
                Objects.requireNonNull(addresses.get(buffer))[rank] =
                        memory.allocate(extent(rank, buffer) + GUARD_BYTES);
            }
        }
        for (int rank = 0; rank < ranks && findings.checksBytes; rank++) {
            inputs.add(
                    op.kind().sums()
                            ? operands(random)
                            : Tile.random(memory, Math.max(size, inputBytes(op, rank)), random.nextLong()));
        }
    }

    /** For each buffer and rank, the bytes that the call itself needs. */
    public static Map<Span.Buffer, long[]> userExtents(Operation op) {
        Map<Span.Buffer, long[]> extents = new EnumMap<>(Span.Buffer.class);
        for (Span.Buffer buffer : Span.Buffer.values()) {
            extents.put(
                    buffer,
                    IntStream.range(0, op.conditions().ranks())
                            .mapToLong(rank -> switch (buffer) {
                                case INPUT -> inputBytes(op, rank);
                                case OUTPUT -> outputBytes(op, rank);
                                case WORK, SCRATCH -> 0;
                            })
                            .toArray());
        }
        return extents;
    }

    /** What the user's buffers of all ranks take. */
    public static double userBytes(Operation op) {
        int root = op.conditions().root();
        int other = (root + 1) % op.conditions().ranks();
        return (double) (inputBytes(op, root) + outputBytes(op, root))
                + (op.conditions().ranks() - 1.0) * (double) (inputBytes(op, other) + outputBytes(op, other));
    }

    public long address(int rank, Span span) {
        return start(rank, span.buffer()) + span.offset();
    }

    public void fill() {
        for (int rank = 0; rank < ranks && findings.checksBytes; rank++) {
            for (Span.Buffer buffer : extents.keySet()) {
                memory.fill(start(rank, buffer), extent(rank, buffer) + GUARD_BYTES, Filler.UNTOUCHED);
            }
            inputs.get(rank).fill(0, start(rank, Span.Buffer.INPUT), inputBytes(op, rank));
            if (op.kind() == OperationKind.BCAST && rank == op.conditions().root()) {
                inputs.get(rank).fill(0, start(rank, Span.Buffer.OUTPUT), size);
            }
        }
    }

    /** Checks every rank's result, and that its input and the bytes after its buffers are as they were. Returns the results' bytes. */
    public long check() {
        Tile total = Tile.of(memory, sums, op.unitBytes());
        long bytes = 0;
        for (int rank = 0; rank < ranks; rank++) {
            bytes += outputBytes(op, rank);
            if (findings.checksBytes) {
                checkResult(rank, total);
                checkTheRest(rank);
            }
        }
        return bytes;
    }

    private void checkResult(int rank, Tile total) {
        long length = outputBytes(op, rank);
        Tile root = inputs.get(op.conditions().root());
        switch (op.kind()) {
            case BCAST -> expect(rank, 0, length, root, 0);
            case SCATTER -> expect(rank, 0, length, root, rank * size);
            case REDUCE, ALLREDUCE -> expect(rank, 0, length, total, 0);
            case REDUCE_SCATTER -> {
                long elements = size / op.unitBytes();
                expect(
                        rank,
                        0,
                        length,
                        total,
                        op.unitBytes() * (elements / ranks * rank + Math.min(rank, elements % ranks)));
            }
            default -> {
                for (int from = 0; from * size < length; from++) {
                    expect(
                            rank,
                            from * size,
                            size,
                            inputs.get(from),
                            op.kind() == OperationKind.ALLTOALL ? rank * size : 0);
                }
            }
        }
    }

    private void expect(int rank, long offset, long length, Tile contents, long position) {
        long wrong = contents.mismatch(position, start(rank, Span.Buffer.OUTPUT) + offset, length);
        if (wrong >= 0) {
            findings.report(
                    "Rank " + rank + "'s result is wrong, first at offset " + (offset + wrong - position) + ".");
        }
    }

    private void checkTheRest(int rank) {
        if (inputs.get(rank).mismatch(0, start(rank, Span.Buffer.INPUT), inputBytes(op, rank)) >= 0) {
            findings.report("Rank " + rank + "'s input was changed.");
        }
        extents.forEach((buffer, ends) -> {
            boolean isResult = buffer == Span.Buffer.OUTPUT && outputBytes(op, rank) > 0;
            long end = isResult ? outputBytes(op, rank) : ends[rank];
            if (memory.firstOtherThan(Filler.UNTOUCHED, start(rank, buffer) + end, GUARD_BYTES) >= 0) {
                findings.report("A byte after rank " + rank + "'s " + Words.of(buffer) + " buffer was changed.");
            }
        });
    }

    private long start(int rank, Span.Buffer buffer) {
        return Objects.requireNonNull(addresses.get(buffer))[rank];
    }

    private long extent(int rank, Span.Buffer buffer) {
        return Objects.requireNonNull(extents.get(buffer))[rank];
    }

    /** Floating-point operands are small whole numbers, so that their sum is the same in any order. */
    private Tile operands(SplittableRandom random) {
        Datatype type = op.elements().datatype();
        Reference reference = new Reference(type, AtomicOp.SUM);
        long[] values = new long[(int) Math.max(1, Math.min(PERIOD, size / type.bytes()))];
        for (int i = 0; i < values.length; i++) {
            int whole = 1 + random.nextInt(Math.max(1, (1 << 24) / ranks));
            values[i] = switch (type) {
                case FLOAT -> Float.floatToRawIntBits((float) whole);
                case DOUBLE -> Double.doubleToRawLongBits(whole);
                default -> reference.draw(random);
            };
            sums[i] = reference.apply(sums[i], values[i], 0);
        }
        return Tile.of(memory, values, type.bytes());
    }

    private static long inputBytes(Operation op, int rank) {
        long all = op.sizeBytes() * op.conditions().ranks();
        return switch (op.kind()) {
            case BCAST -> 0;
            case ALLTOALL -> all;
            case SCATTER -> rank == op.conditions().root() ? all : 0;
            default -> op.sizeBytes();
        };
    }

    private static long outputBytes(Operation op, int rank) {
        int ranks = op.conditions().ranks();
        long elements = op.sizeBytes() / op.unitBytes();
        boolean isRoot = rank == op.conditions().root();
        return switch (op.kind()) {
            case REDUCE -> isRoot ? op.sizeBytes() : 0;
            case GATHER -> isRoot ? op.sizeBytes() * ranks : 0;
            case ALLGATHER, ALLTOALL -> op.sizeBytes() * ranks;
            case REDUCE_SCATTER -> op.unitBytes() * (elements / ranks + (rank < elements % ranks ? 1 : 0));
            default -> op.sizeBytes();
        };
    }
}
