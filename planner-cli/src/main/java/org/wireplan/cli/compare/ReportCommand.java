package org.wireplan.cli.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.Subcommand;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.option.LogOptions;
import org.wireplan.cli.option.OperationOptions;
import org.wireplan.cli.option.OutputOptions;
import org.wireplan.cli.option.PlannerOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.WorkloadOption;
import org.wireplan.cli.output.Terminal;
import org.wireplan.cli.report.Report;
import org.wireplan.explain.Question;
import org.wireplan.measurement.Measurements;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Comparison;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Policy;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.units.Sizes;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write one self-contained page with plots.")
public final class ReportCommand implements Subcommand {
    @Mixin
    private Sides sides = new Sides();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Option(names = "--op", paramLabel = "OP", split = ",", description = "The operations. Default: put, get and send.")
    private List<OperationKind> kinds = new ArrayList<>();

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The size at which the page opens. Default: 4KiB.")
    private long sizeBytes = 4096;

    @Option(
            names = {"-m", "--measurements"},
            paramLabel = "FILE",
            arity = "1..*",
            description = "Benchmark logs to draw over the predictions.")
    private List<String> logs = new ArrayList<>();

    @Mixin
    private LogOptions logOptions = new LogOptions();

    @Option(names = "--no-run", description = "Leave out the simulated runs.")
    private boolean noRun;

    @Mixin
    private OperationOptions shape = new OperationOptions();

    @Mixin
    private PlannerOptions choice = new PlannerOptions();

    @Mixin
    private WorkloadOption workload = new WorkloadOption();

    @Override
    public Exit run(Terminal terminal) {
        Problems problems = new Problems();
        Supplier<Consumer<String>> file = problems.attempt(() -> output.require(terminal));
        Supplier<List<Sides.Side>> machines = problems.attempt(() -> sides.loadAny(terminal));
        Supplier<List<Operation>> operations = problems.attempt(() -> operations());
        Supplier<Optional<Measurements>> measurements = problems.attempt(() -> logs.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        logOptions.read(logs, workload.columns(), terminal).requireTimes()));
        Supplier<Optional<Workload>> mix = problems.attempt(() -> workload(terminal));
        Optional<Report.Chooser> chooser = chooser(machines.get().get(0).document(), terminal);
        Planner planner = chooser.map(Report.Chooser::planner)
                .orElse(Planner.on(machines.get().get(0).document().profile()));
        Optional<Report.Step> step = mix.get().map(each -> new Report.Step(each, Question.of(planner, each)));
        Report report = new Report(
                terminal.commandLine(),
                verdict(machines.get(), planner, operations.get(), step),
                machines.get().stream()
                        .map(side -> side.document()
                                .named(side.label(), side.document().description()))
                        .toList(),
                operations.get(),
                chooser,
                step,
                measurements.get(),
                !noRun);
        file.get().accept(report.html());
        if (output.isFile()) {
            terminal.note("Wrote " + output.name() + ".");
        }
        return Exit.DONE;
    }

    /** What {@code compare} would say first. */
    private List<String> verdict(
            List<Sides.Side> machines, Planner planner, List<Operation> operations, Optional<Report.Step> mix) {
        List<Sides.Side> compared = machines.size() == 1
                ? machines
                : machines.stream().map(Sides.Side::withoutPins).toList();
        List<Planner> planners = compared.stream()
                .map(side -> planner.with(side.document().profile()))
                .toList();
        List<String> lines = new ArrayList<>();
        if (mix.isPresent()) {
            StepVerdict step =
                    StepVerdict.of(mix.get().workload().name(), mix.get().question(), compared);
            lines.add(step.headline());
            lines.addAll(step.sentences());
        } else if (compared.size() > 1) {
            List<Comparison.Row> rows = Comparison.of(planners, operations, CompareCommand.usualSizes(operations))
                    .rows();
            lines.add(CompareAnswer.verdict(rows, compared));
            lines.add("The cases are " + distinct(rows, op -> op.kind().toString()) + " at "
                    + distinct(rows, op -> Sizes.format(op.sizeBytes())) + ".");
            new CompareReasons(rows, compared, planners.get(0)).caution().ifPresent(lines::add);
        }
        sides.common(machines).ifPresent(lines::add);
        return lines;
    }

    private static String distinct(List<Comparison.Row> rows, Function<Operation, String> name) {
        return rows.stream().map(Comparison.Row::operation).map(name).distinct().collect(Collectors.joining(", "));
    }

    private Optional<Report.Chooser> chooser(ProfileDocument machine, Terminal terminal) {
        Planner planner = choice.planner(machine.profile(), terminal);
        String name = planner.policy().map(Policy::name).orElse(String.join(" ", choice.words()));
        return name.isEmpty() ? Optional.empty() : Optional.of(new Report.Chooser(name, planner));
    }

    /** A histogram holds sends, unless the page is about one operation. */
    private Optional<Workload> workload(Terminal terminal) {
        if (!workload.isGiven()) {
            return Optional.empty();
        }
        return Optional.of(workload.get(terminal, kinds.size() == 1 ? kinds.get(0) : OperationKind.SEND, shape));
    }

    private List<Operation> operations() {
        List<OperationKind> usual = List.of(OperationKind.PUT, OperationKind.GET, OperationKind.SEND);
        return (kinds.isEmpty() ? shape.suiting(usual) : kinds)
                .stream()
                        .distinct()
                        .map(shape::shape)
                        .map(op -> op.withSize(op.fixedSizeBytes().orElse(sizeBytes))
                                .checked())
                        .toList();
    }
}
