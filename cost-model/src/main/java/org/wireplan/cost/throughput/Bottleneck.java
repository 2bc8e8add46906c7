package org.wireplan.cost.throughput;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Resources;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.latency.Backlog;
import org.wireplan.cost.latency.Pass;
import org.wireplan.cost.latency.StageObserver;
import org.wireplan.cost.latency.Timing;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Until;

/** What one operation takes from everything that others must share with it. */
public final class Bottleneck implements StageObserver {
    /**
     * The time between operations in a long stream.
     *
     * @param bound that of whatever they have least of
     * @param simulation the bound with the queueing added, where a formula cannot find that
     */
    public record Period(Path bound, Optional<Supplier<Path>> simulation) {
        public Path refined() {
            return simulation.map(Supplier::get).orElse(bound);
        }
    }

    private final ValidRange range;
    private final int queueDepth;

    private final QueueingLoss queueing;
    private final Path[] busy;
    private final Path[] slotTime = {Path.ZERO, Path.ZERO};

    /** The time for which the open pipeline's fragments hold their places in its window. */
    private Path windowTime = Path.ZERO;

    /** The largest such time of a closed pipeline, over the size of its window. */
    private Path windowBound = Path.ZERO;

    /** A lone step keeps its slot while it waits behind the steps before it. */
    private Function<StageGraph, Pass> timing;

    public Bottleneck(Durations time) {
        range = time.range();
        timing = graph -> Pass.alone(graph, range);
        queueDepth = time.machine().nic().queueDepth();

        queueing = new QueueingLoss(time);
        busy = new Path[time.resources()];
        Arrays.fill(busy, Path.ZERO);
    }

    @Override
    public void waitFor(Until moment) {
        queueing.waitFor(moment);
    }

    @Override
    public void open(Flow item, Path begin, @Nullable Backlog backlog) {

        timing = item instanceof Pipeline
                ? graph -> Pass.alone(graph, range)
                : graph -> Pass.through(graph, begin, backlog, range);
    }

    @Override
    public void add(StageGraph graph, Line times) {
        queueing.add(graph, times);
        for (int i = 0; i < graph.size(); i++) {
            Stage stage = graph.get(i);
            if (stage.resource() != Resources.NONE && stage.kind() != Stage.Kind.TRAILING) {
                busy[stage.resource()] = busy[stage.resource()].plus(stage.occupancy(), times);
            }
        }
        Pass alone = timing.apply(graph);
        windowTime = windowTime.plus(alone.end(graph.finished), times);
        for (StageGraph.Slot slot : graph.slots) {
            int rank = Resources.cpu(slot.who());
            Path held = alone.end(slot.freed()).since(alone.start(slot.taken()), range.sizeBytes());
            slotTime[rank] = slotTime[rank].plus(held, times);
        }
    }

    @Override
    public void close(Flow item, Timing last) {
        int window = item instanceof Pipeline pipeline ? pipeline.window() : 0;
        windowBound = window == 0 ? windowBound : range.later(windowBound, windowTime.times(1.0 / window));
        windowTime = Path.ZERO;
        queueing.endLeg(window);
    }

    public Path slotTime(Role role) {
        return slotTime[Resources.cpu(role)];
    }

    public Period period(Path latency) {
        Path period = Path.ZERO;
        for (Path time : busy) {
            period = range.later(period, time);
        }
        Path held = Path.ZERO;
        for (Path time : new Path[] {latency, slotTime[0], slotTime[1]}) {
            held = range.later(held, time.times(1.0 / queueDepth));
        }
        Path bound = range.later(period, range.later(held, windowBound));
        return new Period(bound, queueing.simulation(bound, latency, held.line(), windowBound.line()));
    }
}
