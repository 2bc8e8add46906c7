package org.wireplan.explain;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wireplan.profile.ProfileDocument;

/**
 * Why two machines take different times. One profile is turned into the other a difference at a time, and each is
 * charged with the change that it makes. This is done in the keys' order and in the opposite one, and the two are
 * averaged, so an effect that needs two differences together is split evenly between them.
 *
 * @param shares largest first; they add up to {@link #gapNanos}
 */
public record Attribution(double firstNanos, double secondNanos, List<Share> shares) {
    private static final double ROUNDING = 1e-12;
    private static final double LEAST_GAP = 0.005;
    private static final double MOST_FRACTION = 2;

    /**
     * What one difference does.
     *
     * @param nanos what it adds to the second machine's time
     * @param fraction its part of the gap: negative if it works against the winner, and 0 if there is no gap
     */
    public record Share(Difference difference, double nanos, double fraction) {}

    public Attribution {
        shares = List.copyOf(shares);
    }

    /** Empty if either machine cannot do it. */
    public static Optional<Attribution> of(Question question, ProfileDocument first, ProfileDocument second) {
        double firstNanos = Outcome.nanos(question, first);
        double secondNanos = Outcome.nanos(question, second);
        if (Double.isInfinite(firstNanos) || Double.isInfinite(secondNanos)) {
            return Optional.empty();
        }
        ProfileDocument start = Edit.frozen(first);
        List<Edit> edits = Edit.between(first, second);
        Map<Difference, Double> charged = new LinkedHashMap<>();
        walk(question, start, firstNanos, edits, charged);
        Collections.reverse(edits);
        walk(question, start, firstNanos, edits, charged);

        double gap = secondNanos - firstNanos;
        double noise = ROUNDING * Math.max(firstNanos, secondNanos);
        List<Share> shares = new ArrayList<>();
        charged.forEach((difference, twice) -> {
            if (Math.abs(twice) > noise) {
                shares.add(new Share(difference, twice / 2, Math.abs(gap) > noise ? twice / 2 / gap : 0));
            }
        });
        shares.sort(Comparator.comparingDouble(share -> -Math.abs(share.nanos())));
        return Optional.of(new Attribution(firstNanos, secondNanos, shares));
    }

    /** The second machine's time less the first's. */
    public double gapNanos() {
        return secondNanos - firstNanos;
    }

    /** Whether the gap is so small, beside the times or beside what makes it up, that fractions of it would mislead. */
    public boolean isNearZero() {
        return Math.abs(gapNanos()) < LEAST_GAP * Math.max(firstNanos, secondNanos)
                || shares.stream().anyMatch(share -> Math.abs(share.fraction()) > MOST_FRACTION);
    }

    /** Empty where the gap is near zero. */
    public Optional<Double> fractionOf(Share share) {
        return isNearZero() ? Optional.empty() : Optional.of(share.fraction());
    }

    /** The shares that are at least 1% of the gap, or of the largest share if the gap is near zero. */
    public List<Share> notable() {
        double whole = isNearZero() && !shares.isEmpty() ? shares.get(0).nanos() : gapNanos();
        return shares.stream()
                .filter(share -> Math.abs(share.nanos()) >= Math.abs(whole) / 100)
                .toList();
    }

    /** The difference that does most for the winner; empty in a tie. */
    public Optional<Share> mostly() {
        return shares.stream().filter(share -> share.fraction() > 0).findFirst();
    }

    /** An edit that would leave no protocol waits for the others. Those that only work together share equally. */
    private static void walk(
            Question question, ProfileDocument start, double startNanos, List<Edit> order, Map<Difference, Double> to) {
        Deque<Edit> waiting = new ArrayDeque<>(order);
        ProfileDocument machine = start;
        double nanos = startNanos;
        for (int refused = 0; refused < waiting.size(); ) {
            Edit edit = waiting.remove();
            ProfileDocument next = edit.change().apply(machine);
            double nextNanos = Outcome.nanos(question, next);
            if (Double.isInfinite(nextNanos)) {
                waiting.add(edit);
                refused++;
            } else {
                to.merge(edit.difference(), nextNanos - nanos, Double::sum);
                machine = next;
                nanos = nextNanos;
                refused = 0;
            }
        }
        for (Edit edit : waiting) {
            machine = edit.change().apply(machine);
        }
        for (Edit edit : waiting) {
            to.merge(edit.difference(), (Outcome.nanos(question, machine) - nanos) / waiting.size(), Double::sum);
        }
    }
}
