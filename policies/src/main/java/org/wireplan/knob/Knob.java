package org.wireplan.knob;

import java.util.List;
import java.util.function.Function;

/**
 * One setting of a library. Its name and values are written as the library takes them.
 *
 * @param syntax gives the value of a text, or throws an {@code InputException}
 * @param effect what it changes, in a few words
 * @param trials the values that a search for better settings tries; empty for a knob that states a fact
 * @param promise what a program vouches for by setting a hint to the value that is tried; otherwise empty
 */
public record Knob<T>(
        String name,
        Kind kind,
        String defaultValue,
        Function<String, T> syntax,
        String effect,
        List<String> trials,
        String promise) {
    /** Where a user sets it. */
    public enum Kind {
        /** In the environment. */
        VARIABLE,
        /** When the library is built. */
        BUILD,
        /** In the program, as a hint on a window. */
        HINT,
        /** Nowhere: it says how the program calls the library, or how the job is laid out. */
        USAGE
    }

    public Knob {
        trials = List.copyOf(trials);
    }

    public static <T> Knob<T> of(
            String name, Kind kind, String defaultValue, Function<String, T> syntax, String effect) {
        return new Knob<>(name, kind, defaultValue, syntax, effect, List.of(), "");
    }

    public Knob<T> trying(List<String> values) {
        return new Knob<>(name, kind, defaultValue, syntax, effect, values, promise);
    }

    public Knob<T> trying(String... values) {
        return trying(List.of(values));
    }

    public Knob<T> promising(String text) {
        return new Knob<>(name, kind, defaultValue, syntax, effect, trials, text);
    }
}
