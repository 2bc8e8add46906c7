package org.wireplan.benchmarks;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * Times a baseline right after each iteration of a benchmark. A shared machine's speed changes from one second to the
 * next, so only neighbours in time give a true ratio.
 */
public final class Turns implements InternalProfiler {
    static final String LABEL = "baseline";

    /** What takes turns with the benchmark. */
    enum Baseline {
        MEBIBYTE,
        MEBIBYTE_OF_BLOCKS,
        PLAIN_COPY,
        SMPI_PUT,
        SMPI_ALLREDUCE,
        THOUSAND_RANKS,
        SHORT_STREAM,
        FEW_RANKS
    }

    private final Baseline baseline;
    private final Planning planning = new Planning();
    private final Execute execute = new Execute();

    /** Keeps the JIT from leaving out a baseline's work. */
    volatile @Nullable Object result;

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
            BenchmarkParams benchmark, IterationParams iteration, IterationResult measured) {
        if ((baseline == Baseline.SMPI_PUT || baseline == Baseline.SMPI_ALLREDUCE)
                && iteration.getType() == IterationType.WARMUP) {
            return List.of();
        }
        double nanos = switch (baseline) {
            case MEBIBYTE -> nanosPerCall(planning::mebibyte);
            case MEBIBYTE_OF_BLOCKS -> nanosPerCall(planning::mebibyteOfBlocks);
            case PLAIN_COPY -> nanosPerCall(execute::plainCopy);
            case SMPI_PUT -> Smpi.nanosPerPut();
            case SMPI_ALLREDUCE -> Smpi.nanosPerAllreduce();
            case THOUSAND_RANKS -> nanosPerCall(planning::thousandRanks);
            case SHORT_STREAM -> nanosPerCall(execute::stream) / Execute.PUTS;
            case FEW_RANKS -> nanosPerCall(execute::fewRanks) / (Execute.RANKS * Execute.PUTS_PER_RANK);
        };
        return List.of(new ScalarResult(LABEL, nanos, "ns/op", AggregationPolicy.AVG));
    }

    private double nanosPerCall(Supplier<?> call) {
        long start = System.nanoTime();
        long calls = 0;
        while (System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(Effort.ITERATION_MILLIS)) {
            result = call.get();
            calls++;
        }
        return (double) (System.nanoTime() - start) / calls;
    }
}
