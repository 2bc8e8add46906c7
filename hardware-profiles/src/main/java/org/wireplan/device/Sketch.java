package org.wireplan.device;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;

/** The profile being imported: a starting machine, overwritten with what a dump says. */
final class Sketch {
    private final ProfileDocument similar;
    private final String origin;
    private final List<String> notes = new ArrayList<>();
    private ProfileDocument document;

    /** Without the user's own {@code base}, every value starts as an estimate from the {@code similar} built-in. */
    Sketch(@Nullable ProfileDocument base, ProfileDocument similar, String origin) {
        this.similar = similar;
        this.origin = origin;
        this.document = base == null ? similar : base;
        if (base == null) {
            document = document.without("link").without("nic").without("host");
            document = document.without("am").without("node").without("gpu");
            List.of("link", "nic", "host", "am", "node").forEach(this::borrow);
        }
    }

    /** Adds a section, if it is absent, as the similar built-in has it. */
    void borrow(String section) {
        borrow(section, similar);
    }

    void borrow(String section, String builtIn) {
        borrow(section, Profiles.load(builtIn));
    }

    private void borrow(String section, ProfileDocument from) {
        if (!has(section)) {
            Provenance guess = Provenance.estimate("As the built-in " + from.name());
            from.settings().stream()
                    .filter(setting -> isGiven(setting, section))
                    .forEach(setting -> document = document.with(setting.key(), setting.value(), guess));
        }
    }

    private static boolean isGiven(Setting setting, String section) {
        return setting.key().path().startsWith(section + ".")
                && setting.provenance().kind() != Provenance.Kind.DEFAULT;
    }

    /** A value that the dump gives, in the field named. */
    void fact(Key key, Object value, String field) {
        put(key, value, Provenance.sourced(origin + ", " + field));
    }

    /** The same for a count or a size of which zero means that the dump does not say. */
    void limit(Key key, long value, String field) {
        if (value > 0) {
            fact(key, value, field);
        }
    }

    /** A value that only replaces another estimate. */
    void guess(Key key, Object value, String why) {
        if (isWeak(key)) {
            put(key, value, Provenance.estimate(why));
        }
    }

    /** A limit that the library sets itself. It never replaces one that was measured. */
    void setting(Key key, long value, String field) {
        if (!isFitted(key)) {
            fact(key, value, field);
        }
    }

    boolean isWeak(Key key) {
        return kind(key) == Provenance.Kind.ESTIMATE || kind(key) == Provenance.Kind.DEFAULT;
    }

    boolean isFitted(Key key) {
        return kind(key) == Provenance.Kind.FITTED;
    }

    private Provenance.Kind kind(Key key) {
        return document.setting(key).map(setting -> setting.provenance().kind()).orElse(Provenance.Kind.DEFAULT);
    }

    boolean has(String section) {
        return document.settings().stream().anyMatch(setting -> isGiven(setting, section));
    }

    /** The similar one, if that has a GPU. */
    String builtInWithAGpu() {
        return similar.profile().gpu() == null ? "ib-ndr-h100" : similar.name();
    }

    /** A value that follows from what kind of device it is. */
    void inferred(Key key, Object value, String why) {
        put(key, value, Provenance.estimate(why));
    }

    void put(Key key, Object value, Provenance provenance) {
        try {
            document = document.with(key, value, provenance);
        } catch (InputException e) {
            note("Left out a value that a profile cannot hold. " + e.getMessage());
        }
    }

    void remove(String path) {
        document = document.without(path);
    }

    long bytes(Key key) {
        return document.setting(key).map(setting -> (Long) setting.value()).orElse(0L);
    }

    void note(String text) {
        notes.add(text);
    }

    List<String> notes() {
        return notes;
    }

    ProfileDocument document() {
        return document;
    }
}
