package org.wireplan.measurement;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongToDoubleFunction;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One protocol's measured time: a fixed cost plus a cost per unit, bent to pass through the measured sizes. The line
 * gives the shape between and beyond them; the bends keep the steps that caches and segment limits make.
 */
public final class CostCurve {
    /** How far beyond the measured sizes, as a factor, the curve is still believed. */
    private static final double REACH = 8;

    /** A slope under this share of the fixed cost is an error of rounding. */
    private static final double FLAT = 1e-15;

    private final LongToDoubleFunction work;
    private final double fixedNanos;
    private final double nanosPerUnit;
    private final NavigableMap<Long, Double> logResiduals = new TreeMap<>();

    /** {@code work} gives the units at a size: its bytes, or the blocks of a strided message. */
    public CostCurve(Map<Long, Double> nanos, LongToDoubleFunction work) {
        this.work = work;
        double[] terms = fitLine(nanos, work);
        fixedNanos = terms[0];
        nanosPerUnit = terms[1];
        nanos.forEach((size, time) -> logResiduals.put(size, Math.log(time / line(size))));
    }

    /** The line's time for no work. */
    public double fixedNanos() {
        return fixedNanos;
    }

    /** The line's slope. */
    public double nanosPerUnit() {
        return nanosPerUnit;
    }

    /** The median distance of a measured size from the line, as a fraction. */
    public double error() {
        return StatUtils.percentile(
                logResiduals.values().stream()
                        .mapToDouble(residual -> Math.abs(Math.expm1(-residual)))
                        .toArray(),
                50);
    }

    /** The time, or infinity for a size far from any that was measured. */
    public double nanos(long size) {
        if (size * REACH < logResiduals.firstKey() || size / REACH > logResiduals.lastKey()) {
            return Double.POSITIVE_INFINITY;
        }
        return line(size) * Math.exp(logResidual(size));
    }

    private double line(long size) {
        return fixedNanos + nanosPerUnit * work.applyAsDouble(size);
    }

    private double logResidual(long size) {
        long within = Math.max(logResiduals.firstKey(), Math.min(size, logResiduals.lastKey()));
        Map.Entry<Long, Double> below = logResiduals.floorEntry(within);
        Map.Entry<Long, Double> above = logResiduals.ceilingEntry(within);
        if (below.getKey().equals(above.getKey())) {
            return below.getValue();
        }
        double share = Math.log((double) within / below.getKey()) / Math.log((double) above.getKey() / below.getKey());
        return below.getValue() + share * (above.getValue() - below.getValue());
    }

    /** Least squares on relative error, with neither term negative. */
    private static double[] fitLine(Map<Long, Double> nanos, LongToDoubleFunction work) {
        RealMatrix relative = MatrixUtils.createRealMatrix(nanos.entrySet().stream()
                .map(point ->
                        new double[] {1 / point.getValue(), work.applyAsDouble(point.getKey()) / point.getValue()})
                .toArray(double[][]::new));
        double[] both = leastSquares(relative);
        if (nanos.size() < 2 || both[1] <= both[0] * FLAT) {
            return new double[] {leastSquares(relative.getColumnMatrix(0))[0], 0};
        }
        return both[0] < 0 ? new double[] {0, leastSquares(relative.getColumnMatrix(1))[0]} : both;
    }

    private static double[] leastSquares(RealMatrix relative) {
        return new SingularValueDecomposition(relative)
                .getSolver()
                .solve(new ArrayRealVector(relative.getRowDimension(), 1))
                .toArray();
    }
}
