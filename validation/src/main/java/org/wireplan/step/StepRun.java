package org.wireplan.step;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.cost.PlannedTraffic;
import org.wireplan.executor.Executor;
import org.wireplan.executor.RunOptions;
import org.wireplan.executor.Traffic;
import org.wireplan.executor.WorkloadExecution;
import org.wireplan.input.InputException;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.HardwareProfile;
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
                plan.phases().stream().map(StepRun::traffic).toList();
        return new StepRun(plan, Executor.runStep(phases, workload.ranks(), workload.ranksPerNode(), machine, options));
    }

    /** A phase's part of the step, with every repeat. */
    public double phaseNanos(int index) {
        return execution.phases().get(index).timeNanos()
                * plan.phases().get(index).phase().repeat();
    }

    /** The whole step as executed. */
    public double timeNanos() {
        double sum = 0;
        for (int i = 0; i < plan.phases().size(); i++) {
            sum += phaseNanos(i);
        }
        return sum;
    }

    /** |predicted - executed| / executed, and 0 for a step that takes no time. */
    public double error() {
        return timeNanos() == 0 ? 0 : Math.abs(plan.timeNanos() / timeNanos() - 1);
    }

    private static List<Traffic> traffic(StepPlan.PhasePlan phase) {
        List<Traffic> traffic = new ArrayList<>();
        for (StepPlan.Share share : phase.shares()) {
            PlannedTraffic each = share.carried();
            each.routes()
                    .forEach(route -> traffic.add(
                            new Traffic(each.op(), each.schedule(), route.origin(), route.target(), each.count())));
        }
        return traffic;
    }
}
