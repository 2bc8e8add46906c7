package org.wireplan.profile;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;

/**
 * A profile key by key, with where each value came from. It is immutable, and cheap to change. A default that follows
 * another key goes on following it.
 */
public final class ProfileDocument {
    private final String name;
    private final String description;
    private final Map<Key, Setting> given;
    private final Map<Key, Setting> resolved;
    private final List<SiteThreshold> thresholds;
    private final List<UcxLane> ucxLanes;
    private final @Nullable FitRecord fit;

    ProfileDocument(
            String name,
            String description,
            Map<Key, Setting> given,
            List<SiteThreshold> thresholds,
            List<UcxLane> ucxLanes,
            @Nullable FitRecord fit) {
        this.fit = fit;
        this.name = name;
        this.description = description;
        this.given = given;
        this.resolved = Sections.resolve(given);
        this.thresholds = List.copyOf(thresholds);
        this.ucxLanes = List.copyOf(ucxLanes);
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public List<SiteThreshold> thresholds() {
        return thresholds;
    }

    public List<UcxLane> ucxLanes() {
        return ucxLanes;
    }

    /** Empty unless the profile was calibrated. */
    public Optional<FitRecord> fit() {
        return Optional.ofNullable(fit);
    }

    /** Null for none. */
    public ProfileDocument withFit(@Nullable FitRecord record) {
        return new ProfileDocument(name, description, given, thresholds, ucxLanes, record);
    }

    /** Every key that has a value, in the order of {@link Key}. A part has no link, and no defaults either. */
    public List<Setting> settings() {
        return List.copyOf((given.containsKey(Key.LINK_LATENCY) ? resolved : given).values());
    }

    /** Empty where the machine lacks the feature. */
    public Optional<Setting> setting(Key key) {
        return Optional.ofNullable(resolved.get(key));
    }

    /**
     * The typed machine.
     *
     * @throws InputException if changes to single keys have left a section incomplete
     */
    public HardwareProfile profile() {
        return new Binder(resolved).bind(this);
    }

    /** Applies assignments such as {@code link.latency=2us} or {@code gpu.direct=null}, as {@code --set} does. */
    public ProfileDocument with(List<String> assignments) {
        return assignments.isEmpty() ? this : Assignments.apply(draft(), assignments);
    }

    /** Lays a built-in {@link Part} or a file over it, as {@code --with} does. */
    public ProfileDocument withPart(String nameOrPath) {
        return ProfileReader.lay(Profiles.find(nameOrPath, ""), draft());
    }

    /**
     * Changes one key.
     *
     * @param value a number (nanoseconds, bytes per nanosecond, bytes or a count), the type that the key's {@link
     *     Key.Unit} names, or a {@code String} as a file would write it
     */
    public ProfileDocument with(Key key, Object value, Provenance provenance) {
        if (value instanceof String text) {
            return Assignments.apply(draft(), key, text, provenance);
        }
        try {
            return with(new Setting(key, value, provenance));
        } catch (InputException e) {
            throw e.at(key.path());
        }
    }

    /** Takes a setting, such as one of another document. A default that changes the value becomes a given one. */
    public ProfileDocument with(Setting setting) {
        Map<Key, Setting> changed = new EnumMap<>(given);
        changed.remove(setting.key());
        if (setting.provenance().kind() != Provenance.Kind.DEFAULT) {
            changed.put(setting.key(), setting);
        } else if (!setting.equals(Sections.resolve(changed).get(setting.key()))) {
            changed.put(setting.key(), new Setting(setting.key(), setting.value(), Provenance.GIVEN));
        }
        return new ProfileDocument(name, description, changed, thresholds, ucxLanes, fit);
    }

    /** Gives each of these settings, none of them a default. */
    public ProfileDocument withAll(List<Setting> settings) {
        Map<Key, Setting> changed = new EnumMap<>(given);
        settings.forEach(setting -> changed.put(setting.key(), setting));
        return new ProfileDocument(name, description, changed, thresholds, ucxLanes, fit);
    }

    /** Multiplies a value in every band. Sizes and counts are rounded, and stay within the key's range. */
    public ProfileDocument scaled(Key key, double factor) {
        Setting setting = setting(key).orElseThrow(() -> new InputException(name + " has no " + key + " to scale."));
        return with(key, Values.scaled(setting, factor), Provenance.SET);
    }

    /** Removes a key or a whole section, such as {@code gpu.direct}. Keys that have a default return to it. */
    public ProfileDocument without(String path) {
        Map<Key, Setting> changed = new EnumMap<>(given);
        changed.keySet().removeAll(Sections.paths().contains(path) ? Sections.under(path) : List.of(Key.parse(path)));
        return new ProfileDocument(name, description, changed, thresholds, ucxLanes, fit);
    }

    public ProfileDocument withThresholds(List<SiteThreshold> pins) {
        pins.forEach(pin -> PinFormat.use(pin.use()));
        return new ProfileDocument(name, description, given, pins, ucxLanes, fit);
    }

    public ProfileDocument withUcxLanes(List<UcxLane> lanes) {
        return new ProfileDocument(name, description, given, thresholds, lanes, fit);
    }

    /** A name is one line, so control characters in it become spaces. */
    public ProfileDocument named(String newName, String newDescription) {
        String line = newName.replaceAll("\\p{Cc}", " ");
        return new ProfileDocument(line.isBlank() ? name : line, newDescription, given, thresholds, ucxLanes, fit);
    }

    private Draft draft() {
        Draft draft = new Draft();
        draft.name = name;
        draft.description = description;
        draft.given.putAll(given);
        draft.thresholds = thresholds;
        draft.ucxLanes = ucxLanes;
        draft.fit = fit;
        return draft;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ProfileDocument that
                && name.equals(that.name)
                && description.equals(that.description)
                && given.equals(that.given)
                && thresholds.equals(that.thresholds)
                && ucxLanes.equals(that.ucxLanes)
                && Objects.equals(fit, that.fit);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, description, given, thresholds, ucxLanes, fit);
    }

    @Override
    public String toString() {
        return Profiles.write(this);
    }
}
