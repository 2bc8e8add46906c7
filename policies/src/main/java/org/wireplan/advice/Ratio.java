package org.wireplan.advice;

import java.util.Collection;
import java.util.function.ToDoubleFunction;

/** The defaults' time over another, so that above 1 is faster, and the interval in which it is expected to lie. */
public record Ratio(double value, double low, double high) {
    /** No change. */
    public static final Ratio ONE = exactly(1);

    /** With no interval. */
    public static Ratio exactly(double value) {
        return new Ratio(value, value, value);
    }

    /** Within a factor of {@code spread} either way. */
    public static Ratio within(double value, double spread) {
        return new Ratio(value, value / spread, value * spread);
    }

    /** The geometric mean of {@code count} ratios, of which all but these are 1. Their errors are taken to move together. */
    public static Ratio mean(Collection<Ratio> ratios, int count) {
        return new Ratio(
                mean(ratios, count, Ratio::value), mean(ratios, count, Ratio::low), mean(ratios, count, Ratio::high));
    }

    private static double mean(Collection<Ratio> ratios, int count, ToDoubleFunction<Ratio> figure) {
        return Math.exp(ratios.stream().mapToDouble(figure).map(Math::log).sum() / Math.max(1, count));
    }

    /** Whether the whole interval lies above 1. */
    public boolean isClearlyFaster() {
        return low > 1;
    }

    /** Whether the whole interval lies below 1. */
    public boolean isClearlySlower() {
        return high < 1;
    }
}
