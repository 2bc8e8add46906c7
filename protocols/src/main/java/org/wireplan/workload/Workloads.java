package org.wireplan.workload;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/** Reads workloads. Each method throws an {@link InputException} that names every problem with its line. */
public final class Workloads {
    private static final Pattern YAML_KEY = Pattern.compile("(?im)^[\\h{\"]*+(format|phases)\"?\\h*+:");

    private Workloads() {}

    /** YAML, or a histogram of sends. */
    public static Workload read(Path path) {
        return read(TextFile.read(path));
    }

    public static Workload read(TextFile file) {
        return read(file, Defaults.NONE);
    }

    public static Workload read(TextFile file, Defaults defaults) {
        return isHistogram(file)
                ? histogram(file, defaults.applyTo(Operation.of(OperationKind.SEND, 0)))
                : new WorkloadReader(file, defaults).read();
    }

    /** Goes by the name's ending, and without a known one by the text. */
    public static boolean isHistogram(TextFile file) {
        String name = file.name().toLowerCase(Locale.ROOT);
        if (name.matches(".*\\.(ya?ml|json|csv|tsv)")) {
            return name.endsWith("sv");
        }
        return !YAML_KEY.matcher(file.text()).find();
    }

    /**
     * A table of sizes and counts, or mpiP's report. Each size is a phase of operations like {@code shape}, one after the other, or
     * in a stream if its goal is throughput.
     */
    public static Workload histogram(TextFile file, Operation shape) {
        return histogram(file, shape, ColumnChoice.NONE);
    }

    /** The same, from the columns that the user chose as {@code size}, {@code count} or {@code op}. */
    public static Workload histogram(TextFile file, Operation shape, ColumnChoice columns) {
        Histogram histogram = new Histogram(file, shape);
        if (MpipReport.isOne(file)) {
            MpipReport.read(file, histogram);
        } else {
            HistogramReader.read(file, columns, histogram);
        }
        return histogram.workload();
    }

    /** The file's name without its folder and ending. */
    static String stem(TextFile file) {
        return file.name().replaceFirst("(?s).*[/\\\\]", "").replaceFirst("\\.\\w+$", "");
    }
}
