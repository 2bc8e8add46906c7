package org.wireplan.benchmarks;

import java.util.Comparator;
import java.util.List;

/** A figure and that of its baseline. */
record Pair(double measured, double baseline) {
    double ratio() {
        return measured / baseline;
    }

    /** The pair whose ratio is the median, of an odd number. */
    static Pair median(List<Pair> pairs) {
        return pairs.stream()
                .sorted(Comparator.comparingDouble(Pair::ratio))
                .toList()
                .get(pairs.size() / 2);
    }
}
