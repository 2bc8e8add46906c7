package org.wireplan.cli.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Evidence;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.option.OnOption;
import org.wireplan.cli.option.OperationWords;
import org.wireplan.cli.option.PlannerOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Progress;
import org.wireplan.cli.output.Terminal;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.protocol.Catalogue;
import org.wireplan.validate.Limits;
import org.wireplan.validate.Sweep;
import org.wireplan.validate.Trial;
import org.wireplan.validate.Validation;
import org.wireplan.validate.Validator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Check the predictions against the simulator, or against benchmark output.")
public final class ValidateCommand extends AnsweringCommand {
    @Mixin
    private ProfileOptions profile = new ProfileOptions();

    @Mixin
    private OnOption on = new OnOption();

    @Mixin
    private AgainstOption against = new AgainstOption();

    @Option(
            names = "--op",
            paramLabel = "OP",
            split = ",",
            description = "Sweep only these operations. Default: all but the collectives.")
    private List<OperationKind> kinds = new ArrayList<>();

    @Option(names = "--goal", paramLabel = "GOAL", split = ",", description = "Sweep only these goals. Default: all.")
    private List<Goal> goals = new ArrayList<>();

    @Option(
            names = "--max-size",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The largest payload. Default: 4MiB.")
    private long maxBytes = Sweep.STANDARD.maxBytes();

    @Mixin
    private LimitOptions limits = new LimitOptions();

    @Option(
            names = "--worst",
            paramLabel = "N",
            description = "How many of the worst cases of each kind to list. Default: 3.")
    private int worst = 3;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "The output is the same for any number. Default: one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Mixin
    private PlannerOptions choice = new PlannerOptions();

    @Override
    public Exit run(Terminal terminal) {
        if (against.isGiven()) {
            return against.run(profile, choice.policy(), limits, format, terminal);
        }
        Problems problems = new Problems();
        long collectives = kinds.stream().filter(OperationKind::isCollective).count();
        if (collectives > 0 && collectives < kinds.size()) {
            problems.add(
                    "--op: collectives have limits of their own, so validate them apart from the other operations.");
        }
        if (maxBytes > Operation.MAX_BYTES) {
            problems.add("--max-size must be at most 1 TiB.");
        }
        Supplier<Optional<HardwareProfile>> other = problems.attempt(() -> on.load(profile.parts(), terminal));
        ProfileDocument document =
                problems.attempt(() -> profile.load(terminal)).get();
        Planner planner = choice.planner(document.profile(), terminal);
        HardwareProfile machine = other.get().orElse(planner.machine());

        Limits held = limits.get(collectives > 0 ? Limits.COLLECTIVES : Limits.STANDARD);
        Validation validation;
        try (Progress progress = terminal.progress("validate")) {
            validation = Validator.of(planner)
                    .on(machine)
                    .withThreads(threads)
                    .reportingTo(progress::update)
                    .run(sweep());
        }
        List<OperationKind> uncovered = kinds.stream()
                .distinct()
                .filter(kind -> !validation.covers(kind))
                .toList();
        Answer answer = ValidateAnswer.of(validation, held, uncovered, worst, trial -> rerun(trial, planner, terminal));
        choice.describe(answer, terminal);
        profile.describe(document, answer);
        on.describe(machine, answer);
        Evidence.simulated(answer);
        terminal.print(answer, format);
        return Exit.of(validation.passes(held) && uncovered.isEmpty());
    }

    private Sweep sweep() {
        return new Sweep(
                kinds.isEmpty() ? Sweep.STANDARD.kinds() : Set.copyOf(kinds),
                goals.isEmpty() ? Sweep.STANDARD.goals() : Set.copyOf(goals),
                maxBytes);
    }

    /** The command that repeats one trial. A library's own protocol can be reached only through its policy. */
    private List<String> rerun(Trial trial, Planner planner, Terminal terminal) {
        boolean isLibrarys = planner.policy().isPresent()
                && Catalogue.standard().find(trial.protocol()).isEmpty();
        List<String> words = new ArrayList<>(List.of(terminal.program(), "run"));
        words.addAll(OperationWords.of(trial.operation()));
        words.addAll(
                trial.operation().kind().isCollective()
                        ? choice.wordsWithAlgorithm(trial.protocol())
                        : isLibrarys ? choice.words() : choice.words(trial.protocol()));
        words.addAll(profile.words());
        words.addAll(on.words());
        return words;
    }
}
