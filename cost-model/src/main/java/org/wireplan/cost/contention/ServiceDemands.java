package org.wireplan.cost.contention;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.latency.Backlog;
import org.wireplan.cost.latency.Pass;
import org.wireplan.cost.latency.StageObserver;
import org.wireplan.cost.latency.Timing;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;

/** Notes where an operation goes and for how long. */
public final class ServiceDemands implements StageObserver {
    private record Turn(Facility facility, int number) {}

    /** The stages of one graph that make up a turn: one, or those of one piece of a CPU's work. */
    private record Stages(int first, int last, Path busy) {}

    private final Durations time;

    private final List<ServiceDemand> all = new ArrayList<>();

    private final Map<Turn, ServiceDemand> open = new LinkedHashMap<>();
    private final IdentityHashMap<StageGraph, Map<Turn, Stages>> turnsByGraph = new IdentityHashMap<>();
    private Path begin = Path.ZERO;
    private @Nullable Backlog backlog;
    private int window;

    public ServiceDemands(Durations time) {
        this.time = time;
    }

    /** Earliest first. */
    public List<ServiceDemand> all() {
        return all;
    }

    /** Those that start no sooner than this. */
    public List<ServiceDemand> from(double nanos) {
        Path moment = Path.of(CostKind.QUEUEING, nanos);
        return nanos == 0
                ? all
                : all.stream()
                        .filter(demand -> isBy(moment, demand.start(), time.range()))
                        .toList();
    }

    @Override
    public void open(Flow flow, Path begin, @Nullable Backlog backlog) {
        this.begin = begin;
        this.backlog = backlog;
        this.window = flow instanceof Pipeline pipeline
                ? Math.min(pipeline.window(), time.machine().nic().queueDepth())
                : 1;
    }

    @Override
    public void add(StageGraph graph, Line times) {
        if (times.isZero()) {
            return;
        }
        Map<Turn, Stages> turns = turnsByGraph.computeIfAbsent(graph, this::turns);
        if (!open.keySet().containsAll(turns.keySet())) {
            Pass alone = Pass.through(graph, begin, backlog, time.range());
            turns.forEach((turn, stages) -> {
                Path start = alone.start(stages.first());
                open.putIfAbsent(
                        turn,
                        new ServiceDemand(
                                turn.facility(), start, start, Path.ZERO, stages.busy(), stages.busy(), window, start));
            });
        }
        turns.forEach((turn, stages) -> open.computeIfPresent(
                turn,
                (same, v) -> new ServiceDemand(
                        v.facility(),
                        v.start(),
                        v.end(),
                        v.busy().plus(stages.busy(), times),
                        v.first(),
                        stages.busy(),
                        window,
                        v.finished())));
    }

    @Override
    public void close(Flow item, Timing last) {
        Map<Turn, Stages> turns = turnsByGraph.computeIfAbsent(last.graph(), this::turns);
        Path finished = last.end(last.graph().finished);
        open.forEach((turn, v) -> {
            Stages stages = turns.get(turn);
            Path end = stages == null ? finished : last.end(stages.last());
            if (turn.facility().kind() == Facility.Kind.NIC && stages != null) {
                // A descriptor goes on at once, but keeps the next out for the gap.
                end = end.plus(stages.busy());
            }
            insert(new ServiceDemand(v.facility(), v.start(), end, v.busy(), v.first(), v.last(), window, finished));
        });
        open.clear();
        turnsByGraph.clear();
    }

    private void insert(ServiceDemand demand) {
        int at = all.size();
        while (at > 0 && !isBy(all.get(at - 1).start(), demand.start(), time.range())) {
            at--;
        }
        all.add(at, demand);
    }

    /** Whether a moment is no later than another, rounding aside. */
    static boolean isBy(Path moment, Path deadline, ValidRange range) {
        Line lenient = deadline.line().times(1 + 1e-9).plus(1e-6);
        return range.max(lenient, moment.line()).equals(lenient);
    }

    private Map<Turn, Stages> turns(StageGraph graph) {
        Map<Turn, Stages> turns = new LinkedHashMap<>();
        Map<Facility, Integer> counts = new HashMap<>();
        for (int i = 0; i < graph.size(); i++) {
            Stage stage = graph.get(i);
            for (Facility facility : Facility.of(stage, time.machine().link().rails())) {
                int number = counts.getOrDefault(facility, 0);
                Stages before = turns.get(new Turn(facility, number));
                if (before != null && stage.kind() == Stage.Kind.CONTINUING && stage.after() == before.last()) {
                    Path busy = before.busy().plus(stage.occupancy());
                    turns.put(new Turn(facility, number), new Stages(before.first(), i, busy));
                } else {
                    counts.put(facility, number + 1);
                    Path busy = stage.occupancy();
                    turns.put(new Turn(facility, number + 1), new Stages(i, i, busy));
                }
            }
        }
        return turns;
    }
}
