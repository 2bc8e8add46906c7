package org.wireplan.cli.profile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.OutputOptions;
import org.wireplan.cli.option.PartOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Shell;
import org.wireplan.cli.output.Table;
import org.wireplan.cli.output.Terminal;
import org.wireplan.device.DeviceImport;
import org.wireplan.device.DeviceImport.Listed;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Make a profile from the output of ucx_info -d or fi_info -v.",
            "Without -o or --format, the profile goes to standard output."
        })
public final class ImportCommand extends AnsweringCommand {
    @Parameters(arity = "1..*", paramLabel = "FILE", description = "Dumps of one machine, or - for standard input.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--device",
            paramLabel = "LIST",
            description = "The device, as in mlx5_0:1. Several become rails. Default: the fastest network device.")
    private @Nullable String devices;

    @Option(
            names = "--transport",
            paramLabel = "LIST",
            description = "UCX transports as in UCX_TLS, or libfabric providers. Default: the fastest but self.")
    private @Nullable String transports;

    @Option(
            names = {"-p", "--profile"},
            paramLabel = "NAME|FILE",
            completionCandidates = ProfileOptions.Names.class,
            description = "Supplies what a dump does not say. Default: the most similar built-in profile.")
    private @Nullable String base;

    @Mixin
    private PartOptions parts = new PartOptions();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Change one value of the result. May be repeated.")
    private List<String> assignments = new ArrayList<>();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Exit run(Terminal terminal) {
        Problems problems = new Problems();
        Supplier<Consumer<String>> file = problems.attempt(() -> output.openProfile(terminal));
        Supplier<DeviceImport.Options> options = problems.attempt(() -> new DeviceImport.Options(
                devices, transports, base == null ? null : ProfileOptions.read(base, terminal)));
        DeviceImport result =
                DeviceImport.from(problems.attemptEach(files, terminal::read).get(), options.get());
        ProfileDocument profile = parts.apply(named(result.profile())).with(assignments);
        if (output.writes(format)) {
            file.get().accept(Profiles.write(profile));
        }
        if (output.answers(format)) {
            terminal.print(answer(result, profile), format);
        } else {
            result.notes().forEach(terminal::note);
        }
        return Exit.DONE;
    }

    private ProfileDocument named(ProfileDocument profile) {
        String file = String.valueOf(Path.of(output.name()).getFileName());
        return output.isFile() ? profile.named(file.replaceFirst("(?i)\\.ya?ml$", ""), profile.description()) : profile;
    }

    private Answer answer(DeviceImport result, ProfileDocument profile) {
        Answer answer = new Answer()
                .headline((output.isFile() ? "Wrote " + output.name() + ". " : "") + profile.description() + ".")
                .text(ProfileAnswers.evidence(profile) + ".")
                .field("output", output.isFile() ? output.name() : null)
                .field("profile", profile.name())
                .table(
                        "devices",
                        Table.of(result.devices())
                                .column("transport", Listed::transport)
                                .column("device", Listed::device)
                                .column(
                                        "bandwidth",
                                        "bytes_per_second",
                                        device -> device.bandwidth() == null
                                                ? Cell.EMPTY
                                                : Cell.bandwidth(device.bandwidth()))
                                .shown(
                                        "",
                                        device -> device.chosen()
                                                ? Cell.of("chosen").in(Cell.Tone.GOOD)
                                                : Cell.EMPTY)
                                .data("chosen", Listed::chosen));
        result.notes().forEach(answer::note);
        if (!output.isFile()) {
            return answer.note("Nothing was written. Pass -o FILE to keep the profile.");
        }
        return answer.text(
                        "A dump holds no measurements, so the times are estimates. To fit them to a benchmark's log:")
                .verbatim(Shell.wrapped(
                        List.of("wireplan", "calibrate", "LOG", "-p", output.name(), "-o", "fitted.yaml")));
    }
}
