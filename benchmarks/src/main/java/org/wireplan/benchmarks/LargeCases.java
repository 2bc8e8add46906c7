package org.wireplan.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Times each {@link LargeCase} by the CPU time of its whole process, in turns with one plan. */
final class LargeCases {
    private static final Path FOLDER = Path.of("benchmarks/target/harness/large");
    private static final String TIME = "/usr/bin/time";
    private static final int TIMES = 10;
    private static final int MOST_GROWTH = 12;

    private record Usage(double cpuNanos, double peakBytes) {}

    private LargeCases() {}

    static List<Result> measure(Effort effort) {
        if (!Files.isExecutable(Path.of(TIME))) {
            return List.of(Result.skipped("large cases", "needs GNU time"));
        }
        List<Result> results = new ArrayList<>();
        try {
            Files.createDirectories(FOLDER);
            // The first run may build the jar.
            onePlan();
            for (LargeCase each : LargeCase.ALL) {
                results.addAll(measure(each, effort.processRuns));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return results;
    }

    private static List<Result> measure(LargeCase asked, int runs) throws IOException {
        List<Pair> againstAPlan = new ArrayList<>();
        List<Pair> times = new ArrayList<>();
        List<Pair> peaks = new ArrayList<>();
        for (int i = 0; i < runs; i++) {
            Usage usual = run(asked, 1);
            againstAPlan.add(new Pair(usual.cpuNanos(), onePlan().cpuNanos()));
            if (asked.grows() && i % 2 == 0) {
                Usage larger = run(asked, TIMES);
                times.add(new Pair(larger.cpuNanos(), usual.cpuNanos()));
                peaks.add(new Pair(larger.peakBytes(), usual.peakBytes()));
            }
        }
        Result first = Result.atMost(asked.limit(), asked.what(), Pair.median(againstAPlan));
        return asked.grows()
                ? List.of(
                        first,
                        Result.atMost(MOST_GROWTH, "  ten times the size", Pair.median(times)),
                        Result.memoryAtMost(TIMES, "  its memory", Pair.median(peaks)))
                : List.of(first);
    }

    private static Usage onePlan() throws IOException {
        return run("plan put 4KiB", "");
    }

    private static Usage run(LargeCase asked, int times) throws IOException {
        Path input = Files.writeString(FOLDER.resolve("input"), asked.input().apply(times));
        return run(
                asked.command().replace("FILE", input.toString()),
                asked.heapMebibytes() == 0 ? "" : "-Xmx" + asked.heapMebibytes() * times + "m");
    }

    private static Usage run(String command, String javaFlags) throws IOException {
        Path report = FOLDER.resolve("usage");
        List<String> words = new ArrayList<>(List.of(
                "env",
                "WIREPLAN_JAVA_OPTS=" + javaFlags,
                TIME,
                "-f",
                "%U %S %M",
                "-o",
                report.toString(),
                "./wireplan"));
        words.addAll(List.of(command.split(" ", -1)));
        Processes.run(Path.of("").toAbsolutePath(), words);
        double[] figures = Stream.of(Files.readString(report).strip().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new Usage((figures[0] + figures[1]) * 1e9, figures[2] * 1024);
    }
}
