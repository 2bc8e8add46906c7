package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.wireplan.diagnose.Diagnosis.Outlier;
import org.wireplan.measurement.Point;

/**
 * A curve's outliers, and the breaks in what is left without them.
 *
 * @param threshold the least factor that counts as a break in this curve
 */
record ChangePoints(
        List<Point> points,
        List<Break> breaks,
        List<Outlier> outliers,
        double threshold,
        boolean erratic,
        List<String> caveats,
        double quickestNanos) {
    private static final double LEAST_FACTOR = 1.15;
    private static final double GREATEST_THRESHOLD = 1.8;

    /** In median deviations from the neighbours' line; about four standard deviations of a step made by noise. */
    private static final double NOISE_MARGIN = 7;

    /** A time that merely stops growing counts as a fall only if it leaves the trend by this much. */
    private static final double LEAST_HIDDEN_FALL = 1.5;

    /** Where most points are this factor off their neighbours' line, any step may be chance. */
    private static final double ERRATIC = 1.3;

    private static final double LEAST_SAG = 1.6;
    private static final long SMALLEST_PEAK_BYTES = 32 << 10;
    private static final int FEWEST_POINTS = 3;
    private static final int FEWEST_FOR_NOISE = 10;

    private ChangePoints(
            List<Point> points,
            List<Break> breaks,
            List<Outlier> outliers,
            double threshold,
            boolean erratic,
            List<String> caveats) {
        this(
                points,
                breaks,
                outliers,
                threshold,
                erratic,
                caveats,
                points.stream().mapToDouble(Point::nanos).min().orElse(0));
    }

    static ChangePoints of(List<Point> measured) {
        // An empty message takes a path of its own, and nobody tunes for it.
        Trends trends = new Trends(
                measured.stream().filter(point -> point.sizeBytes() > 0).toList());
        if (trends.size() < FEWEST_POINTS) {
            return new ChangePoints(
                    trends.points(),
                    List.of(),
                    List.of(),
                    LEAST_FACTOR,
                    false,
                    List.of("Fewer than " + FEWEST_POINTS + " sizes show no trend. Run a sweep over sizes."));
        }
        double noise = noise(trends);
        if (noise > Math.log(ERRATIC)) {
            return new ChangePoints(
                    trends.points(),
                    List.of(),
                    List.of(),
                    GREATEST_THRESHOLD,
                    true,
                    List.of("The curve is too erratic to show a step: a typical size is "
                            + Math.round(100 * Math.expm1(noise))
                            + "% off its neighbours. Measure again on idle nodes, with the ranks bound to cores."));
        }
        double threshold = Math.max(LEAST_FACTOR, Math.min(GREATEST_THRESHOLD, Math.exp(NOISE_MARGIN * noise)));
        List<String> caveats = new ArrayList<>();
        if (threshold > LEAST_FACTOR + 0.05) {
            caveats.add("The curve is noisy, so a step under " + Math.round(100 * (threshold - 1))
                    + "% would go unseen. More iterations would help.");
        }
        List<Outlier> outliers = new ArrayList<>();
        for (int index = 0; index < trends.size(); index++) {
            Optional<Outlier> outlier = outlier(trends, index, threshold);
            if (outlier.isPresent()) {
                if (index == trends.size() - 1) {
                    caveats.add(
                            "The last size is off the trend. Only larger sizes can show whether a step starts there.");
                }
                outliers.add(outlier.get());
                trends = trends.without(index--);
            }
        }
        Trends clean = trends;
        List<Break> breaks = IntStream.range(0, clean.size() - 1)
                .mapToObj(index -> breakAfter(clean, index, threshold))
                .flatMap(Optional::stream)
                .filter(at -> lasts(at, clean, threshold))
                .toList();
        return new ChangePoints(clean.points(), breaks, List.copyOf(outliers), threshold, false, caveats);
    }

    /** As a logarithm; 0 where there are too few sizes to tell. */
    private static double noise(Trends trends) {
        if (trends.size() < FEWEST_FOR_NOISE) {
            return 0;
        }
        return new Median()
                .evaluate(IntStream.range(1, trends.size() - 1)
                        .mapToDouble(index -> Math.abs(Math.log(trends.nanos(index) / trends.interpolated(index))))
                        .toArray());
    }

    /** A mere bend is no break: a step must pass the steeper of the two trends, and a fall the flatter. */
    private static Optional<Break> breakAfter(Trends trends, int gap, double least) {
        double threshold = widened(least, trends, gap);
        double fall = trends.nanos(gap) / trends.carried(gap + 1, trends.flatterAt(gap), gap);
        double step = trends.nanos(gap + 1) / trends.carried(gap, trends.steeperAt(gap), gap + 1);
        boolean drops = trends.nanos(gap) > Math.pow(threshold, 0.75) * trends.nanos(gap + 1);
        boolean falls = drops ? fall > threshold : threshold == least && fall > threshold * LEAST_HIDDEN_FALL;
        double before = trends.slopeBefore(gap);
        double after = trends.slopeAfter(gap + 1);
        Break found = new Break(
                trends.points().get(gap),
                trends.points().get(gap + 1),
                falls,
                falls ? fall : step,
                Double.isNaN(before) ? 0 : before,
                Double.isNaN(after) ? before : after);
        return Optional.of(found).filter(at -> at.factor() > threshold);
    }

    /** A trend carried over more than a doubling is less sure. */
    private static double widened(double threshold, Trends trends, int gap) {
        double doublings = Math.log(trends.bytes(gap + 1) / trends.bytes(gap)) / Math.log(2);
        return doublings > 1.5 ? Math.pow(threshold, doublings) : threshold;
    }

    /** Noise makes small breaks too, but they are gone one size further out on each side. */
    private static boolean lasts(Break at, Trends trends, double threshold) {
        int gap = indexOf(at.below(), trends.points());
        int low = Math.max(0, gap - 1);
        int high = Math.min(trends.size() - 1, gap + 2);
        double gain = at.falls()
                ? trends.nanos(low) - trends.carried(high, trends.flatterAt(gap), low)
                : trends.nanos(high) - trends.carried(low, trends.flatterAt(gap), high);
        return at.factor() > threshold * threshold || gain > 0.6 * at.gainNanos();
    }

    /**
     * A point that follows the trend on one side of it is the edge of a cliff, however well the curve does without it.
     * So an outlier lies further from both trends than they lie from each other.
     */
    private static Optional<Outlier> outlier(Trends trends, int index, double threshold) {
        if (trends.size() < FEWEST_POINTS) {
            return Optional.empty();
        }
        List<Double> expected = trends.expectedAt(index);
        double most = Collections.max(expected);
        double least = Collections.min(expected);
        double margin =
                Math.max(index == trends.size() - 1 ? widened(threshold, trends, index - 1) : threshold, most / least);
        boolean apart = least > 0 && (trends.nanos(index) > margin * most || trends.nanos(index) * margin < least);
        if (!apart
                || (index == 0
                        && trends.size() > FEWEST_POINTS
                        && outlier(trends, 1, threshold).isPresent())) {
            return Optional.empty();
        }
        Trends rest = trends.without(index);
        boolean mended = breakAfter(rest, Math.max(0, Math.min(index - 1, rest.size() - 2)), threshold)
                .isEmpty();
        return mended ? Optional.of(new Outlier(trends.points().get(index), expected.get(0))) : Optional.empty();
    }

    /**
     * The first size of the run of points, ending at a fall, that are slower than the trend after it. A slope among
     * large sizes says little of the fixed cost, so that is taken to be no less than the curve's quickest time.
     */
    long slowFrom(Break fall) {

        int index = indexOf(fall.below(), points);
        while (index > 0
                && points.get(index - 1).nanos()
                        > 1.05 * fall.upperTrendAt(points.get(index - 1).sizeBytes(), quickestNanos)) {
            index--;
        }
        return points.get(index).sizeBytes();
    }

    Optional<Break> greaterFallAfter(Break step) {
        return breaks.stream()
                .filter(other -> other.falls()
                        && other.factor() > step.factor()
                        && other.below().sizeBytes() > step.below().sizeBytes())
                .findFirst();
    }

    /** From the peak of the bandwidth to the largest size, if it falls far and stays down. */
    Optional<Break> sag() {
        if (erratic || points.size() < FEWEST_POINTS) {
            return Optional.empty();
        }
        Point peak = Collections.max(points, Comparator.comparingDouble(ChangePoints::bandwidth));
        Point last = points.get(points.size() - 1);
        double factor = bandwidth(peak) / bandwidth(last);
        return factor > LEAST_SAG
                        && bandwidth(peak) / bandwidth(points.get(points.size() - 2)) > threshold
                        && peak.sizeBytes() >= SMALLEST_PEAK_BYTES
                ? Optional.of(new Break(peak, last, false, factor, 1 / bandwidth(peak), 1 / bandwidth(last)))
                : Optional.empty();
    }

    private static int indexOf(Point point, List<Point> curve) {
        return Collections.binarySearch(curve, point, Comparator.comparingLong(Point::sizeBytes));
    }

    private static double bandwidth(Point point) {
        return point.sizeBytes() / point.nanos();
    }

    /** The fall that ends the slow stretch which this step begins, if there is one. */
    Optional<Break> fallEnding(Break step) {
        return breaks.stream()
                .filter(fall ->
                        fall.falls() && fall.below().sizeBytes() >= step.above().sizeBytes())
                .filter(fall -> step.above().nanos() > fall.above().nanos()
                        && slowFrom(fall) <= step.above().sizeBytes())
                .findFirst();
    }
}
