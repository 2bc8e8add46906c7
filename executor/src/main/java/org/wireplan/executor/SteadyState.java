package org.wireplan.executor;

import java.util.List;
import java.util.OptionalDouble;
import org.wireplan.executor.load.OperationStream;
import org.wireplan.executor.load.PhaseRun;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Schedule;
import org.wireplan.schedule.Step;

/**
 * Measures what one more operation at each origin adds to a long stream.
 *
 * <p>A stream keeps {@code nic.queue_depth} operations unfinished, but a few large ones fill the machine as well as
 * hundreds do. So the depth starts low, and grows until some hardware is never idle or the time stops falling.
 */
final class SteadyState {
    private static final double TOLERANCE = 0.004;
    private static final double UNSETTLED = 0.98;
    private static final int MIN_DEPTH = 3;
    private static final int MOST_BUNCHED = 256;
    private static final long MOST_BUNCHED_BYTES = 4 << 20;
    private static final int GROWTH = 3;
    /** The length of the measurement, in depths: longer where that is cheap. The warm-up is half as long. */
    private static final int MEASURED = 4;

    private static final int MOST_MEASURED = 16;
    private static final int LONGEST = 64;
    private static final double AFFORDABLE_PACKETS = 2000;
    private static final double BYTES_LIKE_A_PACKET = 512;

    /** The time, and the problems and trace of the stream that gave it. */
    record Result(double nanos, List<String> problems, long failures, Trace trace) {}

    private final Operation op;
    private final Schedule schedule;
    private final HardwareProfile machine;
    private final RunOptions options;
    private final boolean fresh;

    /** With {@code fresh}, every operation registers its buffers. */
    SteadyState(Operation op, Schedule schedule, HardwareProfile machine, RunOptions options, boolean fresh) {
        this.fresh = fresh;
        this.op = withoutDelays(op);
        this.schedule = schedule;
        this.machine = machine;
        this.options = options;
    }

    /** What happens once, from time zero, is long over in the steady state. */
    private static Operation withoutDelays(Operation op) {
        TargetState state = op.conditions().target();
        OptionalDouble late = state.lateReceiveNanos().isPresent() ? OptionalDouble.of(0) : OptionalDouble.empty();
        return op.withTargetState(new TargetState(0, state.progress(), late));
    }

    /** Copies by a GPU fall into a rhythm that depends on how many wait, so their stream starts as deep as is affordable. */
    private int bunchedDepth() {
        Gpu gpu = machine.gpu();
        boolean copies = schedule.flow().steps().stream()
                .map(Step::action)
                .anyMatch(action -> action instanceof Action.Copy
                        || action instanceof Action.Reduce
                        || action instanceof Action.Fill);
        if (gpu == null || !op.touchesGpu() || !copies) {
            return 0;
        }
        return (int) Math.min(MOST_BUNCHED, MOST_BUNCHED_BYTES / Math.max(1, op.sizeBytes()));
    }

    Result measure() {
        double aloneNanos;
        double busiestNanos;
        double work;
        try (Run run = new Run(RunOptions.DEFAULT.withoutChecks())) {
            PhaseRun alone = PhaseRun.of(run.bench, machine, op, schedule, 1, 1, fresh);
            aloneNanos = alone.runToLast().completeNanos();
            busiestNanos = alone.busiestNanos();
            Counts counts = run.counts();
            work = 1 + counts.packets() + (counts.bytesCopied() + counts.bytesMoved()) / BYTES_LIKE_A_PACKET;
        }
        int most = machine.nic().queueDepth();
        double filling = busiestNanos == 0 ? 0 : Math.ceil(1.5 * aloneNanos / busiestNanos);
        int depth = (int) Math.min(most, Math.max(Math.max(MIN_DEPTH, bunchedDepth()), filling));
        Result result = settled(depth, work, busiestNanos);
        while (depth < most && result.problems.isEmpty() && !isClose(result.nanos, busiestNanos)) {
            depth = (int) Math.min(most, (long) GROWTH * depth);
            double before = result.nanos;
            result = settled(depth, work, busiestNanos);
            if (isClose(result.nanos, before)) {
                break;
            }
        }
        return result;
    }

    private static boolean isClose(double nanos, double otherNanos) {
        return Math.abs(nanos - otherNanos) <= TOLERANCE * otherNanos;
    }

    /** A stream that outruns its busiest hardware is still working off its start, so it is measured for longer. */
    private Result settled(int depth, double work, double busiestNanos) {
        long depths = (long) Math.max(MEASURED, Math.min(MOST_MEASURED, AFFORDABLE_PACKETS / work / depth));
        Result result = stream(depth, depths);
        while (result.problems.isEmpty() && result.nanos < UNSETTLED * busiestNanos && depths < LONGEST) {
            depths *= GROWTH;
            result = stream(depth, depths);
        }
        return result;
    }

    private Result stream(int depth, long depthsMeasured) {
        try (Run run = new Run(options)) {
            PhaseRun phase = PhaseRun.of(run.bench, machine, op, schedule, OperationStream.ENDLESS, depth, fresh);
            double nanos = phase.runStreams(depthsMeasured);
            return new Result(nanos, run.problems(), run.counts().failures(), run.trace());
        }
    }
}
