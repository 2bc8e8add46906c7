package org.wireplan.benchmarks;

import java.nio.ByteBuffer;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.executor.RunOptions;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;
import org.wireplan.schedule.Schedule;

/** Whole runs of the executor, setting up included. The bytes move, but are neither filled nor checked. */
@State(Scope.Thread)
public class Execute {
    static final int LARGE_BYTES = 4 << 20;
    static final int PUTS = 20_000;
    static final int RANKS = 16;
    static final int PUTS_PER_RANK = 1000;
    static final int MANY = 10;
    static final int ALLREDUCE_RANKS = 1024;
    static final int ALLREDUCE_BYTES = 1024;

    /** Its event loop compiles as a few very large methods, which takes this many times the usual warm-up. */
    static final int WARM_UP = 3;

    private static final RunOptions UNCHECKED = RunOptions.DEFAULT.withoutChecks();

    /** As many puts are under way as SMPI's stream has between two flushes. */
    private final HardwareProfile machine =
            Profiles.load("textbook").with(List.of("nic.queue_depth=64")).profile();

    private final Operation large = Operation.of(OperationKind.PUT, LARGE_BYTES);
    private final Operation small = Operation.of(OperationKind.PUT, 8);
    private final Schedule zeroCopy = schedule("zcopy/write", large);
    private final Schedule inline = schedule("inject/write", small);
    private final Operation sum =
            Operation.of(OperationKind.ALLREDUCE, ALLREDUCE_BYTES).withRanks(ALLREDUCE_RANKS, 1);
    private final Schedule doubling = schedule("recursive_doubling", sum);
    private final ByteBuffer from = ByteBuffer.allocateDirect(LARGE_BYTES);
    private final ByteBuffer to = ByteBuffer.allocateDirect(LARGE_BYTES);

    @Benchmark
    public Execution largePut() {
        return Executor.run(large, zeroCopy, machine, UNCHECKED);
    }

    @Benchmark
    public ByteBuffer plainCopy() {
        return to.put(0, from, 0, LARGE_BYTES);
    }

    @Benchmark
    @OperationsPerInvocation(PUTS)
    public Execution stream() {
        return puts(1, PUTS);
    }

    @Benchmark
    @OperationsPerInvocation(MANY * PUTS)
    public Execution longStream() {
        return puts(1, MANY * PUTS);
    }

    /** The baseline of {@link #manyRanks}, with which it takes {@link Turns}. */
    Execution fewRanks() {
        return puts(RANKS, PUTS_PER_RANK);
    }

    @Benchmark
    @OperationsPerInvocation(MANY * RANKS * PUTS_PER_RANK)
    public Execution manyRanks() {
        return puts(MANY * RANKS, PUTS_PER_RANK);
    }

    @Benchmark
    public Execution allreduce() {
        return Executor.run(sum, doubling, machine, UNCHECKED);
    }

    private Execution puts(int ranks, int each) {
        return Executor.repeat(small.withRanks(ranks, 1), inline, machine, each, UNCHECKED);
    }

    private Schedule schedule(String protocol, Operation op) {
        return Planner.on(machine).plan(op).candidate(protocol).orElseThrow().schedule();
    }
}
