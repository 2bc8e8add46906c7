package org.wireplan.cli.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.Subcommand;
import org.wireplan.cli.option.FormatOption;
import org.wireplan.cli.option.OperationArguments;
import org.wireplan.cli.option.PlannerOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.option.WorkloadOption;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.explain.Question;
import org.wireplan.explain.Sensitivity;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show which value is most worth improving, and how wrong each may be.")
public final class SensitivityCommand implements Subcommand {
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
        Problems problems = new Problems();
        Supplier<ProfileDocument> machine = problems.attempt(() -> profile.load(terminal));
        if (workload.isGiven()) {
            Workload mix =
                    problems.attempt(() -> workload.get(terminal, operation)).get();
            Planner planner = choice.planner(machine.get().profile(), terminal);
            List<String> entries = StepPlan.of(planner, mix).shares().stream()
                    .map(StepPlan.Share::entry)
                    .toList();
            return answer(Question.of(planner, mix), entries, machine.get(), terminal);
        }
        Operation op = problems.attempt(operation::get).get();
        return answer(
                Question.of(choice.planner(machine.get().profile(), terminal), op), List.of(), machine.get(), terminal);
    }

    private Exit answer(Question question, List<String> entries, ProfileDocument machine, Terminal terminal) {
        Optional<Sensitivity> found = Sensitivity.of(question, machine);
        Answer answer = SensitivityAnswer.of(found, entries);
        choice.describe(answer, terminal);
        profile.describe(machine, answer);
        Evidence.predicted(machine, answer);
        format.print(answer, terminal);
        return Exit.of(found.isPresent());
    }
}
