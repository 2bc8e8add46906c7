package org.wireplan.cost;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.cost.ranks.Simulation;
import org.wireplan.operation.Role;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Nic;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Milestone;
import org.wireplan.workload.Route;
import org.wireplan.workload.Workload;

/** Predicts how long operations take that start at once, on a workload's ranks and nodes. */
public final class PhaseModel {
    /**
     * The time until all are complete.
     *
     * @param busiest what works longest, such as "CPU of rank 3"; empty if nothing does
     */
    public record Estimate(double timeNanos, String busiest, double busiestNanos) {}

    /** A facility of one rank or node. A record's own hash is slow until the optimising compiler has seen it. */
    private record Place(Facility.Kind kind, boolean ofRank, int owner, int number) {
        @Override
        public int hashCode() {
            return (owner * 31 + number) * 31 + kind.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place that
                    && kind == that.kind
                    && ofRank == that.ofRank
                    && owner == that.owner
                    && number == that.number;
        }

        String describe() {
            return kind.label() + (ofRank ? " of rank " : " of node ") + owner;
        }
    }

    /** The operations along one route, about to ask for their need number {@code next}. */
    private record Job(double asks, int order, Route route, boolean inMemory, Footprint footprint, int next)
            implements Comparable<Job> {
        @Override
        public int compareTo(Job other) {
            return asks == other.asks ? order - other.order : asks < other.asks ? -1 : 1;
        }
    }

    /** When a facility is through the first bursts that have reached it, and through all their work. */
    private static final class Queue {
        private double bursts;
        private double all;
        private double busy;

        /** Work that nobody waits for, such as a last acknowledgement, may go on after the phase. */
        double busyBy(double endNanos) {
            return Math.max(0, busy - Math.max(0, all - endNanos));
        }
    }

    /** A phase of more fragments is left to the formulas. */
    private static final double MOST_SIMULATED = 60_000;

    private final Workload workload;
    private final HardwareProfile machine;
    private final Map<Place, Queue> queues = new LinkedHashMap<>();
    private final PriorityQueue<Job> jobs = new PriorityQueue<>();
    private int jobCount;
    private double endNanos;

    private PhaseModel(Workload workload, HardwareProfile machine) {
        this.workload = workload;
        this.machine = machine;
    }

    /** Each rank starts its operations, and then has no CPU for them for {@code heldNanos}. */
    public static Estimate price(
            List<PlannedTraffic> phase, double heldNanos, Workload workload, HardwareProfile machine) {
        PhaseModel model = new PhaseModel(workload, machine);
        boolean isSimulated = fragments(phase, heldNanos > 0, machine) <= MOST_SIMULATED;
        // Of a barrier or a collective the formulas take only its time, which a simulation would replace.
        phase.stream()
                .filter(each -> !isSimulated || !each.op().kind().isAmongAll())
                .forEach(model::add);
        while (!model.jobs.isEmpty()) {
            model.serve(model.jobs.remove());
        }
        if (isSimulated) {
            model.simulate(phase, heldNanos);
        } else {
            model.endNanos = isLeftToNics(phase) ? Math.max(model.endNanos, heldNanos) : model.endNanos + heldNanos;
        }
        return model.queues.entrySet().stream()
                .max(Comparator.comparingDouble(each -> each.getValue().busyBy(model.endNanos)))
                .map(each -> new Estimate(
                        model.endNanos,
                        each.getKey().describe(),
                        Math.min(model.endNanos, each.getValue().busyBy(model.endNanos))))
                .orElse(new Estimate(model.endNanos, "", 0));
    }

    /** About the work of simulating a phase. Its barriers are left to the formulas, unless the ranks compute meanwhile. */
    private static double fragments(List<PlannedTraffic> phase, boolean computes, HardwareProfile machine) {
        double fragments = 0;
        for (PlannedTraffic each : phase) {
            if (computes || each.op().kind() != OperationKind.BARRIER) {
                fragments += (double) each.count()
                        * each.routes().size()
                        * Simulation.fragments(each.op(), each.schedule().flow(), machine);
            }
        }
        return fragments;
    }

    /** Whether the operations, once posted, end without any CPU. */
    private static boolean isLeftToNics(List<PlannedTraffic> phase) {
        return phase.stream()
                .flatMap(each -> each.schedule().flow().steps().stream())
                .allMatch(step ->
                        step.who() == Role.ORIGIN && !step.isMessage() && !(step.action() instanceof Action.Copy));
    }

    /** Operations that come back to a CPU hold each other up in ways that only their order shows. */
    private void simulate(List<PlannedTraffic> phase, double heldNanos) {
        Simulation simulation = new Simulation(machine, workload.ranks(), workload.ranksPerNode(), Milestone.COMPLETE);
        endNanos = 0;
        for (PlannedTraffic each : phase) {
            if (each.op().kind() == OperationKind.BARRIER && heldNanos == 0) {
                endNanos = Math.max(
                        endNanos,
                        Footprint.of(each, workload.ranks(), workload.ranksPerNode(), machine)
                                .leastNanos());
            } else {
                simulation.add(each.op(), each.schedule().flow(), true, each.count(), each.routes());
            }
        }
        simulation.computeAfterStarting(heldNanos);
        endNanos = Math.max(Math.max(endNanos, heldNanos), simulation.run().fixed());
    }

    private void add(PlannedTraffic traffic) {
        Footprint footprint = Footprint.of(traffic, workload.ranks(), workload.ranksPerNode(), machine);
        endNanos = Math.max(endNanos, footprint.leastNanos());
        if (!footprint.needs().isEmpty()) {
            boolean inMemory = Sharing.usesSharedMemory(traffic.op(), machine);
            double asks = footprint.needs().get(0).start();

            for (Route route : traffic.routes()) {
                jobs.add(new Job(asks, jobCount++, route, inMemory, footprint, 0));
            }
        }
    }

    /** A job waits for the first bursts of those before it. The rest of their work only makes the facility end later. */
    private void serve(Job job) {
        Footprint.Need need = job.footprint().needs().get(job.next());
        Queue queue = queues.computeIfAbsent(place(job, need.facility()), place -> new Queue());
        double start = Math.max(job.asks(), queue.bursts);
        queue.bursts = start + need.burst();
        queue.all = Math.max(queue.all, start) + need.busy();
        queue.busy += need.busy();
        endNanos = Math.max(endNanos, queue.all + need.rest());
        int next = job.next() + 1;
        if (next < job.footprint().needs().size()) {
            double asks = job.footprint().needs().get(next).start() + (start - need.start());
            Job further = new Job(asks, job.order(), job.route(), job.inMemory(), job.footprint(), next);
            jobs.add(further);
        }
    }

    private Place place(Job job, Facility facility) {
        Facility.Kind kind = facility.kind();
        int rank = facility.role() == Role.ORIGIN
                ? job.route().origin()
                : job.route().target();
        if (kind.belongsToARank() || job.inMemory()) {
            return new Place(kind, true, rank, 0);
        }
        Nic.Contexts contexts = machine.nic().contexts();
        int number = kind == Facility.Kind.CONTEXT && contexts != null
                ? rank % workload.ranksPerNode() % contexts.count()
                : facility.rail();
        return new Place(kind, false, workload.nodeOf(rank), number);
    }
}
