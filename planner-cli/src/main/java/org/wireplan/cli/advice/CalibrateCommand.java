package org.wireplan.cli.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.wireplan.calibrate.Calibration;
import org.wireplan.calibrate.HostCopies;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.ColumnOption;
import org.wireplan.cli.option.LogOptions;
import org.wireplan.cli.option.OutputOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.measurement.Measurements;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "A profile fitted to benchmark output.",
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
        Calibration fit = Calibration.of(measurements, start.get());
        Answer answer = CalibrateAnswer.of(fit, measurements, output);
        answer.note("Started from " + start.get().name()
                + (profile.isDefault() ? " (the default; choose another with -p)." : "."));
        if (output.isGiven()) {
            writer.get()
                    .accept(Profiles.write(
                            fit.document().named(name(fit), fit.document().description())));
        }
        if (output.isGiven() && !output.isFile()) {
            terminal.err().print(answer.render(format));
        } else {
            terminal.print(answer, format);
        }
        return Exit.DONE;
    }

    private Measurements read(Terminal terminal) {
        Measurements measurements = logOptions.read(files, columns, terminal);
        return files.isEmpty() ? measurements : measurements.requireCurves();
    }

    /** A profile goes by its file's name. */
    private String name(Calibration fit) {
        return output.isFile()
                ? output.name().replaceAll(".*[/\\\\]|\\.\\w+$", "")
                : fit.document().name();
    }
}
