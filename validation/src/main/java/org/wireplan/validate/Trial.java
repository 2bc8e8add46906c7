package org.wireplan.validate;

import java.util.List;
import org.wireplan.cost.Price;
import org.wireplan.executor.Execution;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;

/**
 * One candidate, predicted and executed.
 *
 * @param problems the wrong bytes and broken rules that the executor found
 */
public record Trial(
        Operation operation,
        String protocol,
        Price.Method method,
        double predictedNanos,
        double executedNanos,
        List<String> problems) {
    /** Nothing takes less than a picosecond, so that much stands for no time at all in a ratio. */
    private static final double NO_TIME = 1e-3;

    public Trial {
        problems = List.copyOf(problems);
    }

    public static Trial of(Operation op, Candidate candidate, Execution execution) {
        return new Trial(
                op,
                candidate.protocol(),
                candidate.price().method(),
                candidate.timeNanos() / candidate.price().correction(),
                execution.timeNanos(),
                execution.problems());
    }

    public boolean verified() {
        return problems.isEmpty();
    }

    /** |predicted - executed| / executed, and 0 where both are 0. */
    public double error() {
        return Math.abs(predictedNanos - executedNanos) / Math.max(executedNanos, NO_TIME);
    }

    /** This trial's executed time over another's, minus one; 0 if it is no slower. */
    double lossAgainst(Trial other) {
        return Math.max(0, executedNanos / Math.max(other.executedNanos, NO_TIME) - 1);
    }
}
