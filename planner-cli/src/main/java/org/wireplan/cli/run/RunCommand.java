package org.wireplan.cli.run;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.StepAnswer;
import org.wireplan.cli.command.Subcommand;
import org.wireplan.cli.option.FormatOption;
import org.wireplan.cli.option.OnOption;
import org.wireplan.cli.option.OperationArguments;
import org.wireplan.cli.option.PlannerOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.option.WorkloadOption;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.executor.RunOptions;
import org.wireplan.executor.Trace;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.step.StepRun;
import org.wireplan.validate.Tails;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Execute the chosen plan on a simulated fabric, and check the bytes.")
public final class RunCommand implements Subcommand {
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

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public Exit run(Terminal terminal) {
        if (workload.isGiven()) {
            return step(terminal);
        }
        Problems problems = new Problems();
        Supplier<Operation> op = problems.attempt(operation::get);
        Supplier<Optional<HardwareProfile>> other = problems.attempt(() -> on.load(terminal));
        Supplier<RunOptions> options = problems.attempt(flags::shownRun);
        Supplier<Consumer<Trace>> traceFile = problems.attempt(() -> flags.openTrace(terminal));
        ProfileDocument document =
                problems.attempt(() -> profile.load(terminal)).get();
        HardwareProfile machine = other.get().orElseGet(document::profile);

        Plan plan = choice.planner(document.profile(), terminal).plan(op.get());
        Optional<Execution> execution =
                plan.best().map(best -> Executor.run(plan.operation(), best.schedule(), machine, options.get()));
        int runs = flags.repeat().orElse(0);
        Optional<Tails> tails = execution
                .filter(done -> done.verified() && runs > 0)
                .map(done -> Tails.measure(plan, machine, flags.options(), runs));
        Answer answer =
                execution.map(done -> RunAnswer.of(plan, done, tails, runs)).orElseGet(() -> RunAnswer.ofNothing(plan));
        execution.ifPresent(done -> traceFile.get().accept(done.trace()));
        boolean verified = execution
                .filter(done -> RunAnswer.problems(done, tails).isEmpty())
                .isPresent();
        flags.describe(answer);
        choice.describe(answer, terminal);
        profile.describe(document, answer);
        on.describe(machine, answer);
        Evidence.simulated(answer);
        if (!flags.printsTrace() || execution.isEmpty()) {
            format.print(answer, terminal);
        } else {
            execution.get().problems().forEach(terminal::note);
        }
        return Exit.of(verified);
    }

    private Exit step(Terminal terminal) {
        Problems problems = new Problems();
        if (flags.repeat().isPresent()) {
            problems.add("--repeat compares the protocols of one operation, so it cannot go with --workload.");
        }
        Supplier<Workload> mix = problems.attempt(() -> workload.get(terminal, operation));
        Supplier<Optional<HardwareProfile>> other = problems.attempt(() -> on.load(terminal));
        Supplier<RunOptions> options = problems.attempt(flags::stepRun);
        Supplier<Consumer<Trace>> traceFile = problems.attempt(() -> flags.openTrace(terminal));
        ProfileDocument document =
                problems.attempt(() -> profile.load(terminal)).get();
        HardwareProfile machine = other.get().orElseGet(document::profile);

        StepPlan step = StepPlan.of(choice.planner(document.profile(), terminal), mix.get());
        if (!step.isPossible()) {
            format.print(StepAnswer.of(step), terminal);
            return Exit.NO;
        }
        StepRun run = StepRun.of(step, machine, options.get());
        traceFile.get().accept(run.execution().trace());
        Answer answer = StepAnswer.of(run);
        choice.describe(answer, terminal);
        flags.describe(answer);
        profile.describe(document, answer);
        on.describe(machine, answer);
        Evidence.simulated(answer);
        if (flags.printsTrace()) {
            run.execution().problems().forEach(terminal::note);
        } else {
            format.print(answer, terminal);
        }
        return Exit.of(run.execution().verified());
    }
}
