package org.wireplan.executor.load;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.wireplan.executor.check.AtomicDomains;
import org.wireplan.executor.check.Inspector;
import org.wireplan.executor.check.Inspectors;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.fabric.Placement;
import org.wireplan.executor.fabric.Port;
import org.wireplan.executor.interpreter.Connection;
import org.wireplan.executor.interpreter.Program;
import org.wireplan.executor.memory.Capacity;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.BySize;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Schedule;

/** Entries that start at once on an idle fabric, and run until nothing is left to do. */
public final class PhaseRun {
    /** A generous size on the Java heap, for refusing a run in time. */
    private static final double HEAP_PER_OPERATION = 3 << 10;

    /**
     * How its entries run.
     *
     * @param depth the most operations that an entry keeps unfinished
     * @param sameWords whether all entries, which are then alike, reduce into the same elements
     */
    public record Rules(Placement placement, int depth, boolean firstUse, boolean sameWords) {}

    private final Bench bench;
    private final HardwareProfile machine;
    private final Rules rules;
    private final Fabric fabric;
    private final Inspectors inspectors;
    private final AtomicDomains domains;
    private final List<Driver> drivers = new ArrayList<>();
    private final List<Issuer> issuers = new ArrayList<>();
    private final IdentityHashMap<Schedule, IdentityHashMap<Operation, Program>> programs = new IdentityHashMap<>(2);
    private boolean hasFirstUse;
    private double computedNanos;

    public PhaseRun(Bench bench, HardwareProfile machine, List<OperationStream> entries, Rules rules) {
        this.bench = bench;
        this.machine = machine;
        this.rules = rules;
        bench.memory.clear();
        reserve(entries.stream()
                .filter(entry -> !entry.schedule().flow().isAmongAll())
                .toList());
        fabric = bench.newFabric(machine, rules.placement);
        inspectors = new Inspectors(bench.memory, bench.findings, rules.sameWords);
        domains = new AtomicDomains(bench.findings);
        prepareTargets(entries);
        entries.forEach(entry -> drivers.add(driver(entry)));
        prepareRuns();
    }

    /**
     * Origins take turns, so their runs are made in turns too. They then lie in memory in the order of their use, which
     * the processor can fetch ahead once there are too many for its cache.
     */
    private void prepareRuns() {
        List<Issuer> needy = new ArrayList<>(issuers);
        for (int number = 0; !needy.isEmpty(); number++) {
            int next = number;
            needy.removeIf(issuer -> !issuer.prepare(next));
        }
    }

    /** Every origin of an operation on one target, {@code count} times each; or a barrier. */
    public static PhaseRun of(
            Bench bench,
            HardwareProfile machine,
            Operation op,
            Schedule schedule,
            long count,
            int depth,
            boolean firstUse) {
        int ranks = op.conditions().ranks();
        Fabric.requireRoomFor(ranks, machine);
        List<OperationStream> entries = new ArrayList<>();
        boolean barrier = schedule.flow().isAmongAll();
        for (int origin = 0; origin < (barrier ? 1 : ranks); origin++) {
            entries.add(new OperationStream(op, schedule, origin, op.peer() == Peer.SELF ? origin : ranks, count));
        }
        Placement placement = new Placement(ranks, op.conditions().ranksPerNode());
        return new PhaseRun(bench, machine, entries, new Rules(placement, depth, firstUse, true));
    }

    private void reserve(List<OperationStream> entries) {
        double offHeap = 0;
        double operations = 0;
        for (OperationStream entry : entries) {
            Operation op = entry.op();
            offHeap += (double) Inspectors.bytesNeeded(op.origin().layout(), op.sizeBytes());
            if (!(rules.sameWords && op.kind().reduces() && operations > 0)) {
                offHeap += (double) Inspectors.bytesNeeded(op.target().layout(), op.sizeBytes());
            }
            offHeap += op.kind().fetches() ? (double) op.sizeBytes() * Math.min(entry.count(), rules.depth) : 0;
            operations += (double) Math.min(entry.count(), rules.depth);
        }
        // The user's buffers first: counting the fragments of a run that is far too large would take long.
        Capacity.requireOffHeap(offHeap);
        Capacity.requireHeap(HEAP_PER_OPERATION * operations);
        for (OperationStream entry : entries) {
            offHeap += program(entry).libraryBytes();
        }
        bench.memory.reserve((long) offHeap);
    }

