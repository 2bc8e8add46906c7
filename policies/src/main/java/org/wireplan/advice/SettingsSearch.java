package org.wireplan.advice;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Finds the settings with the greatest gain that can be counted on, the low end of its interval. Settings that may lose
 * on any operation or goal are left out.
 *
 * @param leastGain a smaller predicted gain is not worth a setting
 * @param price what each variable must gain to earn its place, as a fraction
 * @param allowLoss the user accepts a loss elsewhere for the gain
 */
public record SettingsSearch(Predictor predictor, double leastGain, double price, boolean allowLoss) {
    private record Scored(Map<String, String> settings, Ratio gain, double score) {}

    /** The best of some candidates. Of equals, the first. */
    public Recommendation best(Collection<? extends Map<String, String>> candidates) {
        return best(candidates, 0);
    }

    /** Makes the one move that gains most, until none does; then drops the variables that later ones made idle. */
    public Recommendation climb(List<Map<String, String>> moves) {
        Recommendation best = Recommendation.none(predictor.basis(Map.of()));
        Optional<Recommendation> leftOut;
        while (true) {
            Map<String, String> from = best.settings();
            Recommendation next = best(
                    moves.stream()
                            .map(move -> {
                                Map<String, String> both = new TreeMap<>(from);
                                both.putAll(move);
                                return both;
                            })
                            .toList(),
                    score(from, best.gain()) + price / 10);
            leftOut = next.leftOut();
            if (next.settings().isEmpty()) {
                break;
            }
            best = next;
        }
        for (String name : best.settings().keySet()) {
            Map<String, String> rest = new TreeMap<>(best.settings());
            rest.remove(name);
            Recommendation fewer = best(List.of(rest), score(best.settings(), best.gain()));
            best = fewer.settings().isEmpty() ? best : fewer;
        }
        return best.without(leftOut);
    }

    /** Effects are dear to predict, so they are asked for in order of gain, until a candidate is harmless. */
    private Recommendation best(Collection<? extends Map<String, String>> candidates, double toBeat) {
        List<Scored> ranked = candidates.stream()
                .distinct()
                .flatMap(settings ->
                        predictor
                                .gain(settings)
                                .map(gain -> new Scored(settings, gain, score(settings, gain)))
                                .stream())
                .filter(scored -> scored.gain.value() >= leastGain && scored.score > toBeat)
                .sorted(Comparator.comparingDouble(Scored::score).reversed())
                .toList();
        Optional<Recommendation> leftOut = Optional.empty();
        for (Scored scored : ranked) {
            Recommendation candidate = new Recommendation(
                    new TreeMap<>(scored.settings),
                    scored.gain,
                    predictor.basis(scored.settings),
                    predictor.effects(scored.settings),
                    leftOut);
            if (allowLoss || candidate.harms().isEmpty()) {
                return candidate;
            }
            leftOut = leftOut.isPresent() ? leftOut : Optional.of(candidate);
        }
        return Recommendation.none(predictor.basis(Map.of())).without(leftOut);
    }

    private double score(Map<String, String> settings, Ratio gain) {
        return Math.log(gain.low()) - price * settings.size();
    }
}
