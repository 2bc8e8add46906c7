package org.wireplan.profile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the keys nest, which sections a machine may lack, and what a silent profile gets. */
final class Sections {
    /** The features. One is present when a profile gives any key under it. Outer ones come first. */
    static final List<String> OPTIONAL = List.of(
            "nic.iov",
            "nic.atomics",
            "nic.registration",
            "nic.zcopy",
            "nic.contexts",
            "host.buffers",
            "host.progress_thread",
            "am",
            "node",
            "node.bounce",
            "node.kernel_copy",
            "node.attach",
            "gpu",
            "gpu.kernel",
            "gpu.direct",
            "gpu.direct.registration",
            "gpu.mapping",
            "gpu.peer");

    private static final List<Key> KEYS = List.of(Key.values());
    private static final Map<String, Set<Key>> UNDER = new LinkedHashMap<>();
    private static final Map<Key, String> FEATURE = new EnumMap<>(Key.class);
    private static final Map<Key, Setting> DEFAULTS = new EnumMap<>(Key.class);

    static {
        for (Key key : KEYS) {
            String path = key.path() + ".";
            for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
                UNDER.computeIfAbsent(path.substring(0, dot), unused -> EnumSet.noneOf(Key.class))
                        .add(key);
            }
            String fallback = key.domain().fallback();
            if (fallback != null) {
                DEFAULTS.put(key, new Setting(key, Values.scalar(key, fallback), Provenance.byDefault("")));
            }
        }
        for (String section : OPTIONAL) {
            under(section).forEach(key -> FEATURE.put(key, section));
        }
    }

    private Sections() {}

    /** Every section and key, in file order. */
    static Set<String> paths() {
        return Collections.unmodifiableSet(UNDER.keySet());
    }

    /** The keys at or below a path; none if there is no such path. */
    static Set<Key> under(String path) {
        return UNDER.getOrDefault(path, Set.of());
    }

    /** The key at exactly this path, or null for a section. */
    static @Nullable Key key(String path) {
        return under(path).stream()
                .findFirst()
                .filter(key -> key.path().equals(path))
                .orElse(null);
    }

    /** The sections and keys directly below a section; {@code ""} is the top. */
    static List<String> children(String section) {
        String prefix = section.isEmpty() ? "" : section + ".";
        return paths().stream()
                .filter(path -> path.startsWith(prefix) && path.indexOf('.', prefix.length()) < 0)
                .toList();
    }

    static String lastPart(String path) {
        return path.substring(path.lastIndexOf('.') + 1);
    }

    static @Nullable Setting fixedDefault(Key key) {
        return DEFAULTS.get(key);
    }

    /** The given settings, and the defaults of every section that is present. */
    static Map<Key, Setting> resolve(Map<Key, Setting> given) {
        Map<Key, Setting> all = new EnumMap<>(Key.class);
        all.putAll(given);
        Set<Key> present = given.isEmpty() ? Set.of() : EnumSet.copyOf(given.keySet());
        for (Key key : KEYS) {
            if (key.isRequired() || given.containsKey(key) || !applies(key, present)) {
                continue;
            }
            Key leader = key.domain().leader();
            Setting followed = leader == null ? null : all.get(leader);
            Setting fallback = followed == null
                    ? fixedDefault(key)
                    : new Setting(
                            key,
                            followed.value(),
                            Provenance.byDefault(followed.key().path()));
            if (fallback != null) {
                all.put(key, fallback);
            }
        }
        return all;
    }

    static List<Key> missing(Set<Key> given) {
        List<Key> missing = new ArrayList<>();
        for (Key key : KEYS) {
            if (key.isRequired() && !given.contains(key) && applies(key, given)) {
                missing.add(key);
            }
        }
        return missing;
    }

    static String missingMessage(Key key) {
        String feature = FEATURE.get(key);
        return key + " is missing. Give " + Values.expected(key)
                + (feature == null ? "." : ", or leave out all of " + feature + ".");
    }

    private static boolean applies(Key key, Set<Key> given) {
        String feature = FEATURE.get(key);
        if (feature == null) {
            return true;
        }
        Set<Key> both = EnumSet.copyOf(under(feature));
        both.retainAll(given);
        return !both.isEmpty();
    }
}
