package org.wireplan.cli.plan;

import java.util.List;
import java.util.Optional;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.Timings;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.QueryOptions;
import org.wireplan.cli.option.QueryOptions.Query;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.explain.Question;
import org.wireplan.explain.Sensitivity;
import org.wireplan.operation.Operation;
import org.wireplan.plan.StepPlan;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Show which value is most worth improving, and how wrong each may be.")
public final class SensitivityCommand extends AnsweringCommand {
    @Mixin
    private QueryOptions options = new QueryOptions();

    @Override
    public Exit run(Terminal terminal) {
        return options.ask(
                new Problems(),
                terminal,
                one -> answer(one, Question.of(one.planner(), one.subject()), List.of(), terminal),
                step -> answer(step, Question.of(step.planner(), step.subject()), entries(step), terminal));
    }

    private static List<String> entries(Query<Workload> step) {
        return StepPlan.of(step.planner(), step.subject()).shares().stream()
                .map(StepPlan.Share::entry)
                .toList();
    }

    private Exit answer(Query<?> query, Question question, List<String> entries, Terminal terminal) {
        Optional<Sensitivity> found = Sensitivity.of(question, query.document());
        Answer answer = SensitivityAnswer.of(found, entries);
        if (query.subject() instanceof Workload workload) {
            workload.notes().forEach(answer::note);
        } else if (query.subject() instanceof Operation op) {
            Timings.describe(List.of(op), answer);
        }
        options.describe(query, answer, terminal);
        Evidence.predicted(query.document(), answer);
        terminal.print(answer, format);
        return Exit.of(found.isPresent());
    }
}
