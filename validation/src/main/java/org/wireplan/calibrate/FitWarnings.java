package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Environment;
import org.wireplan.measurement.Point;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.protocol.Protocol;

/** Reasons not to trust a fit, as sentences. */
final class FitWarnings {
    /** Two runs on one machine differ by less than this factor. */
    private static final double ALIKE = 2;

    /** An error that no noise explains. */
    private static final double FAR_OFF = 1;

    private static final double SMALL_PART = 0.1;

    private FitWarnings() {}

    /** Any of them makes the profile unfit for use. */
    static List<String> doubts(Problem problem, Score score) {
        List<String> doubts = new ArrayList<>();
        double median = score.errors().median();
        if (median > Score.USEFUL_MEDIAN_ERROR) {
            doubts.add("Do not rely on this profile: with an error of " + Math.round(100 * median)
                    + "% at the median, it says little about which protocol wins.");
        } else if (score.errors().p90() > FAR_OFF) {
            doubts.add("Do not rely on this profile: one size in ten is off by "
                    + Math.round(100 * score.errors().p90())
                    + "% or more. Start from a profile nearer to this machine, or add a plain latency test.");
        }
        doubts.addAll(disagreements(problem.curves()));
        return doubts;
    }

    static List<String> cautions(Problem problem, HardwareProfile fitted) {
        List<String> doubts = new ArrayList<>();
        if (startsWithAHandshake(fitted) || lostItsLatency(problem, fitted)) {
            doubts.add(
                    "The fit explains small messages in an unlikely way, so link.latency may be too low. Start from a profile nearer to this machine, or add a read latency, which needs no library.");
        }
        return doubts;
    }

    private static boolean startsWithAHandshake(HardwareProfile fitted) {
        return fitted.thresholds().stream()
                .anyMatch(pin -> pin.fromBytes() == 0
                        && pin.memory() == Memory.HOST
                        && ProtocolTier.of(pin.use()).has(Protocol::isRendezvous));
    }

    /** Whether the link's latency fell to a small part of both its start and the quickest measured transfer. */
    private static boolean lostItsLatency(Problem problem, HardwareProfile fitted) {
        double quickest = problem.samples().stream()
                .filter(sample -> Problem.isLatency(sample.curve().experiment()))
                .mapToDouble(Sample::nanos)
                .min()
                .orElse(0);
        double start = problem.start().profile().link().latency().at(0);
        return fitted.link().latency().at(0) < SMALL_PART * Math.min(quickest, start);
    }

    private static List<String> disagreements(List<Curve> curves) {
        List<String> doubts = new ArrayList<>();
        Map<List<Object>, Curve> firstOfKind = new HashMap<>();
        for (Curve curve : curves) {
            Curve first = firstOfKind.computeIfAbsent(
                    List.of(
                            curve.tool(),
                            curve.experiment().in(Environment.UNKNOWN),
                            curve.environment().policy() == null
                                    ? Map.of()
                                    : curve.environment().variables()),
                    kind -> curve);
            double factor = factorBetween(first, curve);
            if (factor > ALIKE) {
                doubts.add(String.format(
                        Locale.ROOT,
                        "%s and %s time the same thing, and differ %.1f-fold. No one machine gives both: fit them apart.",
                        name(first),
                        name(curve),
                        factor));
            }
        }
        return doubts;
    }

    /** The median over the sizes that both have; NaN if there are none. */
    private static double factorBetween(Curve one, Curve other) {
        Map<Long, Double> nanos = one.points().stream().collect(Collectors.toMap(Point::sizeBytes, Point::nanos));
        double[] logs = other.points().stream()
                .mapToDouble(
                        point -> Math.abs(Math.log(point.nanos() / nanos.getOrDefault(point.sizeBytes(), Double.NaN))))
                .filter(Double::isFinite)
                .toArray();
        return Math.exp(new Median().evaluate(logs));
    }

    private static String name(Curve curve) {
        return curve.title() + " (" + curve.file() + ":" + curve.line() + ")";
    }
}
