package org.wireplan.cli.run;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.StepAnswer;
import org.wireplan.cli.option.OnOption;
import org.wireplan.cli.option.OperationArguments;
import org.wireplan.cli.option.PlannerOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.option.QueryOptions;
import org.wireplan.cli.option.QueryOptions.Query;
import org.wireplan.cli.option.WorkloadOption;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.executor.RunOptions;
import org.wireplan.executor.Trace;
import org.wireplan.executor.WorkloadExecution;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.step.StepRun;
import org.wireplan.validate.Tails;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Run the chosen protocol in the simulator, and check the bytes.")
public final class RunCommand extends AnsweringCommand {
    @Mixin
    private ProfileOptions profile = new ProfileOptions();

    @Mixin
    private OnOption on = new OnOption();

    @Mixin
    private OperationArguments operation = new OperationArguments();

    @Mixin
    private PlannerOptions choice = new PlannerOptions();

    @Mixin
    private RunFlags flags = new RunFlags();

    @Mixin
    private WorkloadOption workload = new WorkloadOption();

    /** Where a plan is executed, and what becomes of its trace. */
    private record Bench(
            Optional<HardwareProfile> other, RunOptions options, Consumer<Trace> traceFile, Terminal terminal) {
        HardwareProfile machine(Query<?> query) {
            return other.orElseGet(query.document()::profile);
        }
    }

    @Override
    public Exit run(Terminal terminal) {
        Problems problems = new Problems();
        if (workload.isGiven() && flags.repeat().isPresent()) {
            problems.add("--repeat compares the protocols of one operation, so it cannot go with --workload.");
        }
        Supplier<Optional<HardwareProfile>> other = problems.attempt(() -> on.load(profile.parts(), terminal));
        Supplier<RunOptions> options = problems.attempt(workload.isGiven() ? flags::stepRun : flags::shownRun);
        Supplier<Consumer<Trace>> traceFile = problems.attempt(() -> flags.openTrace(terminal));
        Supplier<Bench> bench = () -> new Bench(other.get(), options.get(), traceFile.get(), terminal);
        return new QueryOptions(profile, operation, choice, workload)
                .ask(problems, terminal, one -> one(one, bench.get()), step -> step(step, bench.get()));
    }

    private Exit one(Query<Operation> query, Bench bench) {
        Plan plan = query.planner().plan(query.subject());
        if (plan.best().isEmpty()) {
            bench.terminal.print(described(RunAnswer.ofNothing(plan), query, bench), format);
            return Exit.NO;
        }
        Execution done =
                Executor.run(plan.operation(), plan.best().get().schedule(), bench.machine(query), bench.options);
        int runs = flags.repeat().orElse(0);
        Optional<Tails> tails = done.verified() && runs > 0
                ? Optional.of(Tails.measure(plan, bench.machine(query), flags.options(), runs))
                : Optional.empty();
        print(described(RunAnswer.of(plan, done, tails, runs), query, bench), done.trace(), done.problems(), bench);
        return Exit.of(RunAnswer.problems(done, tails).isEmpty());
    }

    private Exit step(Query<Workload> query, Bench bench) {
        StepPlan step = StepPlan.of(query.planner(), query.subject());
        if (!step.isPossible()) {
            bench.terminal.print(StepAnswer.of(step), format);
            return Exit.NO;
        }
        StepRun run = StepRun.of(step, bench.machine(query), bench.options);
        WorkloadExecution done = run.execution();
        print(described(StepAnswer.of(run), query, bench), done.trace(), done.problems(), bench);
        return Exit.of(done.verified());
    }

    private Answer described(Answer answer, Query<?> query, Bench bench) {
        flags.describe(answer);
        choice.describe(answer, bench.terminal);
        profile.describe(query.document(), answer);
        on.describe(bench.machine(query), answer);
        Evidence.simulated(answer);
        return answer;
    }

    private void print(Answer answer, Trace trace, List<String> problems, Bench bench) {
        bench.traceFile.accept(trace);
        if (flags.printsTrace()) {
            problems.forEach(bench.terminal::note);
        } else {
            bench.terminal.print(answer, format);
        }
    }
}
