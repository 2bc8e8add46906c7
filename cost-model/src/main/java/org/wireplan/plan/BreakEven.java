package org.wireplan.plan;

import java.util.Optional;
import org.wireplan.operation.Operation;
import org.wireplan.units.Bisection;

/**
 * From {@code uses} uses of a buffer on, it is fastest to register it.
 *
 * @param protocol the one that registers and then wins
 * @param before the one that wins with one use fewer; empty if registering pays at once
 */
public record BreakEven(long uses, String protocol, Optional<String> before) {
    private static final long MOST_USES = 1L << 40;

    static Optional<BreakEven> find(Planner planner, Operation op) {
        if (!registers(planner, op, MOST_USES)) {
            return Optional.empty();
        }
        long tooFew = Bisection.last(0, MOST_USES, uses -> !registers(planner, op, uses));
        Optional<String> before =
                tooFew == 0 ? Optional.empty() : best(planner, op, tooFew).map(Candidate::protocol);
        return best(planner, op, tooFew + 1).map(best -> new BreakEven(tooFew + 1, best.protocol(), before));
    }

    private static boolean registers(Planner planner, Operation op, long uses) {
        return best(planner, op, uses).stream()
                .anyMatch(best -> best.schedule().flow().registers());
    }

    private static Optional<Candidate> best(Planner planner, Operation op, long uses) {
        return planner.best(op.withUses(uses));
    }
}
