package org.wireplan.cli.plan;

import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.StepAnswer;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.QueryOptions;
import org.wireplan.cli.option.QueryOptions.Query;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.StepPlan;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Pick the best protocol for an operation, and say why.")
public final class PlanCommand extends AnsweringCommand {
    @Mixin
    private QueryOptions options = new QueryOptions();

    @Override
    public Exit run(Terminal terminal) {
        return options.ask(new Problems(), terminal, one -> one(one, terminal), step -> step(step, terminal));
    }

    private Exit one(Query<Operation> query, Terminal terminal) {
        Plan plan = query.planner().plan(query.subject());
        return print(
                query,
                PlanAnswer.of(plan, query.planner(), options.choice()::names),
                plan.best().isPresent(),
                terminal);
    }

    private Exit step(Query<Workload> query, Terminal terminal) {
        StepPlan step = StepPlan.of(query.planner(), query.subject());
        return print(query, StepAnswer.of(step), step.isPossible(), terminal);
    }

    private Exit print(Query<?> query, Answer answer, boolean possible, Terminal terminal) {
        options.describe(query, answer, terminal);
        Evidence.predicted(query.document(), answer);
        terminal.print(answer, format);
        return Exit.of(possible);
    }
}
