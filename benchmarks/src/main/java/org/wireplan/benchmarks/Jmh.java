package org.wireplan.benchmarks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.profile.Profiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs a benchmark, named as {@code Class.method}, in a JVM of its own when a row first asks for it. */
final class Jmh {
    /** The planner is much code with no hot loop, so the optimising compiler needs this many times as long for it. */
    private static final int PLANNING_WARM_UP = 7;

    private final Effort effort;
    private final Map<String, RunResult> results = new HashMap<>();

    Jmh(Effort effort) {
        this.effort = effort;
    }

    /** The median of the iterations. */
    double nanos(String benchmark) {
        return result(benchmark).getPrimaryResult().getStatistics().getPercentile(50);
    }

    /** Allocated on the heap for each operation. */
    double bytes(String benchmark) {
        return Objects.requireNonNull(result(benchmark).getSecondaryResults().get("gc.alloc.rate.norm"))
                .getScore();
    }

    /** The pair whose ratio is the median. */
    Pair inTurns(String benchmark, Turns.Baseline baseline) {
        RunResult run = run(benchmark, Turns.class, baseline.name());
        List<Pair> pairs = run.getAggregatedResult().getIterationResults().stream()
                .map(iteration -> new Pair(
                        iteration.getPrimaryResult().getScore(),
                        Objects.requireNonNull(iteration.getSecondaryResults().get(Turns.LABEL))
                                .getScore()))
                .toList();
        return Pair.median(pairs);
    }

    private RunResult result(String benchmark) {
        return results.computeIfAbsent(benchmark, name -> run(name, GCProfiler.class, ""));
    }

    private RunResult run(String benchmark, Class<? extends Profiler> profiler, String setting) {
        Options options = new OptionsBuilder()
                .include(Pattern.quote("." + benchmark) + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                // The launcher's collector. The heap is touched first, so that no iteration pays for fresh pages.
                .jvmArgs("-XX:+UseSerialGC", "-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch")
                .warmupIterations(effort.warmUps * warmUpFactor(benchmark))
                .warmupTime(TimeValue.milliseconds(Effort.ITERATION_MILLIS))
                .measurementIterations(effort.iterations)
                .measurementTime(TimeValue.milliseconds(Effort.ITERATION_MILLIS))
                .addProfiler(profiler, setting)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        try {
            return new Runner(options).runSingle();
        } catch (RunnerException e) {
            throw new IllegalStateException(benchmark + " could not be measured", e);
        }
    }

    private static int warmUpFactor(String benchmark) {
        if (benchmark.startsWith("Execute")) {
            return Execute.WARM_UP;
        }
        return benchmark.startsWith("Planning") ? PLANNING_WARM_UP : 1;
    }
}
