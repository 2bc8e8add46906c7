package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.wireplan.input.InputException;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.Skipped;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.SiteThreshold;
import org.wireplan.units.Sizes;

/**
 * A profile fitted to measurements, and how far it can be trusted.
 *
 * <pre>{@code
 * Calibration fit = Calibration.of(Measurements.read(Path.of("osu_latency.txt")), Profiles.load("ib-edr"));
 * String yaml = Profiles.write(fit.document());
 * }</pre>
 *
 * @param document the fitted profile, in which each value says how it was found
 * @param score the profile against all the measurements
 * @param heldOut a second fit, made without every third size, against those sizes; empty where there are too few
 * @param parameters the values that the fit moved or confirmed
 * @param untouched the times and bandwidths that no measurement depends on, which are the starting profile's
 * @param thresholds the library's choices that the curves show, as the profile pins them
 * @param nextBenchmarks the benchmarks that would tell most of what is still open, the most useful first
 * @param skipped all that was left out of the files, the fit or the score
 * @param notes any reason not to trust the fit, then what had to be assumed
 */
public record Calibration(
        ProfileDocument document,
        Score score,
        Optional<Score> heldOut,
        List<Parameter> parameters,
        List<Key> untouched,
        List<Threshold> thresholds,
        List<String> nextBenchmarks,
        List<Skipped> skipped,
        List<String> notes) {

    private static final int FEWEST_FOR_HELD_OUT = 5;

    public Calibration {
        parameters = List.copyOf(parameters);
        untouched = List.copyOf(untouched);
        thresholds = List.copyOf(thresholds);
        nextBenchmarks = List.copyOf(nextBenchmarks);
        skipped = List.copyOf(skipped);
        notes = List.copyOf(notes);
    }

    /**
     * One of the library's choices, and the measured size at which it loses most on the fitted machine.
     *
     * @param regret its time over that of {@code bestProtocol}, minus one
     */
    public record Threshold(SiteThreshold pin, long worstSizeBytes, double regret, String bestProtocol) {}

    /**
     * Fits the profile and, beside it, the one for the held-out error.
     *
     * @throws InputException if the measurements hold nothing that can be fitted */
    public static Calibration of(Measurements given, ProfileDocument start) {
        Measurements measurements = Setups.placed(given, start.profile());
        Problem problem = Problem.of(measurements, start);
        CompletableFuture<Optional<Score>> heldOut =
                CompletableFuture.supplyAsync(() -> heldOut(problem.curves(), start));
        Fit fit = Fit.of(problem);
        ProfileDocument document =
                Start.withEagerBound(fit.document(), start, problem.curves()).withFit(null);
        HardwareProfile unpinned = document.profile().withoutThresholds();
        List<Threshold> thresholds =
                fit.thresholds().stream().map(found -> found.costed(unpinned)).toList();
        Score score = Score.ofPlaced(document.profile(), measurements);
        List<Skipped> skipped = new ArrayList<>(score.skipped());
        skipped.addAll(problem.leftOut());
        List<String> doubts = FitWarnings.doubts(problem, score);
        List<String> notes = new ArrayList<>(doubts);
        notes.addAll(FitWarnings.cautions(problem, document.profile()));
        notes.addAll(problem.notes());
        if (given.collectives().isEmpty()
                && start.fit().filter(old -> !old.collectives().isEmpty()).isPresent()) {
            notes.add("The measured collectives in " + start.name()
                    + " were set against its old values, and are dropped. Calibrate with their files again.");
        }
        start.thresholds().stream()
                .filter(old -> !document.thresholds().contains(old))
                .forEach(old -> notes.add("The threshold of " + old.op() + " to " + old.use() + " from "
                        + Sizes.format(old.fromBytes()) + " in " + start.name() + " gives way to the measured ones."));
        return new Calibration(
                document.withFit(Coverage.of(score, doubts)),
                score,
                heldOut.join(),
                fit.parameters(),
                fit.untouched(),
                thresholds,
                NextBenchmarks.after(problem.curves(), fit.parameters()),
                skipped.stream().distinct().toList(),
                notes);
    }

    /** False if its error is too great, or if the curves cannot be of one machine. The profile then says so too. */
    public boolean isTrusted() {
        return document.fit().orElseThrow().doubts().isEmpty();
    }

    /** The fitted profile alone, for half the work. */
    static ProfileDocument fit(Measurements measurements, ProfileDocument start) {
        return Start.withEagerBound(Fit.of(Problem.of(measurements, start)).document(), start, measurements.curves());
    }

    private static Optional<Score> heldOut(List<Curve> curves, ProfileDocument start) {
        List<Curve> kept = new ArrayList<>();
        List<Curve> held = new ArrayList<>();
        for (Curve curve : curves) {
            boolean enough = curve.points().size() >= FEWEST_FOR_HELD_OUT;
            kept.add(enough ? curve.withPoints(everyThird(curve, false)) : curve);
            if (enough) {
                held.add(curve.withPoints(everyThird(curve, true)));
            }
        }
        if (held.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Score.ofPlaced(fit(Measurements.of(kept), start).profile(), Measurements.of(held)));
    }

    private static List<Point> everyThird(Curve curve, boolean taken) {
        return IntStream.range(0, curve.points().size())
                .filter(index -> (index % 3 == 1) == taken)
                .mapToObj(curve.points()::get)
                .toList();
    }
}
