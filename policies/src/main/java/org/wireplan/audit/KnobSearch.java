package org.wireplan.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wireplan.advice.Recommendation;
import org.wireplan.advice.SettingsSearch;
import org.wireplan.explain.Sensitivity;
import org.wireplan.knob.Knob;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.FitRecord;
import org.wireplan.profile.HardwareProfile;

/**
 * The variables and compiler definitions that give a library the least mean regret over a mix of operations. Window
 * hints stand apart, since they are promises that only the program can make.
 *
 * @param changes empty if nothing improves on the knobs that the search started from
 * @param tuned the policy with those changes
 * @param before a rating for each operation that the library can carry, under the knobs that the search started from
 * @param after the same operations, in the same order, under {@code tuned}
 * @param hints those that would lower the regret further, if any
 * @param recommendation the changes with what they do to each operation and goal, and what was left out for its losses
 * @param premises sentences on the version and the layers that the settings are for
 */
public record KnobSearch(
        List<KnobChange> changes,
        LibraryPolicy tuned,
        List<Rating> before,
        List<Rating> after,
        Optional<Hints> hints,
        List<String> premises,
        Recommendation recommendation) {
    /** Window hints, and the regret with them and the changes. */
    public record Hints(List<KnobChange> changes, Regret regret) {
        public Hints {
            changes = List.copyOf(changes);
        }
    }

    /** A knob must take this much off the mean regret to be worth setting. */
    private static final double LEAST_GAIN = 0.001;

    public KnobSearch {
        changes = List.copyOf(changes);
        before = List.copyOf(before);
        after = List.copyOf(after);
    }

    /** Leaves out any setting that loses on some operation or goal, whether or not that is in the mix. */
    public static KnobSearch of(LibraryPolicy start, HardwareProfile profile, List<Demand> demands) {
        return of(start, profile, demands, false);
    }

    /** With {@code allowLoss}, only the mix counts. A move is one knob, or two switches. */
    public static KnobSearch of(LibraryPolicy start, HardwareProfile profile, List<Demand> demands, boolean allowLoss) {
        ModelPredictor model = new ModelPredictor(start, profile, demands);
        Recommendation found = new SettingsSearch(model, 1, LEAST_GAIN, allowLoss)
                .climb(KnobChange.singlyAndInPairs(
                                start,
                                profile,
                                knob -> knob.kind() == Knob.Kind.VARIABLE || knob.kind() == Knob.Kind.BUILD)
                        .stream()
                        .map(KnobChange::settings)
                        .toList());
        Recommendation best = found.settings().isEmpty() || isClearGain(found, model)
                ? found
                : Recommendation.none(found.basis()).without(found.leftOut().or(() -> Optional.of(found)));
        List<KnobChange> changes = start.library().knobs().stream()
                .filter(knob -> best.settings().containsKey(knob.name()))
                .map(knob -> new KnobChange(knob, best.settings().getOrDefault(knob.name(), "")))
                .toList();
        LibraryPolicy tuned = model.policy(best.settings()).orElseThrow();
        List<Rating> after = model.rater().rate(tuned).orElse(model.rater().baseline());
        List<String> premises = new ArrayList<>(start.premises(profile));
        premises.addAll(coverage(profile.transferFit(), start.library()));
        return new KnobSearch(
                changes,
                changes.isEmpty() ? tuned : tuned.withRequired(),
                model.rater().baseline(),
                after,
                bestHints(tuned, Regret.of(after), model.rater()),
                premises,
                best);
    }

    /** Whether it stands out from the profile's error: over the whole mix, or far out for one operation. */
    private static boolean isClearGain(Recommendation advice, ModelPredictor model) {
        List<Rating> before = model.rater().baseline();
        List<Rating> after =
                model.policy(advice.settings()).flatMap(model.rater()::rate).orElse(before);
        return advice.gain().value() >= 1 + Audit.LEAST_REGRET
                || IntStream.range(0, before.size())
                        .anyMatch(i -> before.get(i).timeNanos()
                                > Sensitivity.ESTIMATE_FACTOR * after.get(i).timeNanos());
    }

    private static List<String> coverage(@Nullable FitRecord fit, Library library) {
        if (fit == null) {
            return List.of();
        }
        List<String> sentences = new ArrayList<>(fit.doubts());
        sentences.add(
                fit.library().equals(library.toString())
                        ? "They stay within the measurements: "
                                + fit.covered().stream()
                                        .map(range -> range.op() + " " + range.goal())
                                        .distinct()
                                        .collect(Collectors.joining(", "))
                                + "."
                        : "The profile was not fitted under the rules of " + library
                                + ", so it cannot vouch for a setting. Calibrate with --policy " + library + ".");
        return sentences;
    }

    /** A further promise must be worth a gain of its own. */
    private static Optional<Hints> bestHints(LibraryPolicy tuned, Regret regret, Rater rater) {
        Optional<Hints> best = Optional.empty();
        for (List<KnobChange> set : KnobChange.hintSets(tuned)) {
            double toBeat = best.map(known -> known.regret().mean()).orElse(regret.mean()) - LEAST_GAIN;
            Optional<Hints> tried = KnobChange.applied(set, tuned)
                    .flatMap(rater::rate)
                    .map(ratings -> new Hints(set, Regret.of(ratings)))
                    .filter(each -> each.regret().mean() < toBeat);
            best = tried.isPresent() ? tried : best;
        }
        return best;
    }

    /** Under the knobs that the search started from. */
    public Regret regretBefore() {
        return Regret.of(before);
    }

    /** With the changes. */
    public Regret regretAfter() {
        return Regret.of(after);
    }

    /** The largest factor by which the changes slow any one operation; 1 if they slow none. */
    public double worstSlowdown() {
        double worst = 1;
        for (int i = 0; i < before.size(); i++) {
            if (after.get(i).timeNanos() > before.get(i).timeNanos()) {
                worst = Math.max(worst, after.get(i).timeNanos() / before.get(i).timeNanos());
            }
        }
        return worst;
    }
}
