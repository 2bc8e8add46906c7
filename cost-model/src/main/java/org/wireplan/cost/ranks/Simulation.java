package org.wireplan.cost.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.wireplan.collective.Pattern;
import org.wireplan.collective.RankProgram;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Path;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.workload.Route;

/**
 * Operations that start at once on an idle machine. Their times are those of the stage graphs; only the order in which
 * they get each CPU and wire is found here.
 */
public final class Simulation {
    private final Machine machine;
    private final Milestone goal;
    private final List<Runnable> starts = new ArrayList<>();
    private Timeline.Trail end;
    private double fragments;

    /** Ranks fill nodes {@code ranksPerNode} at a time. It is over when the last operation reaches {@code goal}. */
    public Simulation(HardwareProfile profile, int ranks, int ranksPerNode, Milestone goal) {
        this.machine = new Machine(profile, ranks, ranksPerNode);
        this.goal = goal;
        this.end = machine.timeline.trail();
    }

    static double alone(Course course, HardwareProfile profile) {
        Simulation simulation = new Simulation(profile, 2, 1, Milestone.COMPLETE);
        Lane lane = new Lane(simulation.machine, course, 0, 1);
        simulation.starts.add(simulation.new Stream(lane, lane, 1, 0)::start);
        return simulation.run().fixed();
    }

    /** About the work of running what was added. */
    public double fragments() {
        return fragments;
    }

    /** Does an operation {@code count} times along each route, with up to a queue's depth of them unfinished. */
    public void add(Operation op, Flow flow, boolean firstUse, long count, List<Route> routes) {
        if (flow instanceof Collective collective) {
            fragments += (double) count * CollectiveModel.fragments(op, collective, machine.profile);
            Courses courses = new Courses(op, collective, machine.profile);
            starts.add(() -> repeat(courses, collective.patterns(op), count));
            return;
        }
        Course first = Course.of(op, flow, machine.profile, firstUse);
        Course later = first.registers && firstUse && count > 1 ? Course.of(op, flow, machine.profile, false) : first;
        fragments += (double) count * routes.size() * first.fragments();
        double receiveNanos = op.conditions().target().lateReceiveNanos().orElse(0);
        for (Route route : routes) {
            Lane opening = new Lane(machine, first, route.origin(), route.target());
            Lane usual = later.equals(first) ? opening : new Lane(machine, later, route.origin(), route.target());
            starts.add(new Stream(opening, usual, count, receiveNanos)::start);
        }
    }

    /** Every rank computes once it has started all that was added so far. */
    public void computeAfterStarting(double nanos) {
        if (nanos > 0) {
            starts.add(() -> machine.ranksInUse()
                    .forEach(rank -> rank.cpu()
                            .runAsNewPiece(() -> rank.cpu()
                                    .spend(nanos, CostKind.TARGET_BUSY, () -> end = machine.timeline.trail()))));
        }
    }

    /** Each starts when the last rank has left the one before. */
    private void repeat(Courses courses, List<Pattern> patterns, long count) {
        new Programs(machine, courses, () -> {
                    end = machine.timeline.trail();
                    if (count > 1) {
                        machine.timeline.at(machine.timeline.now(), end, () -> repeat(courses, patterns, count - 1));
                    }
                })
                .start(IntStream.range(0, courses.op.conditions().ranks()), rank -> new RankProgram(patterns, rank));
    }

    /** The critical path. */
    public Path run() {
        starts.forEach(Runnable::run);
        machine.timeline.run();
        return end.path();
    }

    /** The operations along one route. If the first registers the buffers, the others wait for it. */
    private final class Stream implements Consumer<Milestone> {
        private final Lane opening;
        private final Lane usual;
        private final double receiveNanos;
        private long unissued;
        private int unfinished;

        Stream(Lane opening, Lane usual, long count, double receiveNanos) {
            this.opening = opening;
            this.usual = usual;
            this.unissued = count;
            this.receiveNanos = receiveNanos;
        }

        void start() {
            issue(opening);
            if (opening.equals(usual)) {
                fill();
            }
        }

        @Override
        public void accept(Milestone reached) {
            end = reached == goal ? machine.timeline.trail() : end;
            if (reached == Milestone.COMPLETE) {
                unfinished--;
                fill();
            }
        }

        private void fill() {
            while (unissued > 0 && unfinished < machine.profile.nic().queueDepth()) {
                issue(usual);
            }
        }

        private void issue(Lane lane) {
            unissued--;
            unfinished++;
            boolean posted = machine.timeline.now() >= receiveNanos;
            Flight flight = new Flight(lane, posted, this);
            if (!posted) {
                machine.timeline.at(receiveNanos, CostKind.LATE_RECEIVE, flight::postReceive);
            }
            flight.start();
        }
    }
}
