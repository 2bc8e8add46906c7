package org.wireplan.explain;

import java.util.List;
import java.util.Optional;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.workload.Workload;

/** Something that takes time on a machine, such as an operation or a workload. Several threads may ask at once. */
@FunctionalInterface
public interface Question {
    /** Empty if the machine cannot do it. */
    Optional<Outcome> on(HardwareProfile machine);

    /** One operation, chosen as this planner would choose on each machine. */
    static Question of(Planner planner, Operation op) {
        return new Remembered(machine ->
                planner.with(machine).best(op).map(best -> new Outcome(best.timeNanos(), List.of(best.protocol()))));
    }

    /** One step of a workload. Its protocols are in the order of {@link StepPlan#shares}. */
    static Question of(Planner planner, Workload workload) {
        return new Remembered(machine -> Optional.of(StepPlan.of(planner.with(machine), workload))
                .filter(StepPlan::isPossible)
                .map(step -> new Outcome(
                        step.timeNanos(),
                        step.shares().stream()
                                .map(share -> share.carried().schedule().protocol())
                                .toList())));
    }
}
