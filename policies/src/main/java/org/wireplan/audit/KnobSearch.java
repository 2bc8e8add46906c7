package org.wireplan.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.wireplan.knob.Knob;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;

/**
 * The variables and compiler definitions that give a library the least mean regret over a mix of operations. Window
 * hints are left alone, since they are promises that only the program can make.
 *
 * @param changes empty if nothing improves on the knobs that the search started from
 * @param tuned the policy with those changes
 * @param before a rating for each operation that the library can carry, under the knobs that the search started from
 * @param after the same operations, in the same order, under {@code tuned}
 */
public record KnobSearch(List<KnobChange> changes, LibraryPolicy tuned, List<Rating> before, List<Rating> after) {
    /** A knob must take this much off the mean regret to be worth setting. */
    private static final double LEAST_GAIN = 0.001;

    public KnobSearch {
        changes = List.copyOf(changes);
        before = List.copyOf(before);
        after = List.copyOf(after);
    }

    /** Sets the one knob that gains most, until none does; then drops those that later ones made idle. */
    public static KnobSearch of(LibraryPolicy start, HardwareProfile profile, List<Demand> demands) {
        Rater rater = new Rater(start, profile, demands);
        List<KnobChange> candidates =
                KnobChange.all(start, knob -> knob.kind() == Knob.Kind.VARIABLE || knob.kind() == Knob.Kind.BUILD);
        KnobSearch best = new KnobSearch(List.of(), start, rater.baseline(), rater.baseline());
        KnobSearch previous;
        do {
            previous = best;
            for (KnobChange candidate : candidates) {
                List<KnobChange> changes = previous.without(candidate.knob());
                changes.add(candidate);
                double toBeat = Math.min(best.mean(), previous.mean() - LEAST_GAIN);
                best = apply(changes, start, rater)
                        .filter(tried -> tried.mean() < toBeat)
                        .orElse(best);
            }
        } while (best.mean() < previous.mean());
        for (KnobChange change : best.changes) {
            double tolerated = best.mean() + LEAST_GAIN;
            best = apply(best.without(change.knob()), start, rater)
                    .filter(tried -> tried.mean() <= tolerated)
                    .orElse(best);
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

    private List<KnobChange> without(Knob<?> knob) {
        List<KnobChange> others = new ArrayList<>(changes);
        others.removeIf(change -> change.knob().equals(knob));
        return others;
    }

    private static Optional<KnobSearch> apply(List<KnobChange> changes, LibraryPolicy start, Rater rater) {
        Optional<LibraryPolicy> changed = Optional.of(start);
        for (KnobChange change : changes) {
            changed = changed.flatMap(change::on);
        }
        return changed.flatMap(policy ->
                rater.rate(policy).map(ratings -> new KnobSearch(changes, policy, rater.baseline(), ratings)));
    }
}
