package org.wireplan.executor;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.fabric.Placement;
import org.wireplan.executor.load.Bench;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Schedule;

/**
 * Simulated ranks to which a program issues non-blocking operations. One thread plays all the ranks. Calls take no
 * simulated time: it passes, for every rank at once, while the program waits or tests.
 *
 * <pre>{@code
 * try (Cluster cluster = Cluster.of(machine, 2, 1, choose, RunOptions.DEFAULT)) {
 *     Buffer source = cluster.rank(0).allocate(4096);
 *     Buffer window = cluster.rank(1).allocate(4096);
 *     cluster.rank(0).start(Access.put(source, window)).await();
 * }
 * }</pre>
 */
public final class Cluster implements AutoCloseable {
    final Bench bench;
    final Fabric fabric;
    final Routes routes;
    final Progress progress;
    final Barriers barriers;

    private final Run run;
    private final int size;
    private final Map<Integer, Rank> ranks = new HashMap<>();
    private boolean closed;

    private Cluster(
            HardwareProfile machine, Placement placement, Function<Operation, Schedule> choose, RunOptions options) {
        size = placement.ranks();
        run = new Run(options);
        bench = run.bench;
        fabric = bench.newFabric(machine, placement);
        routes = new Routes(machine, placement, bench, fabric, choose);
        progress = new Progress(fabric.clock);
        barriers = new Barriers(this, placement);
    }

    /**
     * Ranks that fill nodes {@code ranksPerNode} at a time. The executor cannot plan, so {@code choose} gives the
     * schedule for each different operation, once.
     */
    public static Cluster of(
            HardwareProfile machine,
            int ranks,
            int ranksPerNode,
            Function<Operation, Schedule> choose,
            RunOptions options) {
        Placement placement = new Placement(ranks, ranksPerNode);
        Fabric.requireRoomFor(ranks, machine);
        return new Cluster(machine, placement, choose, options);
    }

    public Rank rank(int number) {
        return ranks.computeIfAbsent(Objects.checkIndex(number, size), n -> new Rank(this, n));
    }

    public double nowNanos() {
        return fabric.clock.now();
    }

    /** Lets this much simulated time pass. */
    public void advance(double nanos) {
        checkOpen();
        progress.advance(nanos);
    }

    /** The counts so far. An operation's payload counts as moved once it is all delivered. */
    public Counts counts() {
        return run.counts();
    }

    /** What has happened so far, if the options ask for a trace. */
    public Trace trace() {
        return run.trace();
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("the cluster is closed");
        }
    }

    /** Gives the off-heap memory back. No buffer may be used afterwards. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            progress.close();
            run.close();
        }
    }
}
