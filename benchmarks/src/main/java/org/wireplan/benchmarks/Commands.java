package org.wireplan.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rows that time {@code ./wireplan} as a whole process, launcher included. Each takes turns with its baseline. */
final class Commands {
    private static final Path ROOT = Path.of("").toAbsolutePath();
    private static final List<String> PLAN = List.of("./wireplan", "plan", "put", "4KiB");
    private static final int STARTS_PER_RUN = 7;

    private Commands() {}

    static Result startUp(Effort effort) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // From a folder of classes, since opening a large jar would slow the baseline.
        List<String> bare = List.of(java, "-cp", "benchmarks/target/harness/classes", OneLine.class.getName());
        Runs runs = Runs.of(PLAN, bare, STARTS_PER_RUN * effort.processRuns);
        return Result.atMost(8, "./wireplan plan put 4KiB", runs.median);
    }

    static List<Result> validateOnTwoCores(Effort effort) {
        String what = "validate on 2 cores";
        if (!Processes.isOnPath("taskset") || Runtime.getRuntime().availableProcessors() < 2) {
            return List.of(Result.skipped(what, "needs taskset and two cores"));
        }
        Runs runs = Runs.of(validate("0,1"), validate("0"), effort.processRuns);
        return List.of(Result.asFast(1.6, what, runs.median), Result.same("  its output", runs.outputs.size() == 1));
    }

    private static List<String> validate(String cores) {
        return List.of("taskset", "-c", cores, "./wireplan", "validate", "-p", "textbook", "--format", "json");
    }

    /** The median of several turns of two commands, and all that they printed. */
    private record Runs(Pair median, Set<String> outputs) {
        static Runs of(List<String> command, List<String> baseline, int count) {
            // The first run may build the jar.
            Processes.run(ROOT, PLAN);
            List<Pair> pairs = new ArrayList<>();
            Set<String> outputs = new HashSet<>();
            for (int i = 0; i < count; i++) {
                Processes.Run ours = Processes.run(ROOT, command);
                Processes.Run theirs = Processes.run(ROOT, baseline);
                pairs.add(new Pair(ours.nanos(), theirs.nanos()));
                outputs.addAll(List.of(ours.output(), theirs.output()));
            }
            return new Runs(Pair.median(pairs), outputs);
        }
    }
}
