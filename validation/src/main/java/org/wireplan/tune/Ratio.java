package org.wireplan.tune;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The defaults' time over another, so that above 1 is faster, with its 95% confidence interval. */
public record Ratio(double value, double low, double high) {

    /** Student's interval for the mean of at least two logarithms. */
    static Ratio ofLogs(double[] logs) {
        DescriptiveStatistics sample = new DescriptiveStatistics(logs);
        double t = new TDistribution(logs.length - 1).inverseCumulativeProbability(0.975);
        double margin = t * sample.getStandardDeviation() / Math.sqrt(logs.length);
        double mean = sample.getMean();
        return new Ratio(Math.exp(mean), Math.exp(mean - margin), Math.exp(mean + margin));
    }

    boolean isClearlyFaster() {
        return low > 1;
    }

    /** Whether the whole interval lies below 1. */
    public boolean isClearlySlower() {
        return high < 1;
    }
}
