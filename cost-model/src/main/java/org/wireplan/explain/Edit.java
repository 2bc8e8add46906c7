package org.wireplan.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;

/** One step from a profile towards another. It leaves a whole profile, whichever other steps came before. */
record Edit(Difference difference, UnaryOperator<ProfileDocument> change) {

    static List<Edit> between(ProfileDocument from, ProfileDocument to) {
        Set<String> unshared = unsharedFeatures(from, to);
        Map<String, List<Key>> groups = new LinkedHashMap<>();
        for (Key key : Key.values()) {
            if (!from.setting(key).map(Setting::value).equals(to.setting(key).map(Setting::value))) {
                String group = key.features().stream()
                        .filter(unshared::contains)
                        .findFirst()
                        .orElse(key.path());
                groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(key);
            }
        }
        // The list of the rails' bandwidths must stay as long as their number.
        List<Key> rails = groups.get(Key.LINK_RAILS.path());
        if (rails != null && groups.remove(Key.LINK_RAIL_BANDWIDTHS.path()) != null) {
            rails.add(Key.LINK_RAIL_BANDWIDTHS);
        }
        List<Edit> edits = new ArrayList<>();
        groups.forEach((name, keys) -> edits.add(new Edit(
                unshared.contains(name) ? ofFeature(name, keys, from, to) : ofKey(keys.get(0), from, to),
                machine -> take(keys, to, machine))));
        if (!from.thresholds().equals(to.thresholds())) {
            edits.add(new Edit(
                    ofLists("thresholds", from.thresholds(), to.thresholds()),
                    machine -> machine.withThresholds(to.thresholds())));
        }
        if (!from.ucxLanes().equals(to.ucxLanes())) {
            edits.add(new Edit(
                    ofLists("ucx", from.ucxLanes(), to.ucxLanes()), machine -> machine.withUcxLanes(to.ucxLanes())));
        }
        return edits;
    }

    /** The same machine with no default that follows another key, so that each edit changes only what it names. */
    static ProfileDocument frozen(ProfileDocument machine) {
        List<Key> defaults = machine.settings().stream()
                .filter(setting -> setting.provenance().kind() == Provenance.Kind.DEFAULT)
                .map(Setting::key)
                .toList();
        return take(defaults, machine, machine);
    }

    private static ProfileDocument take(List<Key> keys, ProfileDocument source, ProfileDocument machine) {
        ProfileDocument changed = machine;
        for (Key key : keys) {
            Optional<Setting> wanted = source.setting(key);
            changed = wanted.isPresent()
                    ? changed.with(new Setting(key, wanted.get().value(), Provenance.GIVEN))
                    : changed.without(key.path());
        }
        return changed;
    }

    private static Set<String> unsharedFeatures(ProfileDocument first, ProfileDocument second) {
        Set<String> ofFirst = features(first);
        Set<String> ofSecond = features(second);
        return Stream.concat(ofFirst.stream(), ofSecond.stream())
                .filter(feature -> ofFirst.contains(feature) != ofSecond.contains(feature))
                .collect(Collectors.toSet());
    }

    /** The optional sections that it has. */
    static Set<String> features(ProfileDocument machine) {
        return machine.settings().stream()
                .flatMap(setting -> setting.key().features().stream())
                .collect(Collectors.toSet());
    }

    private static Difference ofFeature(String name, List<Key> keys, ProfileDocument from, ProfileDocument to) {
        boolean lost = from.setting(keys.get(0)).isPresent();
        boolean estimated = keys.stream().anyMatch(key -> Estimates.has(lost ? from : to, key));
        return new Difference(name, lost ? "present" : "absent", lost ? "absent" : "present", true, estimated);
    }

    private static Difference ofKey(Key key, ProfileDocument from, ProfileDocument to) {
        boolean capability = switch (key.unit()) {
            case FLAG, DRIVER, FABRIC, ATOMIC_TYPES -> true;
            case TIME, BANDWIDTH, BANDWIDTHS, COUNT -> false;
            case SIZE -> key.better() == Key.Better.HIGHER && isOff(from, key) != isOff(to, key);
        };
        return new Difference(
                key.path(),
                text(from, key),
                text(to, key),
                capability,
                Estimates.has(from, key) || Estimates.has(to, key));
    }

    /** A NIC's table of atomics would fill a screen, so it is counted. */
    private static String text(ProfileDocument machine, Key key) {
        Optional<Setting> setting = machine.setting(key);
        if (setting.isPresent() && setting.get().value() instanceof Map<?, ?> types) {
            int operations = types.values().stream()
                    .mapToInt(each -> ((Set<?>) each).size())
                    .sum();
            return operations + " atomics on " + types.size() + (types.size() == 1 ? " type" : " types");
        }
        return setting.map(Setting::text).orElse("absent");
    }

    private static boolean isOff(ProfileDocument machine, Key limit) {
        return machine.setting(limit).map(Setting::value).orElse(0L).equals(0L);
    }

    private static Difference ofLists(String name, List<?> first, List<?> second) {
        return new Difference(name, first.size() + " listed", second.size() + " listed", false, false);
    }
}
