package org.wireplan.cost;

import java.util.List;
import java.util.stream.IntStream;
import org.wireplan.cost.ranks.Simulation;
import org.wireplan.cost.ranks.Symmetry;
import org.wireplan.operation.Role;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Milestone;
import org.wireplan.workload.Route;
import org.wireplan.workload.Workload;

/** Predicts how long operations take that start at once, on a workload's ranks and nodes. */
public record PhaseModel(Workload workload, HardwareProfile machine) {
    /**
     * The time until all are complete.
     *
     * @param busiest what works longest, such as "CPU of rank 3"; empty if nothing does
     */
    public record Estimate(double timeNanos, String busiest, double busiestNanos) {}

    /** A phase of more fragments is left to the formulas. */
    private static final double MOST_SIMULATED = 60_000;

    /** So many are simulated without counting their fragments, of which each has a few hundred at most. */
    private static final int FEW_OPERATIONS = 64;

    /** A phase that takes as long, with one node for all those that are in the same situation. */
    public List<PlannedTraffic> distinct(List<PlannedTraffic> phase) {
        if (phase.stream().anyMatch(each -> each.op().kind().isAmongAll())) {
            return phase;
        }
        List<List<Route>> routes = Symmetry.distinct(
                phase.stream().map(PlannedTraffic::routes).toList(), workload.ranks(), workload.ranksPerNode());
        return IntStream.range(0, phase.size())
                .mapToObj(i -> phase.get(i).along(routes.get(i)))
                .toList();
    }

    /** Each rank starts its operations, and then has no CPU for them for {@code heldNanos}. */
    public double timeNanos(List<PlannedTraffic> phase, double heldNanos) {
        if (isSimulated(phase, heldNanos)) {
            return simulatedNanos(phase, heldNanos);
        }
        double nanos = new PhaseFormulas(phase, workload, machine).endNanos();
        return isLeftToNics(phase) ? Math.max(nanos, heldNanos) : nanos + heldNanos;
    }

    /** What works longest in a phase that takes this long. Barriers and collectives do not count. */
    public Estimate estimate(List<PlannedTraffic> phase, double nanos) {
        return new PhaseFormulas(
                        phase.stream()
                                .filter(each -> !each.op().kind().isAmongAll())
                                .toList(),
                        workload,
                        machine)
                .estimate(nanos);
    }

    /** Its barriers are left to the formulas, unless the ranks compute meanwhile. */
    private boolean isSimulated(List<PlannedTraffic> phase, double heldNanos) {
        boolean isFew = phase.stream()
                        .mapToDouble(each -> each.op().kind().isAmongAll()
                                ? MOST_SIMULATED
                                : (double) each.count() * each.routes().size())
                        .sum()
                <= FEW_OPERATIONS;
        if (isFew) {
            return true;
        }
        double fragments = 0;
        for (PlannedTraffic each : phase) {
            if (fragments <= MOST_SIMULATED && (heldNanos > 0 || each.op().kind() != OperationKind.BARRIER)) {
                fragments += (double) each.count()
                        * each.routes().size()
                        * Simulation.fragments(each.op(), each.schedule().flow(), machine);
            }
        }
        return fragments <= MOST_SIMULATED;
    }

    /** Whether the operations, once posted, end without any CPU. */
    private static boolean isLeftToNics(List<PlannedTraffic> phase) {
        return phase.stream()
                .flatMap(each -> each.schedule().flow().steps().stream())
                .allMatch(step ->
                        step.who() == Role.ORIGIN && !step.isMessage() && !(step.action() instanceof Action.Copy));
    }

    /** Operations that come back to a CPU hold each other up in ways that only their order shows. */
    private double simulatedNanos(List<PlannedTraffic> phase, double heldNanos) {
        Simulation simulation = new Simulation(machine, workload.ranks(), workload.ranksPerNode(), Milestone.COMPLETE);
        double nanos = heldNanos;
        for (PlannedTraffic each : phase) {
            if (each.op().kind() == OperationKind.BARRIER && heldNanos == 0) {
                nanos = Math.max(nanos, new PhaseFormulas(List.of(each), workload, machine).endNanos());
            } else {
                simulation.add(each.op(), each.schedule().flow(), true, each.count(), each.routes());
            }
        }
        simulation.computeAfterStarting(heldNanos);
        return Math.max(nanos, simulation.run().fixed());
    }
}
