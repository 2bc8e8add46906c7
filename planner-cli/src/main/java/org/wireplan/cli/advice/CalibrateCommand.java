package org.wireplan.cli.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.wireplan.calibrate.Calibration;
import org.wireplan.calibrate.CollectiveScore;
import org.wireplan.calibrate.HostCopies;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.ColumnOption;
import org.wireplan.cli.option.LogOptions;
import org.wireplan.cli.option.MeasuredOptions;
import org.wireplan.cli.option.OutputOptions;
import org.wireplan.cli.option.PolicyOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Measurements;
import org.wireplan.policy.Stack;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Fit a profile to benchmark output.",
            "It starts from --profile, and keeps whatever the measurements say nothing of."
        })
public final class CalibrateCommand extends AnsweringCommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "0..*",
            description = "Output of OSU, IMB, perftest, ucx_perftest, NetPIPE or fabtests, or a CSV of size and"
                    + " time, all from one machine; - is standard input.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--host", description = "Also measure this machine's copies, by size, block and stride.")
    private boolean host;

    @Mixin
    private ProfileOptions profile = new ProfileOptions();

    @Option(names = "--keep", description = "Write the profile even if the fit cannot be trusted.")
    private boolean keep;

    @Mixin
    private PolicyOptions policy = new PolicyOptions();

    @Mixin
    private MeasuredOptions measured = new MeasuredOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private LogOptions logOptions = new LogOptions();

    @Mixin
    private ColumnOption columns = new ColumnOption();

    @Override
    public Exit run(Terminal terminal) {
        Problems problems = new Problems();
        if (files.isEmpty() && !host) {
            problems.add("FILE is missing. Name a benchmark's output, or pass --host.");
        }
        Supplier<ProfileDocument> start = problems.attempt(() -> profile.load(terminal));
        Supplier<Consumer<String>> writer = problems.attempt(() -> output.openProfile(terminal));
        Supplier<Measurements> logs = problems.attempt(() -> read(terminal));
        Measurements measurements = host ? logs.get().plus(HostCopies.measure()) : logs.get();
        ProfileDocument from = nearest(measurements)
                .filter(name -> profile.isDefault())
                .map(name -> profile.load(name, terminal))
                .orElseGet(start);
        Optional<Calibration> fit =
                measurements.curves().isEmpty() ? Optional.empty() : Optional.of(Calibration.of(measurements, from));
        boolean trusted = fit.map(Calibration::isTrusted).orElse(true);
        boolean writes = output.isGiven() && (keep || trusted);
        Optional<String> written = writes && output.isFile() ? Optional.of(output.name()) : Optional.empty();
        ProfileDocument fitted = fit.map(Calibration::document).orElse(from);
        CollectiveScore before = CollectiveScore.of(fitted.profile(), measurements, policy.get(terminal));
        Answer answer = fit.isPresent()
                ? CalibrateAnswer.of(fit.get(), measurements, written)
                : CalibrateAnswer.ofCollectivesAlone(before, measurements, written);
        if (!before.times().isEmpty()) {
            fitted = CollectiveScore.corrected(fitted, measurements, policy.get(terminal));
        }
        CalibrateAnswer.addCollectives(before, fit.isPresent(), answer);
        if (!writes) {
            answer.note("Nothing was written. Pass "
                    + (trusted ? "-o FILE" : output.isGiven() ? "--keep" : "-o FILE and --keep")
                    + " to keep the profile.");
        }
        answer.note("Started from " + from.name()
                + (profile.isDefault() ? " (the default; choose another with -p)." : "."));
        if (writes) {
            writer.get().accept(Profiles.write(fitted.named(name(fitted), fitted.description())));
        }
        output.report(answer, format, terminal);
        return Exit.of(trusted);
    }

    private Measurements read(Terminal terminal) {
        Measurements measurements = logOptions.read(files, columns, terminal);
        return files.isEmpty() ? measurements : measured.apply(measurements.requireTimes(), policy, terminal);
    }

    /** The built-in profile for the transport that the settings of all curves name. */
    private static Optional<String> nearest(Measurements measurements) {
        Set<Optional<FabricKind>> fabrics = measurements.curves().stream()
                .filter(curve -> curve.experiment().activity() == Experiment.Activity.OPERATION)
                .map(curve -> curve.environment().policy() == null
                        ? curve.environment().stack().fabric()
                        : curve.environment().peer() == Peer.NODE
                                ? Optional.of(FabricKind.SHARED_MEMORY)
                                : new Stack(curve.environment().policy().settings()).fabric())
                .collect(Collectors.toSet());
        return fabrics.size() == 1 ? fabrics.iterator().next().flatMap(Profiles::builtInFor) : Optional.empty();
    }

    /** A profile goes by its file's name. */
    private String name(ProfileDocument fitted) {
        return output.isFile() ? output.name().replaceAll(".*[/\\\\]|\\.\\w+$", "") : fitted.name();
    }
}
