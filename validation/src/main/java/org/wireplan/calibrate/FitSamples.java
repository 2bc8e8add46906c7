package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.wireplan.diagnose.Diagnosis;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.Skipped;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;

/** The points that a fit rests on: no lone outlier, and no more of a dense curve than its shape needs. */
record FitSamples(List<Sample> samples, List<Skipped> outliers) {
    /** No model of a machine is closer than this, however clean the curve. */
    private static final double LEAST_NOISE = 0.015;

    /** With fewer, an outlier cannot be told from a change of cache or protocol. */
    private static final int FEWEST_FOR_OUTLIERS = 8;

    private static final int MOST_PER_CURVE = 40;
    private static final int MOST_IN_ALL = 400;

    static FitSamples of(List<Curve> curves) {
        int share = Math.max(4, Math.min(MOST_PER_CURVE, MOST_IN_ALL / curves.size()));
        List<Sample> samples = new ArrayList<>();
        List<Skipped> outliers = new ArrayList<>();
        for (Curve curve : curves) {
            Diagnosis.Finding finding = Diagnosis.examine(curve);
            List<Point> points = new ArrayList<>(curve.points());
            if (points.size() >= FEWEST_FOR_OUTLIERS) {
                for (Diagnosis.Outlier outlier : finding.outliers()) {
                    points.remove(outlier.point());
                    outliers.add(skipped(curve, outlier));
                }
            }
            Set<Point> edges = new HashSet<>();
            finding.cliffs().stream()
                    .limit(share / 4)
                    .forEach(cliff -> edges.addAll(List.of(cliff.below(), cliff.above())));
            List<Point> kept = thinned(points, share, edges);
            double noise = noise(kept);
            kept.forEach(point -> samples.add(new Sample(curve, point.sizeBytes(), point.nanos(), noise)));
        }
        return new FitSamples(samples, outliers);
    }

    private static Skipped skipped(Curve curve, Diagnosis.Outlier outlier) {
        return new Skipped(
                curve.file(),
                curve.line(),
                curve.title() + " at " + Sizes.format(outlier.point().sizeBytes()) + " is a lone outlier ("
                        + Times.format(outlier.point().nanos()) + " where its neighbours give "
                        + Times.format(outlier.expectedNanos()) + "). It is scored, but not fitted.");
    }

    /** About {@code most} points, evenly spread over the logarithm of size, and both sides of every cliff. */
    private static List<Point> thinned(List<Point> points, int most, Set<Point> edges) {
        if (points.size() <= most) {
            return points;
        }
        Point last = points.get(points.size() - 1);
        double ratio = Math.pow((double) last.sizeBytes() / points.get(0).sizeBytes(), 1.0 / (2 * most));
        List<Point> kept = points;
        for (double apart = ratio; kept.size() > most; apart *= Math.pow(ratio, 0.25)) {
            kept = new ArrayList<>();
            for (Point point : points) {
                if (kept.isEmpty()
                        || point.equals(last)
                        || edges.contains(point)
                        || point.sizeBytes()
                                >= apart * kept.get(kept.size() - 1).sizeBytes()) {
                    kept.add(point);
                }
            }
        }
        return kept;
    }

    /** The median distance of a point from the line between its neighbours. */
    private static double noise(List<Point> points) {
        if (points.size() < FEWEST_FOR_OUTLIERS) {
            return 2 * LEAST_NOISE;
        }
        double[] distances = IntStream.range(1, points.size() - 1)
                .mapToDouble(index -> {
                    Point before = points.get(index - 1);
                    Point point = points.get(index);
                    Point after = points.get(index + 1);
                    double way = (double) (point.sizeBytes() - before.sizeBytes())
                            / (after.sizeBytes() - before.sizeBytes());
                    return Math.abs(
                            Math.log(point.nanos() / (before.nanos() + way * (after.nanos() - before.nanos()))));
                })
                .toArray();
        return Math.max(LEAST_NOISE, new Median().evaluate(distances));
    }
}
