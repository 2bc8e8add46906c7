package org.wireplan.policy.rule;

import java.util.List;
import java.util.function.Function;
import org.wireplan.knob.Knob;

/**
 * A knob, and how its library reads it.
 *
 * @param syntax gives the value of a text, or throws an {@code InputException}
 */
public record TypedKnob<T>(Knob knob, Function<String, T> syntax) {
    public static <T> TypedKnob<T> of(
            String name, Knob.Kind kind, String defaultValue, Function<String, T> syntax, String effect) {
        return new TypedKnob<>(new Knob(name, kind, defaultValue, effect, List.of()), syntax);
    }

    public TypedKnob<T> trying(List<String> values) {
        return new TypedKnob<>(new Knob(name(), knob.kind(), knob.defaultValue(), knob.effect(), values), syntax);
    }

    public TypedKnob<T> trying(String... values) {
        return trying(List.of(values));
    }

    public String name() {
        return knob.name();
    }
}
