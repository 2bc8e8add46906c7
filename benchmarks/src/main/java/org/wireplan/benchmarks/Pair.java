package org.wireplan.benchmarks;

import java.util.Comparator;
import java.util.List;

/** A time and that of its baseline. */
record Pair(double nanos, double baselineNanos) {
    /** The pair whose ratio is the median, of an odd number. */
    static Pair median(List<Pair> pairs) {
        return pairs.stream()
                .sorted(Comparator.comparingDouble(pair -> pair.nanos / pair.baselineNanos))
                .toList()
                .get(pairs.size() / 2);
    }
}
