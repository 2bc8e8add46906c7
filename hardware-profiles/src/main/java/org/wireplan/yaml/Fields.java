package org.wireplan.yaml;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.words.Nearest;

/** One item of a list, such as a band or a pin, whose keys are known in advance. */
public final class Fields {
    private final String path;
    private final int line;
    private final Problems problems;
    private final int problemsBefore;
    private final Map<String, YamlNode> values = new HashMap<>();

    public Fields(String path, YamlNode item, List<String> names, Problems problems) {
        this.path = path;
        this.line = item.line();
        this.problems = problems;
        this.problemsBefore = problems.count();
        String listed = String.join(", ", names);
        problems.attempt(line, path, () -> {
            for (YamlNode.Entry entry : item.entries("the keys " + listed)) {
                String hint = Nearest.hint(entry.name(), names);
                if (!names.contains(entry.name())) {
                    problems.add(
                            entry.line(),
                            at(entry.name()) + " is not a key."
                                    + (hint.isEmpty() ? " Expected one of: " + listed + "." : hint));
                } else if (values.put(entry.name(), entry.value()) != null) {
                    problems.add(entry.line(), at(entry.name()) + " is given twice.");
                }
            }
        });
    }

    /** The value, or null if it is absent or wrong. */
    public <T> @Nullable T optional(String name, Function<String, T> parse) {
        return node(name, node -> parse.apply(node.text("one value")));
    }

    public <T> T or(String name, Function<String, T> parse, T fallback) {
        T value = optional(name, parse);
        return value == null ? fallback : value;
    }

    public <T> @Nullable T required(String name, Function<String, T> parse) {
        if (isSound() && !has(name)) {
            problems.add(line, at(name) + " is missing.");
        }
        return optional(name, parse);
    }

    public <T> @Nullable T node(String name, Function<YamlNode, T> parse) {
        YamlNode node = values.get(name);
        if (node == null || node instanceof YamlNode.Nothing) {
            return null;
        }
        try {
            return parse.apply(node);
        } catch (InputException e) {
            e.at(at(name)).problems().forEach(text -> problems.add(node.line(), text));
            return null;
        }
    }

    public boolean has(String name) {
        return values.containsKey(name) && !(values.get(name) instanceof YamlNode.Nothing);
    }

    private String at(String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    /** Whether nothing has been found wrong with this item. */
    public boolean isSound() {
        return problems.count() == problemsBefore;
    }
}
