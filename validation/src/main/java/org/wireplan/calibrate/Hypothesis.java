package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;

/**
 * One guess at a machine, and at what a library chose on it.
 *
 * @param tiers for each set of switch points, the tier at each of its sizes; it never goes down
 */
record Hypothesis(List<Unknown> unknowns, Packets packets, List<List<Integer>> tiers) {
    /** The whole numbers that say how a message is cut up and forwarded. */
    record Packets(int hops, long mtuBytes, long mediumLimitBytes) {}

    Hypothesis with(int index, Unknown unknown) {
        return new Hypothesis(replaced(unknowns, index, unknown), packets, tiers);
    }

    Hypothesis with(Packets other) {
        return new Hypothesis(unknowns, other, tiers);
    }

    Hypothesis withTiers(int switches, List<Integer> bySize) {
        return new Hypothesis(unknowns, packets, replaced(tiers, switches, bySize));
    }

    /** Every unknown's cost at one size. */
    double[] costsAt(long sizeBytes) {
        return unknowns.stream()
                .mapToDouble(unknown -> Math.exp(unknown.bands().at(sizeBytes)))
                .toArray();
    }

    private static <T> List<T> replaced(List<T> list, int index, T element) {
        List<T> copy = new ArrayList<>(list);
        copy.set(index, element);
        return copy;
    }
}
