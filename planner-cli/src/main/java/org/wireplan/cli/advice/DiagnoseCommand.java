package org.wireplan.cli.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.command.AnsweringCommand;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.option.ColumnOption;
import org.wireplan.cli.option.LogOptions;
import org.wireplan.cli.output.Terminal;
import org.wireplan.diagnose.Diagnosis;
import org.wireplan.measurement.Measurements;
import org.wireplan.policy.Library;
import org.wireplan.profile.Peer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "The cliffs in a measured curve, their likely cause, and the setting to try.")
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
    private LogOptions logOptions = new LogOptions();

    @Mixin
    private ColumnOption columns = new ColumnOption();

    @Override
    public Exit run(Terminal terminal) {
        Measurements measurements = logOptions.read(files, columns, terminal);
        Diagnosis diagnosis = Diagnosis.of(measurements, new Diagnosis.Options(Set.copyOf(libraries), peer));
        terminal.print(DiagnoseAnswer.of(diagnosis, measurements), format);
        return Exit.DONE;
    }
}
