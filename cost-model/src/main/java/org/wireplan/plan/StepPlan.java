package org.wireplan.plan;

import java.util.List;
import org.wireplan.cost.PhaseModel;
import org.wireplan.cost.PlannedTraffic;
import org.wireplan.input.InputException;
import org.wireplan.operation.Window;
import org.wireplan.workload.Phase;
import org.wireplan.workload.Workload;

/**
 * The answer for one step of a workload.
 *
 * @param phases empty if anything is impossible
 * @param windows those that are kept to one atomicity domain; none where the machine has only one
 * @param impossible the plans, with their reasons, of the operations that nothing can carry
 * @param notes what had to be assumed
 */
public record StepPlan(
        Workload workload,
        List<PhasePlan> phases,
        List<WindowPlan> windows,
        List<Plan> impossible,
        List<String> notes) {
    /** {@code estimate} is for one run of the phase. */
    public record PhasePlan(Phase phase, PhaseModel.Estimate estimate, List<Share> shares) {
        public PhasePlan {
            shares = List.copyOf(shares);
        }

        /** Its part of a step, with every repeat. */
        public double timeNanos() {
            return estimate.timeNanos() * phase.repeat();
        }

        /** The part of that in which the ranks compute. */
        public double computeNanos() {
            return phase.compute().nanos() * phase.repeat();
        }
    }

    /**
     * An entry, or those of its routes that have the same kind of peer.
     *
     * @param aloneNanos one run of the phase with nothing else in it
     * @param timeNanos its part of a step: what the phase takes beyond its compute is divided in proportion to the times alone
     * @param wave 0, and one more after each wait for a switch of atomicity domain
     */
    public record Share(String entry, PlannedTraffic carried, double aloneNanos, double timeNanos, int wave) {}

    /** A window, with the domain that applies all its atomics, and the names of the entries that have any. */
    public record WindowPlan(Window window, List<String> entries) {
        public WindowPlan {
            entries = List.copyOf(entries);
        }
    }

    public StepPlan {
        phases = List.copyOf(phases);
        windows = List.copyOf(windows);
        impossible = List.copyOf(impossible);
        notes = List.copyOf(notes);
    }

    /**
     * Each entry takes the planner's choice for latency or that for throughput, whichever makes its phase shorter.
     *
     * @throws InputException for an operation with reuse, or with the goal local or delivery: a step has neither
     */
    public static StepPlan of(Planner planner, Workload workload) {
        return new WorkloadPlanner(planner, workload).plan();
    }

    /** Those of every phase, in order. */
    public List<Share> shares() {
        return phases.stream().flatMap(phase -> phase.shares().stream()).toList();
    }

    /** The part of a step in which the ranks compute. */
    public double computeNanos() {
        return phases.stream().mapToDouble(PhasePlan::computeNanos).sum();
    }

    public boolean isPossible() {
        return impossible.isEmpty();
    }

    /** Infinite if the step is impossible. */
    public double timeNanos() {
        return isPossible() ? phases.stream().mapToDouble(PhasePlan::timeNanos).sum() : Double.POSITIVE_INFINITY;
    }
}
