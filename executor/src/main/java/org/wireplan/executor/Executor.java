package org.wireplan.executor;

import java.util.Collections;
import java.util.List;
import org.wireplan.executor.fabric.Placement;
import org.wireplan.executor.load.Milestones;
import org.wireplan.executor.load.PhaseRun;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.schedule.Schedule;
import org.wireplan.workload.Compute;

/**
 * Runs a schedule on a simulated machine, moves its bytes and checks them. Any number of threads may call it at once.
 *
 * <p>What a schedule does wrong is in the result. Each method throws an {@link InputException}, before the run starts,
 * for an impossible operation or one that does not fit in memory.
 */
public final class Executor {
    private Executor() {}

    public static Execution run(Operation op, Schedule schedule, HardwareProfile machine) {
        return run(op, schedule, machine, RunOptions.DEFAULT);
    }

    /** Runs it under its conditions: its goal, reuse, target and number of ranks. */
    public static Execution run(Operation asked, Schedule schedule, HardwareProfile machine, RunOptions options) {
        Operation op = asked.checked().asOneTransfer();
        Execution alone = repeat(op, schedule, machine, 1, options);
        if (op.goal() != Goal.THROUGHPUT
                || schedule.flow().isAmongAll()
                || !alone.problems().isEmpty()) {
            return alone;
        }
        boolean registers = schedule.flow().registers();
        SteadyState.Result stream = new SteadyState(op, schedule, machine, options, registers).measure();
        double nanos = stream.nanos();
        long uses = op.conditions().uses();
        if (registers && uses > 1 && stream.problems().isEmpty()) {
            stream = new SteadyState(op, schedule, machine, options, false).measure();
            nanos = stream.nanos() + (nanos - stream.nanos()) / (double) uses;
        }
        return new Execution(
                nanos,
                alone.sourceFreeNanos(),
                alone.deliveredNanos(),
                alone.completeNanos(),
                options.checked(),
                stream.problems(),
                alone.counts().withFailures(stream.failures()),
                alone.traffic(),
                stream.trace());
    }

    /**
     * Each origin does the operation {@code count} times on the same buffers, and keeps {@code nic.queue_depth}
     * unfinished. The times and counts are those of the whole run, whatever the goal.
     */
    public static Execution repeat(
            Operation op, Schedule schedule, HardwareProfile machine, long count, RunOptions options) {
        if (count < 1) {
            throw new InputException("An operation cannot be done " + count + " times.");
        }
        Operation checked = op.checked().asOneTransfer();
        int depth = machine.nic().queueDepth();
        try (Run run = new Run(options)) {
            PhaseRun first = PhaseRun.of(run.bench, machine, checked, schedule, count, depth, true);
            Milestones times = first.runToLast();
            Counts counts = run.counts();
            Trace trace = run.trace();
            long uses = op.conditions().uses();
            if (uses > 1 && count == 1 && first.hasFirstUse()) {
                times = times.meanWith(
                        PhaseRun.of(run.bench, machine, checked, schedule, count, depth, false)
                                .runToLast(),
                        uses);
            }
            return new Execution(
                    times.of(op.goal()),
                    times.sourceFreeNanos(),
                    times.deliveredNanos(),
                    times.completeNanos(),
                    options.checked(),
                    run.problems(),
                    counts.withFailures(run.bench.tally.failures),
                    run.traffic(),
                    trace);
        }
    }

    /**
     * Runs one step of a workload. The entries of a phase start at once, and the next phase starts when all are
     * complete. The ranks fill nodes {@code ranksPerNode} at a time.
     */
    public static WorkloadExecution runStep(
            List<List<Traffic>> phases, int ranks, int ranksPerNode, HardwareProfile machine, RunOptions options) {
        return runStep(phases, Collections.nCopies(phases.size(), Compute.NONE), ranks, ranksPerNode, machine, options);
    }

    /** The same, with what the ranks compute in each phase. */
    public static WorkloadExecution runStep(
            List<List<Traffic>> phases,
            List<Compute> computes,
            int ranks,
            int ranksPerNode,
            HardwareProfile machine,
            RunOptions options) {
        return new Steps(machine, new Placement(ranks, ranksPerNode), options).run(phases, computes);
    }
}
