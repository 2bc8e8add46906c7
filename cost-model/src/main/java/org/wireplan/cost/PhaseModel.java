package org.wireplan.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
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
        OptionalDouble simulated = simulatedNanos(phase, heldNanos);
        if (simulated.isPresent()) {
            return simulated.getAsDouble();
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

    /** Whether the operations, once posted, end without any CPU. */
    private static boolean isLeftToNics(List<PlannedTraffic> phase) {
        return phase.stream()
                .flatMap(each -> each.schedule().flow().steps().stream())
                .allMatch(step ->
                        step.who() == Role.ORIGIN && !step.isMessage() && !(step.action() instanceof Action.Copy));
    }

    /**
     * Operations that come back to a CPU hold each other up in ways that only their order shows. Barriers are left to the
     * formulas, unless the ranks compute meanwhile. Empty for a phase of too many fragments.
     */
    private OptionalDouble simulatedNanos(List<PlannedTraffic> phase, double heldNanos) {
        if (phase.stream()
                        .filter(each -> !each.op().kind().isAmongAll())
                        .mapToLong(each -> each.routes().size())
                        .sum()
                > MOST_SIMULATED) {
            return OptionalDouble.empty();
        }
        Simulation simulation = new Simulation(machine, workload.ranks(), workload.ranksPerNode(), Milestone.COMPLETE);
        List<PlannedTraffic> barriers = new ArrayList<>();
        for (PlannedTraffic each : phase) {
            if (each.op().kind() == OperationKind.BARRIER && heldNanos == 0) {
                barriers.add(each);
            } else {
                simulation.add(each.op(), each.schedule().flow(), true, each.count(), each.routes());
            }
            if (simulation.fragments() > MOST_SIMULATED) {
                return OptionalDouble.empty();
            }
        }
        simulation.computeAfterStarting(heldNanos);
        double nanos = Math.max(heldNanos, new PhaseFormulas(barriers, workload, machine).endNanos());
        return OptionalDouble.of(Math.max(nanos, simulation.run().fixed()));
    }
}
