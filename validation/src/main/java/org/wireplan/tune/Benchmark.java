package org.wireplan.tune;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A program that times a library. */
interface Benchmark {

    /**
     * What one run gave, which may be only part of what was asked.
     *
     * @param table the protocols that the library said it would use
     */
    record Run(Optional<ProtocolRanges> table, Map<Shape, Double> nanos, ScratchDirectory.Outcome outcome) {}

    /** Times the shapes in order. With no shapes it only finds the table. */
    Run run(Scenario scenario, Settings settings, List<Shape> shapes, long limitNanos) throws InterruptedException;

    /** The settings to search among, once the defaults have run and shown which layer carries the operation. */
    default List<SearchSpace.Forcing> forcings(Scenario scenario) {
        return scenario.space().forcings(scenario.op());
    }

    /** Where the two ranks ran, if they said. */
    default List<String> hosts() {
        return List.of();
    }

    /** What the user should know about how it measured. */
    List<String> notes();
}
