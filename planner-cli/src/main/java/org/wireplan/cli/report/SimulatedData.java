package org.wireplan.cli.report;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.cli.output.Fields;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.profile.HardwareProfile;

/** The two fastest protocols at every other power of two, run in the executor. */
final class SimulatedData {
    private static final long LARGEST_BYTES = 4L << 20;
    private static final long MOST_BYTES_OF_ALL_RANKS = 32L << 20;
    private static final int PROTOCOLS_PER_SIZE = 2;

    private SimulatedData() {}

    static Fields of(Planner planner, Operation op) {
        List<Fields> runs = new ArrayList<>();
        Fields all = new Fields().put("runs", runs);
        try {
            for (long size : SizeGrid.stops(op)) {
                boolean powerOfFour = Long.bitCount(size) == 1 && Long.numberOfTrailingZeros(size) % 2 == 0;
                if (SizeGrid.isFixed(op) || (powerOfFour && size <= largest(op))) {
                    Plan plan = planner.sample(op.withSize(size));
                    plan.candidates().stream()
                            .limit(PROTOCOLS_PER_SIZE)
                            .forEach(candidate -> runs.add(run(plan.operation(), candidate, planner.machine())));
                }
            }
        } catch (InputException tooLarge) {
            all.put("stopped", tooLarge.problems().get(0));
        }
        return all;
    }

    private static long largest(Operation op) {
        int ranks = op.conditions().ranks();
        return op.kind().isCollective()
                ? Math.min(LARGEST_BYTES, MOST_BYTES_OF_ALL_RANKS / ranks / op.blocksInAVector())
                : LARGEST_BYTES;
    }

    private static Fields run(Operation op, Candidate candidate, HardwareProfile machine) {
        Execution execution = Executor.run(op, candidate.schedule(), machine);
        return new Fields()
                .put("size", op.sizeBytes())
                .put("protocol", candidate.protocol())
                .put("predicted", candidate.timeNanos())
                .put("time", execution.timeNanos())
                .put("problems", execution.problems());
    }
}
