package org.wireplan.validate;

import java.util.List;
import java.util.OptionalDouble;

/**
 * One protocol's times over many runs with faults.
 *
 * @param nanos the times of the runs that were not aborted, in rising order
 * @param aborted the runs in which an injected failed completion aborted an operation
 * @param problems wrong bytes or broken rules in the other runs
 */
public record Tail(String protocol, List<Double> nanos, int aborted, List<String> problems) {
    public Tail {
        nanos = nanos.stream().sorted().toList();
        problems = List.copyOf(problems);
    }

    /** By nearest rank, for 1 to 100. Empty if no run finished. */
    public OptionalDouble percentile(int percent) {
        return nanos.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(Spread.percentile(
                        nanos.stream().mapToDouble(Double::doubleValue).toArray(), percent));
    }
}
