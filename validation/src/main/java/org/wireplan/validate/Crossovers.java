package org.wireplan.validate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;

/**
 * Finds the sizes on either side of each change of protocol, by planning at doubling sizes and bisecting. An exact table
 * costs far more for a stream or a layout. This misses only a protocol that wins and loses again
 * to the same rival within one doubling.
 */
final class Crossovers {
    /** The choice at a size, which is counted in the operation's units. */
    private record Probe(long units, Optional<String> protocol) {}

    private final Planner planner;
    private final Operation op;
    private final List<Long> sizes = new ArrayList<>();

    private Crossovers(Planner planner, Operation op) {
        this.planner = planner;
        this.op = op;
    }

    static List<Long> upTo(long largestBytes, Planner planner, Operation op) {
        Crossovers found = new Crossovers(planner, op);
        long most = largestBytes / op.unitBytes();
        Probe below = found.probe(1);
        while (below.units < most) {
            Probe above = found.probe(Math.min(most, 2 * below.units));
            found.between(below, above);
            below = above;
        }
        return found.sizes;
    }

    private void between(Probe below, Probe above) {
        if (below.protocol.equals(above.protocol)) {
            return;
        }
        if (above.units == below.units + 1) {
            sizes.addAll(List.of(below.units * op.unitBytes(), above.units * op.unitBytes()));
            return;
        }
        Probe middle = probe((below.units + above.units) / 2);
        between(below, middle);
        between(middle, above);
    }

    private Probe probe(long units) {
        return new Probe(
                units, planner.best(op.withSize(units * op.unitBytes())).map(Candidate::protocol));
    }
}
