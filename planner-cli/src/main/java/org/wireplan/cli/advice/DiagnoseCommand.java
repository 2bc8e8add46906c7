package org.wireplan.cli.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.ColumnOption;
import org.wireplan.cli.option.LogOptions;
import org.wireplan.cli.option.OutputOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.diagnose.Diagnosis;
import org.wireplan.measurement.Measurements;
import org.wireplan.policy.Library;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Peer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Say why a benchmark is slow, and which settings safely fix it.")
public final class DiagnoseCommand extends AnsweringCommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Benchmark logs or UCX_PROTO_INFO tables; - is standard input.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--library",
            paramLabel = "NAME",
            split = ",",
            description =
                    "ucx, mpich, open-mpi, cray-mpich, intel-mpi, libfabric, cxi or efa. Default: what the log shows.")
    private List<Library> libraries = new ArrayList<>();

    @Option(names = "--peer", paramLabel = "PEER", description = "remote or node. Default: what the log suggests.")
    private @Nullable Peer peer;

    @Mixin
    private NetworkOptions network = new NetworkOptions();

    @Mixin
    private LossOption loss = new LossOption();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private LogOptions logOptions = new LogOptions();

    @Mixin
    private ColumnOption columns = new ColumnOption();

    @Override
    public Exit run(Terminal terminal) {
        Problems problems = new Problems();
        Supplier<Optional<HardwareProfile>> machine = problems.attempt(() -> network.machine(terminal));
        Supplier<Measurements> measurements = problems.attempt(() -> logOptions.read(files, columns, terminal));
        Consumer<String> file = problems.attempt(() -> output.open(terminal)).get();
        Diagnosis diagnosis = Diagnosis.of(
                measurements.get(),
                new Diagnosis.Options(
                        Set.copyOf(libraries),
                        peer,
                        network.network(machine.get()),
                        machine.get().orElse(null),
                        loss.isAllowed()));
        Answer answer = DiagnoseAnswer.of(diagnosis, measurements.get());
        if (output.isGiven()) {
            file.accept(diagnosis.prescription().script());
        }
        output.report(output.isFile() ? answer.note("Wrote " + output.name() + ".") : answer, format, terminal);
        return Exit.DONE;
    }
}
