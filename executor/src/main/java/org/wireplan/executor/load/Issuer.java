package org.wireplan.executor.load;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.check.Inspector;
import org.wireplan.executor.clock.Clock;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.fabric.Port;
import org.wireplan.executor.interpreter.Connection;
import org.wireplan.executor.interpreter.OperationRun;
import org.wireplan.operation.Role;

/** One origin doing the same operation on the same buffers a number of times, with up to {@code depth} unfinished. */
final class Issuer implements Driver, OperationRun.Owner {
    /** Hears of each operation that finishes. */
    @Nullable
    Meter meter;

    private final Bench bench;
    private final Clock clock;
    private final Port origin;
    private final Connection route;
    private final Inspector inspector;
    private final int depth;
    private final boolean startsFresh;
    private final boolean staysFresh;
    private final double receiveNanos;
    private final List<OperationRun> runs = new ArrayList<>();
    private long unissued;
    private int unfinished;
    private int readingSource;
    private @Nullable OperationRun last;
    private boolean anyAborted;
    private double sourceFreeNanos;
    private double deliveredNanos;
    private double completeNanos;

    /**
     * In a first use, the first operation registers what the schedule says, and the others wait for it. In an endless
     * stream, every operation registers.
     */
    Issuer(Bench bench, Fabric fabric, Connection route, Inspector inspector, long count, PhaseRun.Rules rules) {
        this.bench = bench;
        this.clock = fabric.clock;
        this.origin = fabric.port(route.rank(Role.ORIGIN));
        this.route = route;
        this.inspector = inspector;
        this.unissued = count;
        this.depth = rules.depth();
        this.staysFresh = rules.firstUse() && count == OperationStream.ENDLESS;
        this.startsFresh = rules.firstUse() && !staysFresh && route.program.hasFirstUse();
        this.receiveNanos =
                route.program.costs.op.conditions().target().lateReceiveNanos().orElse(0);
    }

    @Override
    public void start() {
        if (receiveNanos > 0) {
            clock.at(receiveNanos, Event.of(() -> runs.forEach(OperationRun::postReceive)));
        }
        if (startsFresh) {
            issue(true);
        } else {
            fill();
        }
    }

    /** Makes the run for its operation of this number, if that is among the first that are under way together. */
    boolean prepare(int number) {
        boolean needed = number < Math.min(unissued, depth);
        if (needed) {
            route.addRun();
        }
        return needed;
    }

    /** Makes the next operation the last. */
    void windDown() {
        unissued = Math.min(unissued, 1);
    }

    private void fill() {
        while (unissued > 0 && unfinished < depth) {
            issue(staysFresh);
        }
    }

    private void issue(boolean firstUse) {
        OperationRun run = route.lend(this, firstUse);
        if (!run.isEquipped()) {
            inspector.equip(run);
            runs.add(run);
        }
        unfinished++;
        readingSource++;
        if (--unissued == 0) {
            last = run;
        }
        inspector.issued(unissued == 0);
        run.start(clock.now() >= receiveNanos);
    }

    @Override
    public void rangeFree(OperationRun run, long from, long to) {
        if (run == last && readingSource == 1) {
            inspector.reuseSource(from, to);
        }
    }

    @Override
    public void sourceFree(OperationRun run) {
        sourceFreeNanos = Math.max(clock.now(), origin.callEndsNanos());
        readingSource--;
    }

    @Override
    public void delivered(OperationRun run) {
        deliveredNanos = clock.now();
        inspector.delivered();
    }

    @Override
    public void signalled(OperationRun run) {
        inspector.signalled();
    }

    @Override
    public void complete(OperationRun run) {
        inspector.complete(run);
        finished();
    }

    private void finished() {
        completeNanos = clock.now();
        unfinished--;
        if (meter != null) {
            meter.finished();
        }
        fill();
    }

    @Override
    public void ended(OperationRun run) {
        if (run.isAborted()) {
            aborted(run);
        }
    }

    private void aborted(OperationRun run) {
        anyAborted = true;
        bench.findings.report(route.program.costs.protocol + " was aborted: " + run.problem() + ".");
        if (!run.hasFailed()) {
            unissued = 0;
        }
        if (!run.isComplete()) {
            finished();
        }
    }

    @Override
    public Milestones finish() {
        for (OperationRun run : runs) {
            if (run.isUnderWay()) {
                anyAborted = true;
                bench.findings.report("Deadlock: rank " + route.rank(Role.ORIGIN) + "'s "
                        + route.program.costs.op.kind() + " waits for " + run.describeWait() + ".");
            }
        }
        bench.tally.bytesMoved += inspector.finish(anyAborted);
        return new Milestones(sourceFreeNanos, deliveredNanos, completeNanos);
    }
}
