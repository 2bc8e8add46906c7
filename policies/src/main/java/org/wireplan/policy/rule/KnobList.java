package org.wireplan.policy.rule;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.wireplan.knob.KnobSetting;
import org.wireplan.words.Nearest;

/**
 * The knobs of one library.
 *
 * @param spelling turns another name that the library accepts, in upper case, into the name that is listed
 * @param others a regular expression for real variables of the library that are not modelled, and are no typing slips
 */
public record KnobList(String library, List<TypedKnob<?>> knobs, UnaryOperator<String> spelling, String others) {
    public KnobList {
        knobs = List.copyOf(knobs);
    }

    Optional<TypedKnob<?>> find(String name) {
        String wanted = spelling.apply(name.toUpperCase(Locale.ROOT));
        return knobs.stream()
                .filter(knob -> knob.name().equalsIgnoreCase(wanted))
                .findFirst();
    }

    /**
     * The knob that was probably meant: one whose name lacks only its prefix, or else the nearest. A file holds a job's
     * own variables too, so there the likeness must be closer: {@code SIZE} and {@code PWD} are no slips.
     */
    Optional<String> meant(KnobSetting setting) {
        if (setting.name().matches(others)) {
            return Optional.empty();
        }
        String typed = spelling.apply(setting.name().toUpperCase(Locale.ROOT));
        List<String> names = knobs.stream()
                .map(TypedKnob::name)
                .filter(name -> !mayBeTheJobsOwn(setting, name))
                .toList();
        return names.stream()
                .filter(name -> name.toUpperCase(Locale.ROOT).endsWith("_" + typed))
                .filter(name -> !setting.fromFile() || 2 * typed.length() > name.length())
                .findFirst()
                .or(() -> Nearest.to(typed, names));
    }

    /** A knob in lower case is no variable, so a file's {@code WINDOW} need not be the knob {@code window}. */
    static boolean mayBeTheJobsOwn(KnobSetting setting, String knob) {
        return setting.fromFile() && isUpperCase(setting.name()) && !isUpperCase(knob);
    }

    private static boolean isUpperCase(String name) {
        return name.equals(name.toUpperCase(Locale.ROOT));
    }
}
