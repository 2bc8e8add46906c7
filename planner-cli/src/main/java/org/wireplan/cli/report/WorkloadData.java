package org.wireplan.cli.report;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.wireplan.cli.command.StepAnswer;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.Question;
import org.wireplan.explain.Sensitivity;
import org.wireplan.explain.Standing;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.workload.Workload;

/** One step of a workload on each machine: the ranking, its causes, and where each machine's time goes. */
final class WorkloadData {
    private WorkloadData() {}

    /** As in {@code compare}, a library makes the choices if there is one, and pins apply on none of several machines. */
    static Fields of(Workload workload, Question question, List<ProfileDocument> given, Optional<Planner> library) {
        List<ProfileDocument> machines = given.size() == 1
                ? given
                : given.stream()
                        .map(machine -> machine.withThresholds(List.of()))
                        .toList();
        Planner planner = library.orElse(Planner.on(machines.get(0).profile()))
                .with(machines.get(0).profile());
        IdentityHashMap<ProfileDocument, StepPlan> steps = new IdentityHashMap<>();
        Function<ProfileDocument, StepPlan> step =
                machine -> steps.computeIfAbsent(machine, each -> StepPlan.of(planner.with(each.profile()), workload));

        return new Fields()
                .put("name", workload.name())
                .put("description", workload.description())
                .put(
                        "ranking",
                        Table.of(Standing.rank(question, machines))
                                .data("machine", Standing::machine)
                                .data("time", Standing::timeNanos)
                                .data("tooClose", Standing::tooCloseToCall))
                .put(
                        "gaps",
                        machines.stream()
                                .skip(1)
                                .map(rival -> RivalData.gap(question, machines.get(0), rival))
                                .toList())
                .put(
                        "steps",
                        Table.of(machines)
                                .data("shares", step.andThen(WorkloadData::shares))
                                .data("compute", step.andThen(StepPlan::computeNanos))
                                .data("notes", step.andThen(StepAnswer::remarks))
                                .data(
                                        "free",
                                        machine ->
                                                library.map(each -> StepPlan.of(Planner.on(machine.profile()), workload)
                                                        .timeNanos()))
                                .data(
                                        "sensitivity",
                                        machine -> Sensitivity.brief(question, machine)
                                                .map(StopData::sensitivity)));
    }

    private static Table<StepPlan.Share> shares(StepPlan step) {
        return Table.of(step.shares())
                .data("entry", StepPlan.Share::entry)
                .data("protocol", share -> share.carried().schedule().protocol())
                .data("family", share -> share.carried().schedule().family())
                .data("time", StepPlan.Share::timeNanos);
    }
}
