package org.wireplan.policy.rule;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.wireplan.knob.Knob;
import org.wireplan.words.Nearest;

/**
 * The knobs of one library.
 *
 * @param spelling turns another name that the library accepts, in upper case, into the name that is listed
 * @param others a regular expression for real variables of the library that are not modelled, and are no typing slips
 */
public record KnobList(String library, List<Knob<?>> knobs, UnaryOperator<String> spelling, String others) {
    public KnobList {
        knobs = List.copyOf(knobs);
    }

    Optional<Knob<?>> find(String name) {
        String wanted = spelling.apply(name.toUpperCase(Locale.ROOT));
        return knobs.stream()
                .filter(knob -> knob.name().equalsIgnoreCase(wanted))
                .findFirst();
    }

    /** The name that was probably meant: one that lacks only its prefix, or else the nearest. */
    Optional<String> nearest(String typed) {
        List<String> names = knobs.stream().map(Knob::name).toList();
        String name = spelling.apply(typed.toUpperCase(Locale.ROOT));
        return names.stream()
                .filter(known -> known.toUpperCase(Locale.ROOT).endsWith("_" + name))
                .findFirst()
                .or(() -> Nearest.to(name, names));
    }
}
