package org.wireplan.cli.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.option.OperationOptions;
import org.wireplan.cli.option.PlannerOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.WorkloadOption;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.explain.Question;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Comparison;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.OperationKind;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show where one machine beats another, by how much, and why.")
public final class CompareCommand extends AnsweringCommand {
    private static final List<OperationKind> KINDS = List.of(OperationKind.PUT, OperationKind.GET, OperationKind.SEND);
    private static final List<Long> SIZES = List.of(8L, 512L, 4L << 10, 64L << 10, 1L << 20, 16L << 20);

    @Mixin
    private Sides machines = new Sides();

    @Option(names = "--op", paramLabel = "OP", split = ",", description = "The operations. Default: put,get,send.")
    private List<OperationKind> kinds = new ArrayList<>();

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            split = ",",
            converter = Converters.Size.class,
            description = "The sizes. Default: 8,512,4K,64K,1M,16M.")
    private List<Long> sizes = new ArrayList<>();

    @Option(names = "--pins", description = "Let every profile's thresholds force its choices. Default: none do.")
    private boolean pins;

    @Mixin
    private OperationOptions operation = new OperationOptions();

    @Mixin
    private PlannerOptions choice = new PlannerOptions();

    @Mixin
    private WorkloadOption workload = new WorkloadOption();

    @Override
    public Exit run(Terminal terminal) {
        if (workload.isGiven()) {
            return step(terminal);
        }
        Problems problems = new Problems();
        Supplier<List<Operation>> operations =
                problems.attempt(() -> (kinds.isEmpty() ? operation.suiting(KINDS) : kinds)
                        .stream()
                                .distinct()
                                .map(kind -> operation.shape(kind).checked())
                                .toList());
        List<Sides.Side> sides = problems.attempt(() -> machines.load(terminal)).get();
        refuseUnusedSizes(operations.get());
        choice.check(operations.get());
        List<Planner> planners = planners(sides, terminal);
        Comparison comparison =
                Comparison.of(planners, operations.get(), sizes.isEmpty() ? usualSizes(operations.get()) : sizes);
        CompareReasons reasons = new CompareReasons(comparison.rows(), compared(sides), planners.get(0));
        Answer answer = CompareAnswer.of(comparison, sides, reasons, machines.common(sides), pins);
        choice.describe(answer, terminal);
        terminal.print(answer, format);
        return Exit.of(comparison.rows().stream().anyMatch(row -> row.leader().isPresent()));
    }

    /** Batches are of small operations. */
    static List<Long> usualSizes(List<Operation> operations) {
        return operations.get(0).batch() > 1 ? SIZES.subList(0, 3) : SIZES;
    }

    /** Beside other operations, one of a fixed size keeps it. Alone, it must not seem to have been given another. */
    private void refuseUnusedSizes(List<Operation> operations) {
        if (operations.stream().allMatch(op -> op.fixedSizeBytes().isPresent())) {
            operations.forEach(op -> sizes.forEach(size -> op.withSize(size).checked()));
        }
    }

    private Exit step(Terminal terminal) {
        Problems problems = new Problems();
        if (!sizes.isEmpty()) {
            problems.add("--workload has its own sizes, so it cannot go with --size.");
        }
        Supplier<Workload> mix = problems.attempt(() -> workload.get(terminal, kinds, operation));
        List<Sides.Side> sides = problems.attempt(() -> machines.load(terminal)).get();

        Workload step = mix.get();
        List<Planner> planners = planners(sides, terminal);
        List<StepPlan> steps =
                planners.stream().map(planner -> StepPlan.of(planner, step)).toList();
        Answer answer = new StepComparison(compared(sides), planners, steps, Question.of(planners.get(0), step))
                .answer(machines.common(sides));
        choice.describe(answer, terminal);
        terminal.print(answer, format);
        return Exit.of(steps.stream().anyMatch(StepPlan::isPossible));
    }

    private List<Planner> planners(List<Sides.Side> sides, Terminal terminal) {
        return compared(sides).stream()
                .map(side -> choice.planner(side.document().profile(), terminal))
                .toList();
    }

    private List<Sides.Side> compared(List<Sides.Side> sides) {
        return pins ? sides : sides.stream().map(Sides.Side::withoutPins).toList();
    }
}
