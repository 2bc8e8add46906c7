package org.wireplan.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

/** Plans of a put on {@code textbook}. */
@State(Scope.Thread)
public class Planning {
    private final Planner planner = Planner.on(Profiles.load("textbook").profile());
    private final Operation mebibyte = Operation.of(OperationKind.PUT, 1 << 20);
    private final Operation tebibyte = mebibyte.withSize(1L << 40);
    private final Operation mebibyteOfBlocks = mebibyte.withOriginLayout(Layout.strided(64, 256));
    private final Operation billionBlocks = mebibyteOfBlocks.withSize(64 * 1_000_000_000L);
    private final Operation allreduce = Operation.of(OperationKind.ALLREDUCE, 16 << 20);

    @Benchmark
    public Plan mebibyte() {
        return planner.plan(mebibyte);
    }

    @Benchmark
    public Plan tebibyte() {
        return planner.plan(tebibyte);
    }

    @Benchmark
    public Plan mebibyteOfBlocks() {
        return planner.plan(mebibyteOfBlocks);
    }

    @Benchmark
    public Plan billionBlocks() {
        return planner.plan(billionBlocks);
    }

    @Benchmark
    public Table table() {
        return Tables.overSize(planner, mebibyte, Tables.DEFAULT_TOLERANCE);
    }

    /** The vector has more elements than there are ranks, so no algorithm gives way to a simpler one. */
    @Benchmark
    public Plan millionRanks() {
        return planner.plan(allreduce.withRanks(1 << 20, 1));
    }

    Plan thousandRanks() {
        return planner.plan(allreduce.withRanks(1 << 10, 1));
    }
}
