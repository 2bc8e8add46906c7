package org.wireplan.explain;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
        Side one = new Side(question, first, Outcome.nanos(question, first));
        Side other = new Side(question, second, Outcome.nanos(question, second));
        if (Double.isInfinite(one.nanos) || Double.isInfinite(other.nanos)) {
            return new Doubt(Double.POSITIVE_INFINITY, 0, List.of());
        }
        Side winner = one.nanos <= other.nanos ? one : other;
        Side loser = one.nanos <= other.nanos ? other : one;
        double[] narrowings = Stream.of(Key.values())
                .parallel()
                .mapToDouble(key -> narrowing(key, winner, loser))
                .toArray();
        Map<Key, Double> effects = new EnumMap<>(Key.class);
        double total = 0;
        int next = 0;
        for (Key key : Key.values()) {
            double effect = narrowings[next++];
            if (effect > Sensitivity.ROUNDING * loser.nanos) {
                effects.put(key, effect);
                total = Math.hypot(total, effect);
            }
        }
        List<Key> keys = effects.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey)
                .toList();
        return new Doubt(loser.nanos - winner.nanos, total, keys);
    }

    /** Whether the estimates could reverse the winner. */
    public boolean tooCloseToCall() {
        return nanos > gapNanos;
    }

    private static double narrowing(Key key, Side winner, Side loser) {
        double worse = key.better() == Key.Better.LOWER ? Sensitivity.ESTIMATE_FACTOR : 1 / Sensitivity.ESTIMATE_FACTOR;
        if (winner.machine.setting(key).equals(loser.machine.setting(key))) {
            return Math.max(
                    winner.change(key, worse) - loser.change(key, worse),
                    winner.change(key, 1 / worse) - loser.change(key, 1 / worse));
        }
        return Math.hypot(Math.max(0, winner.change(key, worse)), Math.min(0, loser.change(key, 1 / worse)));
    }

    private record Side(Question question, ProfileDocument machine, double nanos) {
        /** The time that is added if this value is an estimate, and is off by this factor. */
        double change(Key key, double factor) {
            return machine.setting(key)
                            .filter(Estimates::is)
                            .filter(Estimates::scales)
                            .isEmpty()
                    ? 0
                    : Outcome.nanos(question, Estimates.scaled(machine, key, factor)) - nanos;
        }
    }
}
