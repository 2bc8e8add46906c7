package org.wireplan.step;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.wireplan.cost.PlannedTraffic;
import org.wireplan.executor.Executor;
import org.wireplan.executor.RunOptions;
import org.wireplan.executor.Traffic;
import org.wireplan.executor.WorkloadExecution;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.workload.Compute;
import org.wireplan.workload.Workload;

/**
 * A planned step, run in the executor. A phase runs once and counts as often as it repeats.
 *
 * @param phases one for each of the plan's
 */
public record StepRun(StepPlan plan, WorkloadExecution execution, List<Timed> phases) {
    /**
     * A phase's part of the step, with every repeat.
     *
     * @param sampling above 1 if the phase was long, and only one operation in so many was run
     */
    public record Timed(double timeNanos, double sampling) {}

    public StepRun {
        phases = List.copyOf(phases);
    }

    /** Throws an {@link InputException} if the step is impossible, too long, or does not fit in memory. */
    public static StepRun of(StepPlan plan, HardwareProfile machine, RunOptions options) {
        Workload workload = plan.workload();
        if (!plan.isPossible()) {
            throw new InputException(workload.name() + " has operations that nothing can carry, so it cannot run.");
        }
        List<Double> samplings = plan.phases().stream().map(Sample::factor).toList();
        List<List<Traffic>> waves = new ArrayList<>();
        List<Compute> computes = new ArrayList<>();
        List<Integer> starts = new ArrayList<>(List.of(0));
        for (int i = 0; i < samplings.size(); i++) {
            Compute compute = plan.phases().get(i).phase().compute();
            List<List<Traffic>> own = waves(plan.phases().get(i), samplings.get(i));
            waves.addAll(own);
            computes.add(new Compute(compute.nanos() / samplings.get(i), compute.overlap()));
            computes.addAll(Collections.nCopies(own.size() - 1, Compute.NONE));
            starts.add(waves.size());
        }
        WorkloadExecution execution =
                Executor.runStep(waves, computes, workload.ranks(), workload.ranksPerNode(), machine, options);
        List<Timed> phases = new ArrayList<>();
        for (int i = 0; i < samplings.size(); i++) {
            double nanos = execution.phases().subList(starts.get(i), starts.get(i + 1)).stream()
                    .mapToDouble(WorkloadExecution.PhaseTimes::timeNanos)
                    .sum();
            phases.add(new Timed(
                    nanos * samplings.get(i) * plan.phases().get(i).phase().repeat(), samplings.get(i)));
        }
        return new StepRun(plan, execution, phases);
    }

    /** A phase's part of the step, with every repeat. */
    public double phaseNanos(int index) {
        return phases.get(index).timeNanos();
    }

    /** The whole step as executed. */
    public double timeNanos() {
        return phases.stream().mapToDouble(Timed::timeNanos).sum();
    }

    /** |predicted - executed| / executed, and 0 for a step that takes no time. */
    public double error() {
        return timeNanos() == 0 ? 0 : Math.abs(plan.timeNanos() / timeNanos() - 1);
    }

    /** The executor runs each wave as a phase. */
    private static List<List<Traffic>> waves(StepPlan.PhasePlan phase, double sampling) {
        List<List<Traffic>> waves = new ArrayList<>(List.of(new ArrayList<>()));
        for (StepPlan.Share share : phase.shares()) {
            if (share.wave() == waves.size()) {
                waves.add(new ArrayList<>());
            }
            PlannedTraffic each = share.carried();
            Operation op = each.op().asOneTransfer();
            long count = Math.round((double) each.count() / sampling);
            each.routes()
                    .forEach(route -> waves.get(share.wave())
                            .add(new Traffic(op, each.schedule(), route.origin(), route.target(), count)));
        }
        return waves;
    }
}
