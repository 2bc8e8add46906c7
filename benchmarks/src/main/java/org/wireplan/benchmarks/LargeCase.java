package org.wireplan.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A large question, asked of a whole process.
 *
 * @param limit its CPU time may be this many times that of one plan
 * @param input the text of the file that {@code FILE} stands for, at so many times the size
 * @param heapMebibytes the heap at the first size; 0 for Java's default
 * @param grows whether it is also asked at ten times the size
 */
record LargeCase(String what, int limit, String command, IntFunction<String> input, int heapMebibytes, boolean grows) {
    private static final String GPU_STREAM = " --origin-memory gpu --target-memory gpu --goal throughput";
    private static final String FABRICS = " ib-edr ib-hdr ib-ndr slingshot-11 efa --workload FILE";
    private static final String SMALL_HALO = "phases: [{halo: {grid: 512x512x512, decomposition: 8x8x8, ghost: 2}}]";

    static final List<LargeCase> ALL = List.of(
            new LargeCase("histogram of 10,000 sizes", 10, "plan --workload FILE", LargeCase::histogram, 512, true),
            new LargeCase("curve of 100,000 points", 10, "diagnose FILE", LargeCase::curve, 0, true),
            fixed(
                    "all-to-all of 1,024 ranks",
                    10,
                    "plan --workload FILE",
                    "ranks: 1024\nphases: [{operations: [{op: send, size: 4KiB, from: all, to: others}]}]"),
            new LargeCase("halo of 32,768 ranks", 10, "plan --workload FILE", LargeCase::halo, 0, true),
            fixed("C header with GPU tables", 15, "export --for c-header -p slingshot-11 -o -", ""),
            fixed("table of GPU sends", 15, "table send -p slingshot-11" + GPU_STREAM, ""),
            fixed("table of strided GPU puts", 15, "table put -p ib-ndr-h100 --origin-layout 64:256" + GPU_STREAM, ""),
            fixed("compare five fabrics", 20, "compare" + FABRICS, SMALL_HALO),
            fixed("report on five fabrics", 20, "report" + FABRICS + " -o -", SMALL_HALO));

    private static LargeCase fixed(String what, int limit, String command, String input) {
        return new LargeCase(what, limit, command, times -> input, 0, false);
    }

    private static String histogram(int times) {
        return rows("size,count", 10_000 * times, i -> 104L * i + ",10");
    }

    /** A straight line, with a step half-way along. */
    private static String curve(int times) {
        int count = 100_000 * times;
        return rows(
                "size,time_us",
                count,
                i -> String.format(
                        Locale.ROOT, "%d,%.3f", 8L * i, 1 + i * 0.0008 + (i > count / 2 ? count * 0.0004 : 0)));
    }

    private static String halo(int times) {
        return "phases: [{halo: {grid: " + 1024 * times + "x1024x1024, decomposition: " + 32 * times + "x32x32}}]";
    }

    private static String rows(String header, int count, IntFunction<String> row) {
        return IntStream.rangeClosed(1, count).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }
}
