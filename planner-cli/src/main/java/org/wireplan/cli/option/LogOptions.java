package org.wireplan.cli.option;

import java.util.List;
import org.wireplan.cli.output.Terminal;
import org.wireplan.measurement.Measurements;
import picocli.CommandLine.Option;

/** {@code --benchmark}, and the reading of logs under it. */
public final class LogOptions {
    @Option(
            names = "--benchmark",
            paramLabel = "COMMAND",
            description = "What ran, where a log does not say: the benchmark's name, or its command in quotes.")
    private String benchmark = "";

    /** Reports every file that cannot be opened at once. */
    public Measurements read(List<String> files, ColumnOption columns, Terminal terminal) {
        Measurements.Options options = new Measurements.Options(benchmark.replaceAll("\\s+", " "), columns.get());
        return Measurements.read(
                new Problems()
                        .attemptEach(files.stream().distinct().toList(), terminal::read)
                        .get(),
                options);
    }
}
