package org.wireplan.yaml;

import java.util.List;
import org.wireplan.input.InputException;

/** A piece of YAML that knows its line. */
public sealed interface YamlNode {
    int line();

    /** An empty value, or one that is {@code written} as {@code null} or {@code ~}. */
    record Nothing(int line, boolean written) implements YamlNode {}

    record Scalar(int line, String value) implements YamlNode {}

    record Sequence(int line, List<YamlNode> items) implements YamlNode {}

    /** In file order; a repeated name is kept. */
    record Mapping(int line, List<Entry> entries) implements YamlNode {}

    /** The name is in lower case, with underscores for hyphens. */
    record Entry(int line, String name, YamlNode value) {}

    /** The text of a scalar; {@code expected} says what should have stood here if it is none. */
    default String text(String expected) {
        if (this instanceof Scalar scalar) {
            return scalar.value();
        }
        throw unexpected(expected);
    }

    default List<Entry> entries(String expected) {
        if (this instanceof Mapping mapping) {
            return mapping.entries();
        }
        throw unexpected(expected);
    }

    /** The items of a list. Nothing is an empty list, and anything else is a list of one. */
    default List<YamlNode> asList() {
        if (this instanceof Sequence sequence) {
            return sequence.items();
        }
        return this instanceof Nothing ? List.of() : List.of(this);
    }

    private InputException unexpected(String expected) {
        String found = "nothing";
        if (this instanceof Scalar scalar) {
            found = "\"" + (scalar.value().length() > 40 ? scalar.value().substring(0, 40) + "..." : scalar.value())
                    + "\"";
        } else if (!(this instanceof Nothing)) {
            found = this instanceof Sequence ? "a list" : "keys";
        }
        return new InputException("expected " + expected + ", but found " + found + ".");
    }
}
