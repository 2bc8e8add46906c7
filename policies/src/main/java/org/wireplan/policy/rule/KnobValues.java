package org.wireplan.policy.rule;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.knob.KnobSetting;

/** A checked value for each knob of one library. Immutable. */
public final class KnobValues {
    private final KnobList list;
    private final Map<String, String> given;
    private final List<String> skipped;
    private final Map<String, Object> parsed = new ConcurrentHashMap<>();

    private KnobValues(KnobList list, Map<String, String> given, List<String> skipped) {
        this.list = list;
        this.given = Collections.unmodifiableMap(given);
        this.skipped = List.copyOf(skipped);
    }

    public static KnobValues defaults(KnobList list) {
        return new KnobValues(list, Map.of(), List.of());
    }

    public KnobValues with(String name, String value) {
        return with(List.of(new KnobSetting(name, value, "", false)));
    }

    /** A later setting replaces an earlier one, as in a shell. All problems are reported at once. */
    public KnobValues with(List<KnobSetting> settings) {
        Map<String, String> values = new LinkedHashMap<>(given);
        List<String> passedOver = new ArrayList<>(skipped);
        List<String> problems = new ArrayList<>();
        for (KnobSetting setting : settings) {
            Optional<Knob<?>> knob = list.find(setting.name());
            Optional<String> problem =
                    knob.isPresent() ? wrongValue(knob.get(), setting) : Optional.of(unknown(setting));
            if (problem.isEmpty()) {
                values.put(knob.orElseThrow().name(), setting.value());
            } else if (isPassedOver(setting, knob)) {
                passedOver.add(setting.name());
            } else {
                problems.add(setting.place().isEmpty() ? problem.get() : setting.place() + ": " + problem.get());
            }
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        return new KnobValues(list, values, passedOver);
    }

    @SuppressWarnings("unchecked") // A name's entry was made by that knob's own syntax.
    public <T> T get(Knob<T> knob) {
        return (T) parsed.computeIfAbsent(
                knob.name(), name -> knob.syntax().apply(given.getOrDefault(name, knob.defaultValue())));
    }

    /** The values that were set, by the knobs' listed names. */
    public Map<String, String> given() {
        return given;
    }

    /** Variables that were given, and that the policy does not model. */
    public List<String> skipped() {
        return skipped;
    }

    private boolean isPassedOver(KnobSetting setting, Optional<Knob<?>> namesake) {
        return namesake.isPresent()
                ? KnobList.mayBeTheJobsOwn(setting, namesake.get().name())
                : list.isUnmodelled(setting.name())
                        || (setting.fromFile() && list.meant(setting).isEmpty());
    }

    private String unknown(KnobSetting setting) {
        return setting.name() + " is not a setting of the " + list.library() + " policy."
                + list.meant(setting).map(name -> " Did you mean " + name + "?").orElse("")
                + " \"wireplan knobs " + list.library() + "\" lists them.";
    }

    private static Optional<String> wrongValue(Knob<?> knob, KnobSetting setting) {
        if (setting.value().chars().anyMatch(Character::isISOControl)) {
            return Optional.of(knob.name() + ": the value holds a control character.");
        }
        try {
            Object unused = knob.syntax().apply(setting.value());
            return Optional.empty();
        } catch (InputException e) {
            return Optional.of(knob.name() + ": " + e.getMessage());
        }
    }

    /** Whether the name is in the style of the library's variables, or of those of a library beneath it. */
    public boolean isTheLibrarys(String name) {
        return list.isOwn(name);
    }

    public boolean reads(String name) {
        return list.find(name).isPresent();
    }

    public boolean isGiven(Knob<?> knob) {
        return given.containsKey(knob.name());
    }

    /** Whether it was set to something other than its default. */
    public boolean isChanged(Knob<?> knob) {
        return isGiven(knob) && !get(knob).equals(knob.syntax().apply(knob.defaultValue()));
    }

    /** Those of the values that a library beneath this one reads. */
    public KnobValues forLibrary(KnobList beneath) {
        Map<String, String> own = new LinkedHashMap<>(given);
        own.keySet().removeIf(name -> !list.find(name).equals(beneath.find(name)));
        return new KnobValues(beneath, own, List.of());
    }
}
