package org.wireplan.executor;

import java.util.List;

/**
 * What happened in one step of a workload. The fields that it shares with {@link Execution} mean the same.
 *
 * @param phases in the order in which they were given
 */
public record WorkloadExecution(
        List<PhaseTimes> phases, boolean checked, List<String> problems, Counts counts, Trace trace) {
    /**
     * The times of one phase, from its own start.
     *
     * @param timeNanos until every entry is complete
     * @param entryNanos until each entry's last operation is complete
     */
    public record PhaseTimes(double timeNanos, List<Double> entryNanos) {
        public PhaseTimes {
            entryNanos = List.copyOf(entryNanos);
        }
    }

    public WorkloadExecution {
        phases = List.copyOf(phases);
        problems = List.copyOf(problems);
    }

    public double timeNanos() {
        return phases.stream().mapToDouble(PhaseTimes::timeNanos).sum();
    }

    public boolean verified() {
        return checked && problems.isEmpty();
    }
}
