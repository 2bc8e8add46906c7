package org.wireplan.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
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

    /** By how many times as good the value is made, the outcomes that differ from the machine's own. */
    private final Map<Double, Map<Key, Optional<Outcome>>> changes = new HashMap<>();

    Variations(Question question, ProfileDocument machine) {
        this.question = question;
        this.machine = machine;
        outcome = question.on(machine.profile());
        List<Key> keys = machine.settings().stream()
                .filter(Estimates::scales)
                .map(Setting::key)
                .toList();
        Map<Key, Optional<Outcome>> gains = changes(keys, TWICE);
        changes.put(TWICE, gains);
        Map<Boolean, List<Key>> likely = keys.stream()
                .filter(key -> Estimates.has(machine, key))
                .collect(Collectors.partitioningBy(gains::containsKey));
        List<List<Key>> groups = new ArrayList<>(List.of(likely.getOrDefault(false, List.of())));
        likely.getOrDefault(true, List.of()).forEach(key -> groups.add(List.of(key)));
        for (double better : new double[] {Sensitivity.ESTIMATE_FACTOR, 1 / Sensitivity.ESTIMATE_FACTOR}) {
            changes.put(better, changesInEach(groups, better));
        }
    }

    static Variations of(Question question, ProfileDocument machine) {
        return question instanceof Remembered known ? known.around(machine) : new Variations(question, machine);
    }

    ProfileDocument machine() {
        return machine;
    }

    /** With one value made this many times as good: a time divided, or a bandwidth or a limit multiplied. */
    Optional<Outcome> with(Key key, double better) {
        Map<Key, Optional<Outcome>> known = better == TWICE || Estimates.has(machine, key) ? changes.get(better) : null;
        return known == null ? moved(List.of(key), better) : known.getOrDefault(key, outcome);
    }

    /** Infinite if the machine then cannot do it. */
    double nanosWith(Key key, double better) {
        return Outcome.nanos(with(key, better));
    }

    double nanos() {
        return Outcome.nanos(outcome);
    }

    private Map<Key, Optional<Outcome>> changes(List<Key> keys, double better) {
        Optional<Outcome> moved = keys.isEmpty() ? outcome : moved(keys, better);
        if (moved.equals(outcome)) {
            return Map.of();
        }
        int half = keys.size() / 2;
        return half == 0
                ? Map.of(keys.get(0), moved)
                : changesInEach(
                        keys.size() <= 4
                                ? keys.stream().map(List::of).toList()
                                : List.of(keys.subList(0, half), keys.subList(half, keys.size())),
                        better);
    }

    private Map<Key, Optional<Outcome>> changesInEach(List<List<Key>> groups, double better) {
        return groups.parallelStream()
                .flatMap(group -> changes(group, better).entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private Optional<Outcome> moved(List<Key> keys, double better) {
        return question.on(Estimates.improved(machine, keys, better).profile());
    }
}
