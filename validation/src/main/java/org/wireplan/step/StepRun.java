package org.wireplan.step;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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

/** A planned step, run in the executor. A phase runs once and counts as often as it repeats. */
public record StepRun(StepPlan plan, WorkloadExecution execution) {
    /** Throws an {@link InputException} if the step is impossible, or does not fit in memory. */
    public static StepRun of(StepPlan plan, HardwareProfile machine, RunOptions options) {
        Workload workload = plan.workload();
        if (!plan.isPossible()) {
            throw new InputException(workload.name() + " has operations that nothing can carry, so it cannot run.");
        }
        List<List<Traffic>> phases =
                plan.phases().stream().flatMap(phase -> waves(phase).stream()).toList();
        List<Compute> computes = plan.phases().stream()
                .flatMap(phase -> IntStream.range(0, waveCount(phase))
                        .mapToObj(wave -> wave == 0 ? phase.phase().compute() : Compute.NONE))
                .toList();
        return new StepRun(
                plan, Executor.runStep(phases, computes, workload.ranks(), workload.ranksPerNode(), machine, options));
    }

    /** A phase's part of the step, with every repeat. */
    public double phaseNanos(int index) {
        int first =
                plan.phases().stream().limit(index).mapToInt(StepRun::waveCount).sum();
        StepPlan.PhasePlan phase = plan.phases().get(index);
        return execution.phases().subList(first, first + waveCount(phase)).stream()
                        .mapToDouble(WorkloadExecution.PhaseTimes::timeNanos)
                        .sum()
                * phase.phase().repeat();
    }

    /** The whole step as executed. */
    public double timeNanos() {
        double sum = 0;
        int wave = 0;
        for (StepPlan.PhasePlan phase : plan.phases()) {
            for (int i = 0; i < waveCount(phase); i++) {
                sum += execution.phases().get(wave++).timeNanos()
                        * phase.phase().repeat();
            }
        }
        return sum;
    }

    /** |predicted - executed| / executed, and 0 for a step that takes no time. */
    public double error() {
        return timeNanos() == 0 ? 0 : Math.abs(plan.timeNanos() / timeNanos() - 1);
    }

    private static int waveCount(StepPlan.PhasePlan phase) {
        return phase.shares().stream().mapToInt(StepPlan.Share::wave).max().orElse(0) + 1;
    }

    /** The executor runs each wave as a phase. */
    private static List<List<Traffic>> waves(StepPlan.PhasePlan phase) {
        List<List<Traffic>> waves = new ArrayList<>(List.of(new ArrayList<>()));
        for (StepPlan.Share share : phase.shares()) {
            if (share.wave() == waves.size()) {
                waves.add(new ArrayList<>());
            }
            PlannedTraffic each = share.carried();
            Operation op = each.op().asOneTransfer();
            each.routes()
                    .forEach(route -> waves.get(share.wave())
                            .add(new Traffic(op, each.schedule(), route.origin(), route.target(), each.count())));
        }
        return waves;
    }
}
