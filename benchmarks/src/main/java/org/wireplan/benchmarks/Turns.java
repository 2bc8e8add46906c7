package org.wireplan.benchmarks;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;
import org.wireplan.executor.Execution;

/**
 * Times a baseline right after each iteration of a benchmark. A shared machine's speed changes from one second to the
 * next, so only neighbours in time give a true ratio.
 */
public final class Turns implements InternalProfiler {
    static final String LABEL = "baseline";

    /** What takes turns with the benchmark. */
    enum Baseline {
        SMPI,
        SHORT_STREAM,
        FEW_RANKS
    }

    /** An iteration and the baseline after it, per operation. */
    record Pair(double nanos, double baselineNanos) {}

    private final Baseline baseline;
    private final Execute execute = new Execute();

    /** JMH calls this, in the benchmark's JVM. */
    public Turns(String baseline) {
        this.baseline = Baseline.valueOf(baseline);
    }

    @Override
    public String getDescription() {
        return "Times a baseline after each iteration";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (baseline == Baseline.SMPI && iteration.getType() == IterationType.WARMUP) {
            return List.of();
        }
        double nanos = switch (baseline) {
            case SMPI -> Smpi.nanosPerPut();
            case SHORT_STREAM -> nanosPerMessage(execute::stream);
            case FEW_RANKS -> nanosPerMessage(execute::fewRanks);
        };
        return List.of(new ScalarResult(LABEL, nanos, "ns/op", AggregationPolicy.AVG));
    }

    private static double nanosPerMessage(Supplier<Execution> run) {
        long start = System.nanoTime();
        long messages = 0;
        while (System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(Effort.ITERATION_MILLIS)) {
            messages += run.get().counts().messages();
        }
        return (double) (System.nanoTime() - start) / messages;
    }
}
