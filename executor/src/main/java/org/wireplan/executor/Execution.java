package org.wireplan.executor;

import java.util.List;

/**
 * What happened when a schedule ran. With several origins, each time is that of the last. With reuse, each is the mean
 * over the uses.
 *
 * @param timeNanos the time that the operation's goal asks for
 * @param checked whether the bytes were checked
 * @param problems wrong bytes, broken hardware rules, failed completions and deadlocks, each as a sentence. With any,
 *     the times mean little
 * @param counts of the first use; for the throughput goal, of one operation alone. Only the failures are of all that ran
 * @param traffic of a collective, by sender and then by receiver; otherwise empty
 * @param trace empty unless it was asked for
 */
public record Execution(
        double timeNanos,
        double sourceFreeNanos,
        double deliveredNanos,
        double completeNanos,
        boolean checked,
        List<String> problems,
        Counts counts,
        List<PairTraffic> traffic,
        Trace trace) {
    public Execution {
        problems = List.copyOf(problems);
        traffic = List.copyOf(traffic);
    }

    /** Whether every byte was checked and right, and no rule was broken. */
    public boolean verified() {
        return checked && problems.isEmpty();
    }
}
