package org.wireplan.profile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.input.InputException;
import org.wireplan.words.Nearest;
import org.wireplan.yaml.Problems;
import org.wireplan.yaml.YamlNode;

/**
 * What one file says about where its values came from. A note on a section covers the keys under it. It speaks only
 * for the values of its own file, so a value that replaces an inherited one never keeps the old citation.
 */
final class Evidence {
    /** The top-level keys that hold notes. */
    static final List<String> SECTIONS = List.of("sources", "fitted", "estimates", "overridden");

    private final Map<String, Provenance> notes = new HashMap<>();

    static Provenance.Kind kind(String section) {
        return switch (section) {
            case "sources" -> Provenance.Kind.SOURCED;
            case "fitted" -> Provenance.Kind.FITTED;
            case "estimates" -> Provenance.Kind.ESTIMATE;
            default -> Provenance.Kind.SET;
        };
    }

    void read(String section, YamlNode node, Problems problems) {
        if (node instanceof YamlNode.Nothing) {
            return;
        }
        Provenance.Kind kind = kind(section);
        for (YamlNode.Entry entry : node.entries("a note for each key, such as link.latency: the data sheet")) {
            problems.attempt(entry.line(), section, () -> note(kind, entry));
        }
    }

    private void note(Provenance.Kind kind, YamlNode.Entry entry) {
        if (!Sections.paths().contains(entry.name())) {
            throw new InputException(entry.name() + " is not a key." + Nearest.hint(entry.name(), Sections.paths()));
        }
        String note =
                entry.value() instanceof YamlNode.Nothing ? "" : entry.value().text("text");
        if (notes.put(entry.name(), new Provenance(kind, note)) != null) {
            throw new InputException(entry.name() + " has a note already. A value has one origin.");
        }
    }

    Provenance of(Key key) {
        String path = key.path();
        while (!notes.containsKey(path) && path.contains(".")) {
            path = path.substring(0, path.lastIndexOf('.'));
        }
        return notes.getOrDefault(path, Provenance.GIVEN);
    }
}
