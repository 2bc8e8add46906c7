package org.wireplan.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Setting;

/**
 * What becomes of an outcome as each number of a profile is moved by itself. Most numbers have no effect, so they are
 * tried in groups: a group that can be moved together, all for the better or all for the worse, and change nothing has
 * no member that could alone.
 */
final class Variations {
    /** The factor by which {@link Sensitivity.Parameter#gain} improves a value. */
    static final double TWICE = 2;

    private final Question question;
    private final ProfileDocument machine;
    private final Optional<Outcome> outcome;

    private final List<Key> keys;

    /** The outcomes that differ from the machine's own, with one estimate made better or worse by its margin. */
    private final Map<Key, Optional<Outcome>> better;

    private final Map<Key, Optional<Outcome>> worse;

    /** The same with any one value twice as good. */
    private volatile @Nullable Map<Key, Optional<Outcome>> gains;

    Variations(Question question, ProfileDocument machine) {
        this.question = question;
        this.machine = machine;
        outcome = question.on(machine.profile());
        keys = machine.settings().stream()
                .filter(Estimates::scales)
                .map(Setting::key)
                .toList();
        List<Key> estimates =
                keys.stream().filter(key -> Estimates.has(machine, key)).toList();
        better = changesInEach(byFeature(estimates), Sensitivity.ESTIMATE_FACTOR);
        worse = changesInEach(grouped(estimates, better.keySet()), 1 / Sensitivity.ESTIMATE_FACTOR);
    }

    static Variations of(Question question, ProfileDocument machine) {
        return question instanceof Remembered known ? known.around(machine) : new Variations(question, machine);
    }

    ProfileDocument machine() {
        return machine;
    }

    /** With one value made this many times as good: a time divided, or a bandwidth or a limit multiplied. */
    Optional<Outcome> with(Key key, double factor) {
        if (factor == TWICE) {
            return gains().getOrDefault(key, outcome);
        }
        boolean isKnown = Estimates.has(machine, key)
                && (factor == Sensitivity.ESTIMATE_FACTOR || factor == 1 / Sensitivity.ESTIMATE_FACTOR);
        return isKnown ? (factor > 1 ? better : worse).getOrDefault(key, outcome) : moved(List.of(key), factor);
    }

    /** Infinite if the machine then cannot do it. */
    double nanosWith(Key key, double factor) {
        return Outcome.nanos(with(key, factor));
    }

    double nanos() {
        return Outcome.nanos(outcome);
    }

    private Map<Key, Optional<Outcome>> gains() {
        Map<Key, Optional<Outcome>> known = gains;
        if (known == null) {
            known = Map.copyOf(changesInEach(grouped(keys, better.keySet()), TWICE));
            gains = known;
        }
        return known;
    }

    /** An operation often uses nothing of an optional section. Any other key is a group of its own. */
    private static List<List<Key>> byFeature(List<Key> keys) {
        return List.copyOf(keys.stream()
                .collect(Collectors.groupingBy(
                        key -> key.features().stream().findFirst().orElse(key.path())))
                .values());
    }

    /** Those that are likely to have an effect each alone, and the rest together. */
    private static List<List<Key>> grouped(List<Key> keys, Set<Key> likely) {
        List<List<Key>> groups = new ArrayList<>(
                List.of(keys.stream().filter(key -> !likely.contains(key)).toList()));
        keys.stream().filter(likely::contains).forEach(key -> groups.add(List.of(key)));
        return groups;
    }

    private Map<Key, Optional<Outcome>> changes(List<Key> group, double factor) {
        Optional<Outcome> moved = group.isEmpty() ? outcome : moved(group, factor);
        if (moved.equals(outcome)) {
            return Map.of();
        }
        if (group.size() == 1) {
            return Map.of(group.get(0), moved);
        }
        int half = group.size() / 2;
        return changesInEach(
                half <= 2
                        ? group.stream().map(List::of).toList()
                        : List.of(group.subList(0, half), group.subList(half, group.size())),
                factor);
    }

    private Map<Key, Optional<Outcome>> changesInEach(List<List<Key>> groups, double factor) {
        return groups.parallelStream()
                .flatMap(group -> changes(group, factor).entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private Optional<Outcome> moved(List<Key> group, double factor) {
        return question.on(Estimates.improved(machine, group, factor).profile());
    }
}
