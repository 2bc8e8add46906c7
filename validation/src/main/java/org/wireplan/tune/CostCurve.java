package org.wireplan.tune;

import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One protocol's time along a series: a fixed cost plus a cost per unit, bent to pass through the measured sizes.
 * The line gives the shape between and beyond them; the bends keep the steps that caches and segment limits make.
 */
final class CostCurve {
    /** How far beyond the measured sizes, as a factor, the curve is still believed. */
    private static final double REACH = 8;

    private final ProtocolCost line;
    private final NavigableMap<Long, Double> logResiduals = new TreeMap<>();

    CostCurve(String protocol, SortedMap<Shape, Double> nanos) {
        double[] terms = fitLine(nanos);
        nanos.forEach((shape, time) ->
                logResiduals.put(shape.blockBytes(), Math.log(time / (terms[0] + terms[1] * shape.work()))));
        double[] errors = logResiduals.values().stream()
                .mapToDouble(residual -> Math.abs(Math.expm1(-residual)))
                .toArray();
        line = new ProtocolCost(
                protocol, nanos.firstKey(), nanos.lastKey(), terms[0], terms[1], StatUtils.percentile(errors, 50));
    }

    ProtocolCost line() {
        return line;
    }

    /** The time, or infinity for a shape far from any that was measured. */
    double nanos(Shape shape) {
        long size = shape.blockBytes();
        if (size * REACH < logResiduals.firstKey() || size / REACH > logResiduals.lastKey()) {
            return Double.POSITIVE_INFINITY;
        }
        return (line.fixedNanos() + line.nanosPerUnit() * shape.work()) * Math.exp(logResidual(size));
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
    private static double[] fitLine(Map<Shape, Double> nanos) {
        RealMatrix relative = MatrixUtils.createRealMatrix(nanos.entrySet().stream()
                .map(point -> new double[] {1 / point.getValue(), point.getKey().work() / point.getValue()})
                .toArray(double[][]::new));
        boolean hasSlope = nanos.keySet().stream().map(Shape::work).distinct().count() > 1;
        double[] both = leastSquares(relative);
        if (!hasSlope || both[1] <= 0) {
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
