package org.wireplan.executor.fabric;

import java.util.function.IntFunction;
import org.wireplan.executor.clock.Clock;
import org.wireplan.executor.clock.DelayLine;
import org.wireplan.executor.clock.Resource;
import org.wireplan.profile.Link;

/** A node's NICs, one for each rail, with the bus and the atomic unit that they share. */
final class Adapter {
    final Resource bus;
    final Resource incomingBus;
    final Rail[] rails;

    /** How many atomics have stored something here. */
    long atomicStores;

    private final Clock clock;
    private final Resource atomicUnit;
    private final DelayLine atomics;
    private final Tracer.Lane atomicLane;

    Adapter(Fabric fabric, Link link, IntFunction<Tracer.Lane> railLanes, Tracer.Lane atomicLane) {
        this.atomicLane = atomicLane;
        clock = fabric.clock;
        bus = fabric.newResource();
        incomingBus = fabric.newResource();
        atomicUnit = fabric.newResource();
        atomics = new DelayLine(clock);
        rails = new Rail[link.rails()];
        for (int i = 0; i < rails.length; i++) {
            rails[i] = new Rail(fabric, this, link.hops(), railLanes.apply(i));
        }
    }

    /** Fires an atomic once it has had its turn. */
    void serve(Transfer atomic, double nanos) {
        double end = atomicUnit.take(clock.now(), nanos);
        atomics.at(end, atomic);
        atomicLane.add("reduce", atomic.verb.costs.protocol, end - nanos, end);
    }
}
