package org.wireplan.explain;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;

/**
 * How far two profiles' estimates could close the gap between them. Each estimate is moved by {@link
 * Sensitivity#ESTIMATE_FACTOR} by itself, and the effects add as independent errors do, by their squares. An estimate
 * that both profiles share is one unknown, and moves in both.
 *
 * @param gapNanos the slower machine's time less the faster one's
 * @param nanos how much of it the estimates could take away
 * @param keys the estimates that could narrow it, the weightiest first
 */
public record Doubt(double gapNanos, double nanos, List<Key> keys) {
    public Doubt {
        keys = List.copyOf(keys);
    }

    /** There is no doubt if either machine cannot do it. */
    public static Doubt of(Question question, ProfileDocument first, ProfileDocument second) {
        double firstNanos = Outcome.nanos(question, first);
        double secondNanos = Outcome.nanos(question, second);
        if (Double.isInfinite(firstNanos) || Double.isInfinite(secondNanos)) {
            return new Doubt(Double.POSITIVE_INFINITY, 0, List.of());
        }
        Variations winner = Variations.of(question, firstNanos <= secondNanos ? first : second);
        Variations loser = Variations.of(question, firstNanos <= secondNanos ? second : first);
        Map<Key, Double> effects = new EnumMap<>(Key.class);
        double total = 0;
        for (Key key : Key.values()) {
            double effect = narrowing(key, winner, loser);
            if (effect > Sensitivity.ROUNDING * loser.nanos()) {
                effects.put(key, effect);
                total = Math.hypot(total, effect);
            }
        }
        List<Key> keys = effects.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .toList();
        return new Doubt(loser.nanos() - winner.nanos(), total, keys);
    }

    /** Whether the estimates could reverse the winner. */
    public boolean tooCloseToCall() {
        return nanos > gapNanos;
    }

    private static double narrowing(Key key, Variations winner, Variations loser) {
        double better = Sensitivity.ESTIMATE_FACTOR;
        if (winner.machine().setting(key).equals(loser.machine().setting(key))) {
            return Math.max(
                    change(winner, key, 1 / better) - change(loser, key, 1 / better),
                    change(winner, key, better) - change(loser, key, better));
        }
        return Math.hypot(Math.max(0, change(winner, key, 1 / better)), Math.min(0, change(loser, key, better)));
    }

    /** The time that is added if this value is an estimate, and is in truth this many times as good. */
    private static double change(Variations side, Key key, double better) {
        return Estimates.has(side.machine(), key) ? side.nanosWith(key, better) - side.nanos() : 0;
    }
}
