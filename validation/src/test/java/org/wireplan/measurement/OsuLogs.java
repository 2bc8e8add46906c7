package org.wireplan.measurement;

import java.util.Locale;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.input.TextFile;

/** Logs in OSU's layout, from times in nanoseconds. */
public final class OsuLogs {
    public static final String OB1 = "OMPI_MCA_pml=ob1 OMPI_MCA_btl=sm,self";

    private OsuLogs() {}

    public static String latency(String variables, LongToDoubleFunction nanos) {
        return table(
                variables,
                "osu_latency",
                "# OSU MPI Latency Test v7.4\n# Size Avg Latency(us)\n",
                size -> nanos.applyAsDouble(size) / 1000);
    }

    public static String stream(String variables, LongToDoubleFunction nanos) {
        return table(
                variables,
                "osu_bw",
                "# OSU MPI Bandwidth Test v7.4\n# Size Bandwidth (MB/s)\n",
                size -> 1000 * size / nanos.applyAsDouble(size));
    }

    /** Both goals of a library that copies up to {@code eagerBytes}, and from there shakes hands and copies once. */
    public static String both(String variables, long eagerBytes, double level) {
        return latency(variables, size -> level * oneWay(size, eagerBytes))
                + stream(variables, size -> level * inAStream(size, eagerBytes));
    }

    public static double oneWay(long size, long eagerBytes) {
        return size <= eagerBytes ? 500 + size / 4.0 : 4000 + size / 8.0;
    }

    public static double inAStream(long size, long eagerBytes) {
        return size <= eagerBytes ? 250 + size / 7.0 : 3000 + size / 8.0;
    }

    public static Measurements read(String... logs) {
        return Measurements.read(IntStream.range(0, logs.length)
                .mapToObj(i -> new TextFile("log" + i, logs[i]))
                .toList());
    }

    private static String table(String variables, String program, String header, LongToDoubleFunction figure) {
        return "+ mpirun -np 2 env " + variables + " " + program + "\n" + header
                + IntStream.rangeClosed(0, 22)
                        .mapToObj(power ->
                                String.format(Locale.ROOT, "%d %.2f\n", 1L << power, figure.applyAsDouble(1L << power)))
                        .collect(Collectors.joining());
    }
}
