package org.wireplan.cli.plan;

import java.util.function.Supplier;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.StepAnswer;
import org.wireplan.cli.command.Subcommand;
import org.wireplan.cli.option.FormatOption;
import org.wireplan.cli.option.OperationArguments;
import org.wireplan.cli.option.PlannerOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.option.WorkloadOption;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Pick the best protocol for an operation, and say why.")
public final class PlanCommand implements Subcommand {
    @Mixin
    private ProfileOptions profile = new ProfileOptions();

    @Mixin
    private OperationArguments operation = new OperationArguments();

    @Mixin
    private PlannerOptions choice = new PlannerOptions();

    @Mixin
    private WorkloadOption workload = new WorkloadOption();

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public Exit run(Terminal terminal) {
        if (workload.isGiven()) {
            return step(terminal);
        }
        Problems problems = new Problems();
        Supplier<Operation> op = problems.attempt(operation::get);
        ProfileDocument document =
                problems.attempt(() -> profile.load(terminal)).get();
        Planner planner = choice.planner(document.profile(), terminal);

        Plan plan = planner.plan(op.get());
        Answer answer = PlanAnswer.of(plan, planner, choice::names);
        choice.describe(answer, terminal);
        profile.describe(document, answer);
        Evidence.predicted(document, answer);
        format.print(answer, terminal);
        return Exit.of(plan.best().isPresent());
    }

    private Exit step(Terminal terminal) {
        Problems problems = new Problems();
        Supplier<Workload> mix = problems.attempt(() -> workload.get(terminal, operation));
        ProfileDocument document =
                problems.attempt(() -> profile.load(terminal)).get();

        StepPlan step = StepPlan.of(choice.planner(document.profile(), terminal), mix.get());
        Answer answer = StepAnswer.of(step);
        choice.describe(answer, terminal);
        profile.describe(document, answer);
        Evidence.predicted(document, answer);
        format.print(answer, terminal);
        return Exit.of(step.isPossible());
    }
}
