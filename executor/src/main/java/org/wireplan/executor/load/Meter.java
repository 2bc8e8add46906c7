package org.wireplan.executor.load;

import java.util.List;
import org.wireplan.executor.clock.Clock;

/**
 * Averages the times between the completions of endless streams, and then winds them down. Completions come in bursts
 * as long as a window or a queue, so the weights fade in and out, and it does not matter where in a burst the
 * measurement starts or stops.
 */
final class Meter {
    private final List<Issuer> issuers;
    private final Clock clock;
    private final long warmUp;
    private final long measured;
    private long finished;
    private double lastNanos;
    private double weightedNanos;
    private double weights;

    Meter(List<Issuer> issuers, Clock clock, int depth, long depthsMeasured) {
        this.issuers = issuers;
        this.clock = clock;
        warmUp = depthsMeasured / 2 * depth * issuers.size();
        measured = depthsMeasured * depth * issuers.size();
    }

    void finished() {
        long index = finished++ - warmUp;
        if (index >= 0 && index < measured) {
            double sine = StrictMath.sin(Math.PI * (index + 0.5) / measured);
            double weight = sine * sine * sine * sine;
            weightedNanos += weight * (clock.now() - lastNanos);
            weights += weight;
        }
        lastNanos = clock.now();
        if (index == measured - 1) {
            issuers.forEach(Issuer::windDown);
        }
    }

    double meanNanos() {
        return weights == 0 ? lastNanos : weightedNanos / weights;
    }
}
