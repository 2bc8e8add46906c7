package org.wireplan.cost.ranks;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.latency.Backlog;
import org.wireplan.cost.latency.CriticalPath;
import org.wireplan.cost.latency.StageObserver;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Until;

/** One operation's way through its schedule, at one size: lone steps and pipelines, one after the other. */
final class Course {
    /** A longer pipeline has this many fragments, each standing for several, so that work does not grow with size. */
    private static final int MOST_FRAGMENTS = 128;

    /**
     * @param fragments the first visit of each
     * @param window 0 for a lone step
     */
    record Leg(List<Visit> fragments, int window, Role starter) {}

    /** A leg as the critical path reports it. */
    private static final class Draft {
        final List<StageGraph> graphs = new ArrayList<>(2);
        final List<Double> counts = new ArrayList<>(2);
        int window;
        double total;

        /** The later legs that start at a moment of this one. */
        final Map<Integer, Until> starts = new LinkedHashMap<>();
    }

    final List<Leg> legs = new ArrayList<>();
    final boolean inMemory;
    final boolean drivenByCpu;
    final double lockNanos;

    /** The target takes no message before this time. */
    final double busyNanos;

    final boolean registers;
    private final Map<Milestone, Integer> marks = new EnumMap<>(Milestone.class);
    private int fragments;

    private Course(Operation op, HardwareProfile machine, boolean registers) {
        TargetState target = op.conditions().target();
        Nic.Contexts contexts = machine.towards(op.peer()).nic().contexts();
        this.inMemory = Sharing.usesSharedMemory(op, machine);
        this.drivenByCpu = machine.towards(op.peer()).nic().drivenByCpu();
        this.lockNanos = contexts == null ? 0 : contexts.lock().at(op.sizeBytes());
        this.busyNanos = target.progressThread() ? 0 : target.busyNanos();
        this.registers = registers;
    }

    static Course of(Operation asked, Flow flow, HardwareProfile machine, boolean firstUse) {
        Operation op = asked.asOneTransfer().withRanks(1, 1);
        long size = op.sizeBytes();
        Durations time = new Durations(op, machine.towards(op.peer()), new ValidRange(size));
        List<Draft> drafts = new ArrayList<>();
        CriticalPath.Use use = firstUse ? CriticalPath.Use.FIRST_IN_A_STREAM : CriticalPath.Use.IN_A_STREAM;
        CriticalPath path = new CriticalPath(flow, time, use, Milestone.COMPLETE, drafting(drafts, size));
        Course course = new Course(op, machine, path.registers()).through(drafts, time, 1);
        if (drafts.stream().allMatch(draft -> draft.total <= MOST_FRAGMENTS)) {
            return course;
        }
        // Larger fragments take longer to fill the pipeline, so they are trimmed to the time that it takes alone.
        Operation idle = op.withTargetState(op.conditions().target().busyFor(0));
        double coarse = Simulation.alone(new Course(idle, machine, false).through(drafts, time, 1), machine);
        return new Course(op, machine, path.registers())
                .through(drafts, time, coarse == 0 ? 1 : path.reached().at(size) / coarse);
    }

    /** How many fragments mark a milestone. */
    int marks(Milestone milestone) {
        return marks.getOrDefault(milestone, 0);
    }

    int fragments() {
        return fragments;
    }

    private static StageObserver drafting(List<Draft> drafts, long size) {
        return new StageObserver() {
            private Until awaited = Until.COMPLETED;

            /** What waits for a post does not wait for what the other rank makes of it. */
            @Override
            public void open(Flow item, Path begin, @Nullable Backlog backlog) {
                int before = drafts.size() - 1;
                while (before > 0
                        && awaited == Until.POSTED
                        && drafts.get(before).graphs.get(0).starter != item.starter()) {
                    before--;
                }
                if (before >= 0) {
                    drafts.get(before).starts.put(drafts.size(), awaited);
                }
                drafts.add(new Draft());
                last().window = item instanceof Pipeline pipeline ? pipeline.window() : 0;
            }

            @Override
            public void add(StageGraph graph, Line times) {
                last().graphs.add(graph);
                last().counts.add(times.at(size));
                last().total += times.at(size);
            }

            @Override
            public void waitFor(Until moment) {
                awaited = moment;
            }

            private Draft last() {
                return drafts.get(drafts.size() - 1);
            }
        };
    }

    private Course through(List<Draft> drafts, Durations time, double trim) {
        drafts.forEach(draft -> legs.add(leg(draft, time, trim)));
        return this;
    }

    private Leg leg(Draft draft, Durations time, double trim) {
        int count = (int) Math.max(1, Math.min(MOST_FRAGMENTS, Math.round(draft.total)));
        double each = draft.total / count;
        double scale = draft.total > MOST_FRAGMENTS ? each * trim : each;
        Map<StageGraph, Visit> firsts = new HashMap<>();
        List<Visit> fragmentsOfLeg = new ArrayList<>(count);
        double passed = draft.counts.get(0);
        for (int i = 0, kind = 0; i < count; i++) {
            while (passed < (i + 0.5) * each && kind + 1 < draft.counts.size()) {
                passed += draft.counts.get(++kind);
            }
            StageGraph graph = draft.graphs.get(kind);
            fragmentsOfLeg.add(firsts.computeIfAbsent(graph, first -> visits(first, draft, time, scale)));

            for (Milestone milestone : Milestone.values()) {
                marks.merge(milestone, graph.stageAt(milestone) == Stage.START ? 0 : 1, Integer::sum);
            }
        }
        fragments += count;
        return new Leg(fragmentsOfLeg, draft.window, draft.graphs.get(0).starter);
    }

    private static Visit visits(StageGraph graph, Draft draft, Durations time, double scale) {
        List<Visit> visits = Visit.of(graph, time.machine().link(), time.op().sizeBytes(), scale);
        visits.get(graph.finished).leavesWindow = draft.window > 0;
        draft.starts.forEach(
                (leg, moment) -> visits.get(graph.stageAt(moment)).startsLegs.add(leg));
        return visits.get(0);
    }
}
