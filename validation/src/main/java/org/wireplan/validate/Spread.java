package org.wireplan.validate;

import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** A summary of errors or regrets. The percentiles are by nearest rank, and all is 0 where there are no values. */
public record Spread(double mean, double median, double p95, double max) {
    public static Spread of(DoubleStream values) {
        double[] all = values.toArray();
        return all.length == 0
                ? new Spread(0, 0, 0, 0)
                : new Spread(StatUtils.mean(all), percentile(all, 50), percentile(all, 95), StatUtils.max(all));
    }

    static double percentile(double[] values, int percent) {
        return new Percentile()
                .withEstimationType(Percentile.EstimationType.R_1)
                .evaluate(values, percent);
    }
}
