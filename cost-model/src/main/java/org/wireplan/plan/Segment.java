package org.wireplan.plan;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sizes over which the choice is the same and every protocol's cost is close to a straight line.
 *
 * @param costs by protocol, for those that can be used throughout
 * @param least the cost that regret is measured against
 * @param bound something other than cost made the choice, so it must not be folded away
 */
record Segment(long from, long to, @Nullable Candidate chosen, Map<String, Cost> costs, Cost least, boolean bound) {

    /** At the segment's first and last size. */
    record Cost(double atFrom, double atTo) {}

    /** The most that a protocol loses against {@code other} here; infinite if it cannot be used. */
    double loss(String protocol, Cost other) {
        Cost cost = costs.get(protocol);
        return cost == null
                ? Double.POSITIVE_INFINITY
                : Math.max(Ranking.regret(cost.atFrom(), other.atFrom()), Ranking.regret(cost.atTo(), other.atTo()));
    }

    /** Whether another of these protocols may be within this factor of the choice. */
    boolean isContested(Set<String> rivals, double factor) {
        Cost own = costs.get(protocol());
        return own != null
                && rivals.stream()
                        .filter(rival -> !rival.equals(protocol()))
                        .map(costs::get)
                        .anyMatch(cost -> cost != null
                                && (cost.atFrom() <= factor * own.atFrom() || cost.atTo() <= factor * own.atTo()));
    }

    String protocol() {
        return chosen == null ? Table.NONE : chosen.protocol();
    }

    double costAt(Cost cost, long size) {
        return size == from
                ? cost.atFrom()
                : cost.atFrom() + (cost.atTo() - cost.atFrom()) * ((double) (size - from) / (double) (to - from));
    }
}
