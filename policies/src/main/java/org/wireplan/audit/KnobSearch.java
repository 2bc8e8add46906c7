package org.wireplan.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.knob.Knob;
import org.wireplan.policy.LibraryPolicy;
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
 * @param premises sentences on the version and the layers that the settings are for
 */
public record KnobSearch(
        List<KnobChange> changes,
        LibraryPolicy tuned,
        List<Rating> before,
        List<Rating> after,
        Optional<Hints> hints,
        List<String> premises) {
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

    /** Sets the one knob or the two switches that gain most, until none do; then drops those that later ones made idle. */
    public static KnobSearch of(LibraryPolicy start, HardwareProfile profile, List<Demand> demands) {
        Rater rater = new Rater(start, profile, demands);
        List<List<KnobChange>> candidates = KnobChange.singlyAndInPairs(
                start, profile, knob -> knob.kind() == Knob.Kind.VARIABLE || knob.kind() == Knob.Kind.BUILD);
        KnobSearch best =
                new KnobSearch(List.of(), start, rater.baseline(), rater.baseline(), Optional.empty(), List.of());
        KnobSearch previous;
        do {
            previous = best;
            for (List<KnobChange> candidate : candidates) {
                List<KnobChange> changes = previous.without(candidate);
                changes.addAll(candidate);
                double toBeat =
                        Math.min(best.mean() - (candidate.size() - 1) * LEAST_GAIN, previous.mean() - LEAST_GAIN);
                best = apply(changes, start, rater)
                        .filter(tried -> tried.mean() < toBeat)
                        .orElse(best);
            }
        } while (best.mean() < previous.mean());
        for (KnobChange change : best.changes) {
            double tolerated = best.mean() + LEAST_GAIN;
            best = apply(best.without(List.of(change)), start, rater)
                    .filter(tried -> tried.mean() <= tolerated)
                    .orElse(best);
        }
        return new KnobSearch(
                best.changes,
                best.changes.isEmpty() ? best.tuned : best.tuned.withRequired(),
                best.before,
                best.after,
                best.bestHints(rater),
                start.premises(profile));
    }

    /** A further promise must be worth a gain of its own. */
    private Optional<Hints> bestHints(Rater rater) {
        Optional<Hints> best = Optional.empty();
        for (List<KnobChange> set : KnobChange.hintSets(tuned)) {
            double toBeat = best.map(known -> known.regret().mean()).orElse(mean()) - LEAST_GAIN;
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

    private double mean() {
        return regretAfter().mean();
    }

    private List<KnobChange> without(List<KnobChange> dropped) {
        List<KnobChange> others = new ArrayList<>(changes);
        dropped.forEach(each -> others.removeIf(change -> change.knob().equals(each.knob())));
        return others;
    }

    private static Optional<KnobSearch> apply(List<KnobChange> changes, LibraryPolicy start, Rater rater) {
        return KnobChange.applied(changes, start)
                .flatMap(policy -> rater.rate(policy)
                        .map(ratings -> new KnobSearch(
                                changes, policy, rater.baseline(), ratings, Optional.empty(), List.of())));
    }
}
