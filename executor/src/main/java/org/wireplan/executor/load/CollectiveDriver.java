package org.wireplan.executor.load;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wireplan.collective.Instruction;
import org.wireplan.collective.Pattern;
import org.wireplan.collective.RankProgram;
import org.wireplan.collective.Span;
import org.wireplan.executor.check.RankBuffers;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.memory.Capacity;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Collective;

/** Collectives or barriers in a row: each starts when the last rank has left the one before. */
final class CollectiveDriver implements Driver, Team.Owner {
    /** More would take minutes. */
    private static final long MOST_TRANSFERS = 1 << 23;

    /** Generous sizes on the Java heap, for refusing a run in time. */
    private static final double HEAP_PER_PAIR = 700;

    private static final double HEAP_PER_OPEN_TRANSFER = 1500;

    private final Transfers transfers;
    private final @Nullable RankBuffers buffers;
    private final Bench bench;
    private final Fabric fabric;
    private final String algorithm;
    private final int ranks;

    private long unstarted;
    private int ranksInside;
    private double endNanos;
    private boolean broken;

    CollectiveDriver(
            Bench bench, Fabric fabric, HardwareProfile machine, OperationStream entry, Collective flow, long seed) {
        Operation op = entry.op();
        this.bench = bench;
        this.fabric = fabric;
        this.algorithm = entry.schedule().protocol();
        this.ranks = op.conditions().ranks();

        this.unstarted = entry.count();
        this.transfers = new Transfers(bench, fabric, machine, op, flow);
        this.buffers = op.kind().isCollective() ? buffers(op, seed) : null;
    }

    private RankBuffers buffers(Operation op, long seed) {
        double count =
                transfers.patterns.stream().mapToDouble(Pattern::transfers).sum() * (double) unstarted;
        if (count > MOST_TRANSFERS) {
            throw new InputException("This " + op.kind() + " by " + algorithm + " makes about " + Math.round(count)
                    + " transfers, and a run holds at most " + MOST_TRANSFERS
                    + ". Use fewer ranks or larger segments.");
        }
        Capacity.requireOffHeap(RankBuffers.userBytes(op));
        return new RankBuffers(bench.memory, bench.findings, op, survey(), seed);
    }

    @Override
    public void start() {
        unstarted--;
        ranksInside = ranks;
        if (buffers != null) {
            buffers.fill();
        }
        IntStream.range(0, ranks).forEach(new Team(transfers, this)::enter);
    }

    @Override
    public long address(int rank, Span span) {
        return buffers == null ? 0 : buffers.address(rank, span);
    }

    /** A get's data goes the other way. */
    @Override
    public void started(int rank, Instruction.Transfer transfer) {
        if (buffers == null) {
            return;
        }
        boolean comes = transfer.kind() == OperationKind.GET;
        bench.ledger.add(
                comes ? transfer.peer() : rank,
                comes ? rank : transfer.peer(),
                transfer.near().bytes());
    }

    @Override
    public void finished(int rank) {
        endNanos = fabric.clock.now();
        if (--ranksInside == 0) {
            bench.tally.bytesMoved += buffers == null ? 0 : buffers.check();
            if (unstarted > 0) {
                fabric.clock.at(endNanos, Event.of(this::start));
            }
        }
    }

    @Override
    public void broken(String problem) {
        broken = true;
        bench.findings.report(algorithm + " was aborted: " + problem + ".");
    }

    @Override
    public Milestones finish() {
        if (ranksInside > 0 && !broken) {
            bench.findings.report("Deadlock: " + ranksInside + " ranks of " + algorithm + " wait for each other.");
        }
        return Milestones.allAt(endNanos);
    }

    /** Reads the programs for how far each reaches into its buffers, and refuses them as soon as they cannot fit. */
    private Map<Span.Buffer, long[]> survey() {
        Map<Span.Buffer, long[]> extents = RankBuffers.userExtents(transfers.op);
        int[] lastSender = new int[ranks];
        Arrays.fill(lastSender, -1);
        double[] libraryBytes = new double[ranks];
        double heap = 0;
        double offHeap = 0;
        for (int rank = 0; rank < ranks; rank++) {
            int open = 0;
            int mostOpen = 0;
            for (RankProgram program = new RankProgram(transfers.patterns, rank); program.hasNext(); ) {
                Instruction next = program.next();
                if (next instanceof Instruction.Transfer transfer) {
                    int peer = transfer.peer();
                    offHeap += reach(extents, rank, transfer.near())
                            + (peer == rank ? reach(extents, rank, transfer.far()) : 0);
                    if (lastSender[peer] != rank) {
                        lastSender[peer] = rank;
                        libraryBytes[peer] = 0;
                        heap += HEAP_PER_PAIR;
                    }
                    double more = Math.max(0, transfers.kind(rank, transfer).libraryBytes() - libraryBytes[peer]);
                    libraryBytes[peer] += more;
                    offHeap += more;
                    mostOpen = Math.max(mostOpen, ++open);
                } else if (next instanceof Instruction.Receive receive) {
                    offHeap += reach(extents, rank, receive.span());
                } else {
                    open = 0;
                }
            }
            heap += HEAP_PER_OPEN_TRANSFER * mostOpen;
            if (rank % 64 == 63 || rank + 1 == ranks) {
                Capacity.requireHeap(heap);
                Capacity.requireOffHeap(RankBuffers.userBytes(transfers.op) + offHeap);
            }
        }
        return extents;
    }

    /** Returns how much a rank's buffer grows to hold this span. */
    private double reach(Map<Span.Buffer, long[]> extents, int rank, Span span) {
        long[] ends = Objects.requireNonNull(extents.get(span.buffer()));
        long more = Math.max(0, span.end() - ends[rank]);
        ends[rank] += more;
        return (double) more;
    }
}
