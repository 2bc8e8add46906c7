package org.wireplan.executor.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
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

/** Collectives in a row: each starts when the last rank has left the one before. */
final class CollectiveDriver implements Driver {
    /** More would take minutes. */
    private static final long MOST_TRANSFERS = 1 << 23;

    /** Generous sizes on the Java heap, for refusing a run in time. */
    private static final double HEAP_PER_PAIR = 700;

    private static final double HEAP_PER_OPEN_TRANSFER = 1500;

    final Transfers transfers;
    final RankBuffers buffers;
    private final Bench bench;
    private final Fabric fabric;
    private final String algorithm;
    private final int ranks;
    private final List<Pattern> patterns;
    private final RankRunner[] runners;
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
        this.patterns = flow.patterns(op);
        this.unstarted = entry.count();
        this.transfers = new Transfers(bench, fabric, machine, op, flow);
        double count = patterns.stream().mapToDouble(Pattern::transfers).sum() * (double) entry.count();
        if (count > MOST_TRANSFERS) {
            throw new InputException("This " + op.kind() + " by " + algorithm + " makes about " + Math.round(count)
                    + " transfers, and a run holds at most " + MOST_TRANSFERS
                    + ". Use fewer ranks or larger segments.");
        }
        Capacity.requireOffHeap(RankBuffers.userBytes(op));
        this.buffers = new RankBuffers(bench.memory, bench.findings, op, survey(), seed);
        this.runners = new RankRunner[ranks];
    }

    @Override
    public void start() {
        unstarted--;
        ranksInside = ranks;
        buffers.fill();
        Arrays.setAll(runners, rank -> new RankRunner(this, rank, fabric.port(rank), new RankProgram(patterns, rank)));
        Arrays.stream(runners).forEach(RankRunner::goOn);
    }

    RankRunner runner(int rank) {
        return runners[rank];
    }

    /** A get's data goes the other way. */
    void count(int rank, Instruction.Transfer transfer) {
        boolean comes = transfer.kind() == OperationKind.GET;
        bench.ledger.add(
                comes ? transfer.peer() : rank,
                comes ? rank : transfer.peer(),
                transfer.near().bytes());
    }

    void rankFinished() {
        endNanos = fabric.clock.now();
        if (--ranksInside == 0) {
            bench.tally.bytesMoved += buffers.check();
            if (unstarted > 0) {
                fabric.clock.at(endNanos, Event.of(this::start));
            }
        }
    }

    void broken(String problem) {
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
    private List<Map<Span.Buffer, Long>> survey() {
        List<Map<Span.Buffer, Long>> used = new ArrayList<>();
        double heap = 0;
        double offHeap = 0;
        for (int rank = 0; rank < ranks; rank++) {
            Map<Span.Buffer, Long> extents = new EnumMap<>(Span.Buffer.class);
            Consumer<Span> reach = span -> extents.merge(span.buffer(), span.end(), Math::max);
            Map<Integer, Double> libraryBytes = new HashMap<>();
            int open = 0;
            int mostOpen = 0;
            for (RankProgram program = new RankProgram(patterns, rank); program.hasNext(); ) {
                Instruction next = program.next();
                if (next instanceof Instruction.Transfer transfer) {
                    reach.accept(transfer.near());
                    reach.accept(transfer.peer() == rank ? transfer.far() : transfer.near());
                    libraryBytes.merge(
                            transfer.peer(),
                            transfers.kind(rank, transfer).program().libraryBytes(),
                            Math::max);
                    mostOpen = Math.max(mostOpen, ++open);
                } else if (next instanceof Instruction.Receive receive) {
                    reach.accept(receive.span());
                } else {
                    open = 0;
                }
            }
            used.add(extents);
            heap += HEAP_PER_PAIR * libraryBytes.size() + HEAP_PER_OPEN_TRANSFER * mostOpen;
            offHeap += extents.values().stream().mapToDouble(Long::doubleValue).sum()
                    + libraryBytes.values().stream()
                            .mapToDouble(Double::doubleValue)
                            .sum();
            if (rank % 64 == 63 || rank + 1 == ranks) {
                Capacity.requireHeap(heap);
                Capacity.requireOffHeap(offHeap);
            }
        }
        return used;
    }
}
