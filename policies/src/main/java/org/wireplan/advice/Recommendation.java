package org.wireplan.advice;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.wireplan.words.ShellWords;

/**
 * Settings, and what speaks for them.
 *
 * @param settings empty if no change is advised
 * @param effects on each operation and goal that they move
 * @param leftOut settings that would gain more, but that lose elsewhere or may do so
 */
public record Recommendation(
        SortedMap<String, String> settings,
        Ratio gain,
        Basis basis,
        List<Effect> effects,
        Optional<Recommendation> leftOut) {
    /** A loss and a gain whose product is below this do not make up for each other. */
    private static final double EVEN = 0.995;

    public Recommendation {
        settings = Collections.unmodifiableSortedMap(new TreeMap<>(settings));
        effects = List.copyOf(effects);
    }

    /** No change. */
    public static Recommendation none(Basis basis) {
        return new Recommendation(new TreeMap<>(), Ratio.ONE, basis, List.of(), Optional.empty());
    }

    /** The effects in which a loss is not ruled out, or is greater than the gain; the worst first. */
    public List<Effect> harms() {
        return effects.stream()
                .filter(effect -> !effect.isHarmless() || effect.gain().value() * gain.value() < EVEN)
                .sorted(Comparator.comparingDouble(effect -> effect.gain().value()))
                .toList();
    }

    /** The same, beside settings that were left out. */
    public Recommendation without(Optional<Recommendation> other) {
        return new Recommendation(settings, gain, basis, effects, other);
    }

    /** The settings as {@code NAME=VALUE} words for a shell. */
    public String assignments() {
        return settings.entrySet().stream()
                .map(setting -> ShellWords.assignment(setting.getKey(), setting.getValue()))
                .collect(Collectors.joining(" "));
    }
}
