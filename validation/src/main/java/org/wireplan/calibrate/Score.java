package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.wireplan.input.InputException;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.Skipped;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.units.Sizes;

/**
 * A profile's predictions beside measurements, point by point. A prediction is what {@code plan} gives, thresholds
 * included, unless the benchmark fixed the protocol.
 *
 * @param skipped what the files' readers left out, and what the profile cannot predict
 */
public record Score(List<Scored> curves, List<Skipped> skipped) {
    /** A profile that is further off than this at the median says little about which protocol wins. */
    public static final double USEFUL_MEDIAN_ERROR = 0.2;

    /** One curve's points that could be predicted. */
    public record Scored(Curve curve, List<Row> rows) {
        public Scored {
            rows = List.copyOf(rows);
        }

        /** Over its own points. */
        public Errors errors() {
            return Errors.of(rows);
        }
    }

    /**
     * One size.
     *
     * @param spread the factor by which the real time may differ from the prediction, by what a calibrated profile records of its fit
     */
    public record Row(
            long sizeBytes, double measuredNanos, double predictedNanos, String protocol, OptionalDouble spread) {
        /** Whether it has an interval, and the measured time lies in it. */
        public boolean isWithinInterval() {
            return Math.max(predictedNanos / measuredNanos, measuredNanos / predictedNanos) <= spread.orElse(0);
        }

        /** The distance from the measured time, as a fraction of it. */
        public double error() {
            return Math.abs(predictedNanos - measuredNanos) / measuredNanos;
        }
    }

    /** A summary of relative errors, each a fraction. */
    public record Errors(int points, double median, double p90, double p95, double max) {
        static Errors of(List<Row> rows) {
            Percentile errors = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
            errors.setData(rows.stream().mapToDouble(Row::error).toArray());
            return new Errors(
                    rows.size(), errors.evaluate(50), errors.evaluate(90), errors.evaluate(95), errors.evaluate(100));
        }

        /** Over curves and collectives together. Throws an {@link InputException} if nothing was predicted. */
        public static Errors of(Optional<Score> curves, CollectiveScore collectives, Measurements read) {
            List<Row> rows = new ArrayList<>(
                    collectives.times().stream().map(CollectiveScore.Timed::row).toList());
            curves.ifPresent(score -> score.curves().forEach(curve -> rows.addAll(curve.rows())));
            if (rows.isEmpty()) {
                throw new InputException(Stream.concat(read.skipped().stream(), collectives.skipped().stream())
                        .limit(10)
                        .map(Skipped::toString)
                        .toList());
            }
            return of(rows);
        }

        /** Whether neither the median nor the worst is over its limit. */
        public boolean areWithin(double medianLimit, double maxLimit) {
            return median <= medianLimit && max <= maxLimit;
        }
    }

    public Score {
        curves = List.copyOf(curves);
        skipped = List.copyOf(skipped);
    }

    /**
     * Predicts every point that the profile can.
     *
     * @throws InputException if not one point can be predicted */
    public static Score of(HardwareProfile profile, Measurements measurements) {
        return ofPlaced(profile, Setups.placed(measurements, profile));
    }

    static Score ofPlaced(HardwareProfile profile, Measurements measurements) {
        List<Skipped> skipped = new ArrayList<>(measurements.requireCurves().skipped());
        List<Scored> curves = new ArrayList<>();
        for (Curve curve : measurements.curves()) {
            if (curve.experiment().flows() > 1) {
                skipped.add(skip(
                        curve,
                        "runs " + curve.experiment().flows()
                                + " transfers at once, and the model predicts one pair of ranks in one direction."));
                continue;
            }
            List<Row> rows = rows(profile, curve, skipped);
            if (!rows.isEmpty()) {
                curves.add(new Scored(curve, rows));
            }
        }
        if (curves.isEmpty()) {
            throw new InputException(skipped.stream().map(Skipped::toString).toList());
        }
        return new Score(curves, skipped);
    }

    private static List<Row> rows(HardwareProfile profile, Curve curve, List<Skipped> skipped) {
        List<Row> rows = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        for (Point point : curve.points()) {
            if (point.sizeBytes() == 0) {
                skipped.add(skip(curve, "at 0 B moves no data, so that point is left out."));
                continue;
            }
            try {
                Pricing.Priced priced = Pricing.predict(profile, curve, point.sizeBytes());
                rows.add(new Row(
                        point.sizeBytes(),
                        point.nanos(),
                        priced.nanos(),
                        priced.protocol(),
                        Coverage.spread(profile.fit(), curve.experiment(), priced.protocol(), point.sizeBytes())));
            } catch (InputException e) {
                refusals.add("at " + Sizes.format(point.sizeBytes()) + ": "
                        + e.problems().get(0));
            }
        }
        if (!refusals.isEmpty()) {
            skipped.add(skip(
                    curve,
                    "cannot be predicted on " + profile.name() + " at " + refusals.size() + " of its sizes, as "
                            + refusals.get(0)));
        }
        return rows;
    }

    static Skipped skip(Curve curve, String reason) {
        return new Skipped(curve.file(), curve.line(), curve.title() + " " + reason);
    }

    /** Over the points of all curves. */
    public Errors errors() {
        return Errors.of(curves.stream().flatMap(curve -> curve.rows().stream()).toList());
    }
}