    private Program program(OperationStream entry) {
        return programs.computeIfAbsent(entry.schedule(), schedule -> new IdentityHashMap<>(2))
                .computeIfAbsent(
                        entry.op(),
                        op -> new Program(
                                new Costs(machine, op, entry.schedule()),
                                entry.schedule().flowFor(op.goal()),
                                bench.memory,
                                bench.tally,
                                bench.findings.checksBytes));
    }

    private void prepareTargets(List<OperationStream> entries) {
        Map<Integer, Double> busyNanos = new TreeMap<>();
        for (OperationStream entry : entries) {
            Operation op = entry.op();
            TargetState state = op.conditions().target();
            boolean barrier = op.kind() == OperationKind.BARRIER;
            int target = barrier ? op.conditions().ranks() - 1 : entry.target();
            BySize wakeup = machine.host().progressWakeup();
            if (state.progressThread() && wakeup != null) {
                fabric.port(target).wakeAfter(barrier ? wakeup.at(op.sizeBytes()) : 0);
            } else if (state.progressThread()) {
                bench.findings.report(
                        "The target is to have a progress thread, but the machine has no host.progress_thread.");
            } else if (state.busyNanos() > 0 && (barrier || rules.sameWords)) {
                // In a workload a target is an origin too, and keeps only the entry's own messages waiting.

                busyNanos.merge(target, state.busyNanos(), Math::max);
            }
        }
        busyNanos.forEach((rank, nanos) -> fabric.port(rank).compute(nanos));
    }

    private Driver driver(OperationStream entry) {
        if (entry.schedule().flow() instanceof Collective collective) {
            return new CollectiveDriver(bench, fabric, machine, entry, collective, 31 * bench.seed + drivers.size());
        }

        Program program = program(entry);
        hasFirstUse |= program.hasFirstUse();
        domains.start(program.costs, entry.target());
        Connection route = new Connection(program, fabric.port(entry.origin()), fabric.port(entry.target()));
        Inspector inspector = inspectors.next(entry.op(), 31 * bench.seed + drivers.size());
        Issuer issuer = new Issuer(bench, fabric, route, inspector, entry.count(), rules);
        issuers.add(issuer);
        return issuer;
    }

    /** The milestones of each entry. */
    public List<Milestones> run() {
        return runComputing(0);
    }

    /** When the last rank had computed. */
    public double computedNanos() {
        return computedNanos;
    }

    /** The same, where each rank computes for a while once it has started its operations. */
    public List<Milestones> runComputing(double nanos) {
        drivers.forEach(Driver::start);
        for (int rank = 0; nanos > 0 && rank < rules.placement.ranks(); rank++) {
            Port port = fabric.port(rank);
            port.runAsNewPiece(Event.of(() -> {
                port.compute(nanos);
                computedNanos = Math.max(computedNanos, port.callEndsNanos());
            }));
        }
        fabric.clock.run();
        return drivers.stream().map(Driver::finish).toList();
    }

    /** The milestones of the last entry to reach each. */
    public Milestones runToLast() {
        return run().stream().reduce(Milestones.allAt(0), Milestones::latest);
    }

    /**
     * Runs endless entries, and returns what one more operation of each adds. It measures over this many depths, after
     * a warm-up half as long.
     */
    public double runStreams(long depthsMeasured) {
        Meter meter = new Meter(issuers, fabric.clock, rules.depth, depthsMeasured);
        issuers.forEach(issuer -> issuer.meter = meter);
        run();
        return meter.meanNanos() * issuers.size();
    }

    /** Whether a later use of the buffers would differ from the first. */
    public boolean hasFirstUse() {
        return hasFirstUse;
    }

    /** The time of its last event so far. */
    public double nowNanos() {
        return fabric.clock.now();
    }

    /** How long the busiest piece of hardware has worked. */
    public double busiestNanos() {
        return fabric.busiestNanos();
    }
}
