package org.wireplan.workload;

import java.util.List;
import org.wireplan.input.InputException;

/**
 * Entries that start at once. The phase ends when all are complete, and every rank has computed.
 *
 * @param repeat how often it runs in a step, one time after the other; a fraction if not in every step
 */
public record Phase(String name, double repeat, List<Entry> entries, Compute compute) {
    public Phase {
        entries = List.copyOf(entries);
        if ((entries.isEmpty() && compute.nanos() == 0) || !(repeat > 0 && repeat <= Numbers.MOST)) {
            throw new InputException(
                    name + " needs at least one operation or some compute, and a repeat above 0 and at most 1e15.");
        }
    }

    /** Of communication alone. */
    public Phase(String name, double repeat, List<Entry> entries) {
        this(name, repeat, entries, Compute.NONE);
    }
}
