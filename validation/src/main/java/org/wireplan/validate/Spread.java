package org.wireplan.validate;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** A summary of errors or regrets. The percentiles are by nearest rank, and all is 0 where there are no values. */
public record Spread(double mean, double median, double p95, double max) {
    public static Spread of(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        if (sorted.length == 0) {
            return new Spread(0, 0, 0, 0);
        }
        return new Spread(
                Arrays.stream(sorted).sum() / sorted.length,
                percentile(sorted, 50),
                percentile(sorted, 95),
                sorted[sorted.length - 1]);
    }

    private static double percentile(double[] sorted, int percent) {
        return sorted[nearestRank(sorted.length, percent)];
    }

    /** The index of a percentile among this many sorted values. */
    static int nearestRank(int count, int percent) {
        return (int) (((long) count * percent - 1) / 100);
    }
}
