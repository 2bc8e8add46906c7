package org.wireplan.executor;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.wireplan.executor.clock.Clock;
import org.wireplan.executor.clock.Event;

/** Runs a cluster's clock for a program that waits, and knows every request that is still pending. */
final class Progress {
    private static final int MAX_REPORTED = 12;

    private final Clock clock;
    private final Set<Request> pending = new LinkedHashSet<>();
    private boolean running;
    private boolean closed;

    Progress(Clock clock) {
        this.clock = clock;
    }

    void started(Request request) {
        pending.add(request);
    }

    /** Stops the clock here, so that whoever waits for the request goes on at this very time. */
    void finished(Request request) {
        pending.remove(request);
        clock.pause();
    }

    /** Runs until the next request finishes, or nothing is left to do. */
    void step() {
        if (running || closed) {
            throw new IllegalStateException(closed ? "the cluster is closed" : "a callback cannot wait or test");
        }
        running = true;
        try {
            clock.run();
        } finally {
            running = false;
        }
    }

    void runUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (clock.isIdle() && !running) {
                throw new DeadlockException(waits());
            }
            step();
        }
    }

    void advance(double nanos) {
        if (!(nanos >= 0 && Double.isFinite(nanos))) {
            throw new IllegalArgumentException("time cannot pass by " + nanos + " ns");
        }
        Request timer = new Request(this, () -> "a timer");
        clock.at(clock.now() + nanos, Event.of(timer::complete));
        timer.await();
    }

    void close() {
        closed = true;
    }

    private List<String> waits() {
        List<String> waits = new ArrayList<>();
        pending.stream().limit(MAX_REPORTED).forEach(request -> waits.add(request.describeWait()));
        if (pending.size() > MAX_REPORTED) {
            waits.add("and " + (pending.size() - MAX_REPORTED) + " more");
        }
        return waits;
    }
}
