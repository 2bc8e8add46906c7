package org.wireplan.tune;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.wireplan.input.InputException;

/** Environment variables on top of the user's own. */
record Settings(SortedMap<String, String> variables) {
    static final Settings DEFAULTS = new Settings(new TreeMap<>());

    private static final Pattern LIBRARY_VARIABLE =
            Pattern.compile("(UCX|MPIR_CVAR|MPICH|FI)_[A-Z0-9_]+|OMPI_MCA_\\w+");

    Settings {
        variables = Collections.unmodifiableSortedMap(new TreeMap<>(variables));
    }

    static Settings of(String name, String value) {
        return DEFAULTS.with(name, value);
    }

    /** Reads {@code A=1 B=2}. Only the libraries' own variables pass, as the result may end up in a user's shell. */
    static Settings parse(String text) {
        Settings settings = DEFAULTS;
        for (String word : text.isBlank() ? new String[0] : text.strip().split("\\s+", -1)) {
            String[] pair = word.split("=", 2);
            if (pair.length < 2 || !isLibraryVariable(pair[0])) {
                throw new InputException("\"" + word + "\" is not a setting. Expected NAME=VALUE, with a name that"
                        + " starts with UCX_, OMPI_MCA_, MPIR_CVAR_, MPICH_ or FI_.");
            }
            settings = settings.with(pair[0], pair[1]);
        }
        return settings;
    }

    static boolean isLibraryVariable(String name) {
        return LIBRARY_VARIABLE.matcher(name).matches();
    }

    /** The value, or an empty string. */
    String get(String name) {
        return variables.getOrDefault(name, "");
    }

    Settings with(String name, String value) {
        return with(Map.of(name, value));
    }

    Settings with(Map<String, String> more) {
        TreeMap<String, String> all = new TreeMap<>(variables);
        all.putAll(more);
        return new Settings(all);
    }

    Settings without(Collection<String> names) {
        TreeMap<String, String> rest = new TreeMap<>(variables);
        names.forEach(rest::remove);
        return new Settings(rest);
    }

    /** These settings less those that {@code base} has too. */
    Settings beyond(Settings base) {
        TreeMap<String, String> rest = new TreeMap<>(variables);
        base.variables.forEach(rest::remove);
        return new Settings(rest);
    }

    boolean isDefault() {
        return variables.isEmpty();
    }

    String label() {
        return isDefault() ? "the defaults" : toString();
    }

    @Override
    public String toString() {
        return variables.entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .collect(joining(" "));
    }
}
