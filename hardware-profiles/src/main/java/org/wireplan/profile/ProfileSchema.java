package org.wireplan.profile;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.List;
import org.wireplan.words.Words;

/** The JSON Schema of a profile. It requires no key, since a file may inherit any of them. */
final class ProfileSchema {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final String NUMBER = "^\\+?[0-9.][0-9.,_]*([eE][-+]?[0-9]+)? *";

    private ProfileSchema() {}

    static String json() {
        ObjectNode root = JSON.objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Wireplan profile");
        root.setAll(object());
        ObjectNode top = properties(root);
        top.putObject("format").put("const", ProfileReader.FORMAT);
        top.set("name", typed("string", "number"));
        top.set("description", typed("string", "null"));
        top.set(
                "extends",
                typed("string", "array", "null")
                        .put("description", "A built-in name, or a path from this file; or a list of them"));
        Profiles.builtInNames().forEach(top.withObjectProperty("extends").putArray("examples")::add);
        Sections.children("").forEach(path -> top.set(path, path(path)));
        top.set("thresholds", list(pin()).put("description", "Choices that are forced, whatever they cost"));
        top.set("ucx", list(lane()).put("description", "The lanes that the ucx policy chooses by"));
        top.set("fit", fit().put("description", "How well a calibrated profile matches its measurements"));
        Evidence.SECTIONS.forEach(section -> top.set(section, reference("notes")));
        root.set("definitions", definitions());
        try {
            DefaultPrettyPrinter layout =
                    new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
            return new ObjectMapper().writer(layout).writeValueAsString(root) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectNode definitions() {
        ObjectNode all = JSON.objectNode();
        all.set(
                "time",
                anyOf(
                        text(
                                NUMBER
                                        + "([pnu\u00b5\u03bcm]?s(ecs?)?|(nano|micro|milli)?seconds?|m|mins?|minutes?|h|hours?)$"),
                        JSON.objectNode().put("const", 0)));
        all.set("bandwidth", text(NUMBER + "([kKMGT]i?)?([Bb]|[Bb]its?|[Bb]ytes?)( */ *(s|sec)|ps)$"));
        all.set(
                "size",
                anyOf(
                        text(NUMBER + "([kKMGTP]i?B?|B|bytes?)?$|^unlimited$|^inf$"),
                        typed("integer").put("minimum", 0)));
        ObjectNode notes = object().put("description", "A note for each key or section that this file gives");
        Sections.paths().forEach(path -> properties(notes).set(path, typed("string", "null")));
        return all.set("notes", notes);
    }

    private static ObjectNode path(String path) {
        Key key = Sections.key(path);
        if (key != null) {
            String fallback =
                    key.defaultText().map(text -> " Default: " + text + ".").orElse("");
            return anyOf(value(key), typed("null")).put("description", key.meaning() + "." + fallback);
        }
        ObjectNode section = object();
        Sections.children(path).forEach(child -> properties(section).set(Sections.lastPart(child), path(child)));
        return section;
    }

    private static ObjectNode value(Key key) {
        return switch (key.unit()) {
            case TIME -> banded("time");
            case BANDWIDTH -> banded("bandwidth");
            case SIZE -> reference("size");
            case COUNT ->
                typed("integer").put("minimum", 1).put("maximum", key.domain().most());
            case FLAG -> typed("boolean");
            case DRIVER -> oneOf(List.of("hardware", "cpu"));
            case FABRIC ->
                oneOf(List.of(FabricKind.values()).stream()
                        .map(FabricKind::toString)
                        .toList());
            case BANDWIDTHS -> list(reference("bandwidth"));
            case ATOMIC_TYPES -> {
                ObjectNode types = object();
                Words.all(Datatype.class)
                        .forEach(type -> properties(types).set(type, list(oneOf(Words.all(AtomicOp.class)))));
                yield types;
            }
        };
    }

    private static ObjectNode banded(String unit) {
        ObjectNode band = object();
        properties(band).<ObjectNode>set("up_to", reference("size")).set("value", reference(unit));
        band.putArray("required").add("value");
        return anyOf(reference(unit), list(band).put("minItems", 1));
    }

    private static ObjectNode pin() {
        ObjectNode pin = object();
        ObjectNode keys = properties(pin);
        keys.set("op", oneOf(Words.all(OperationKind.class)));
        keys.set("from", reference("size"));
        keys.set("to", reference("size"));
        keys.set("use", text("^(" + String.join("|", PinFormat.FAMILIES) + ")(/.+)?$"));
        keys.set("layout", oneOf(Words.all(SiteThreshold.Shape.class)));
        keys.set("memory", oneOf(Words.all(Memory.class)));
        keys.set("peer", oneOf(Words.all(Peer.class)));
        keys.set("goal", oneOf(Words.all(Goal.class)));
        pin.putArray("required").add("op").add("use");
        return pin;
    }

    private static ObjectNode fit() {
        ObjectNode covered = object();
        FitFormat.COVERED_KEYS.forEach(name -> properties(covered).set(name, typed("string", "number")));
        ObjectNode fit = object();
        ObjectNode keys = properties(fit);
        keys.set("median_error", typed("number"));
        keys.set("worst_error", typed("number"));
        keys.set("doubts", list(typed("string")));
        keys.set("library", typed("string"));
        keys.set("settings", list(typed("string")));
        keys.set("covered", list(covered));
        ObjectNode timed = object();
        FitFormat.TIMED_KEYS.forEach(name -> properties(timed).set(name, typed("string", "number")));
        keys.set("collectives", list(timed));
        return fit;
    }

    private static ObjectNode lane() {
        ObjectNode limits = object();
        LaneFormat.LIMITS.forEach(name -> properties(limits).set(name, reference("size")));
        properties(limits).set("max_iov", typed("integer").put("minimum", 0));
        ObjectNode lane = object();
        ObjectNode keys = properties(lane);
        keys.set("transport", typed("string"));
        keys.set("device", typed("string"));
        keys.set("paths", typed("integer").put("minimum", 1));
        LaneFormat.BANDWIDTHS.forEach(name -> keys.set(name, reference("bandwidth")));
        LaneFormat.TIMES.forEach(name -> keys.set(name, reference("time")));
        LaneFormat.PRIMITIVES.forEach(name -> keys.set(name, limits));
        LaneFormat.FLAGS.forEach(name -> keys.set(name, typed("boolean")));
        LaneFormat.LISTS.forEach(name -> keys.set(name, list(typed("string"))));
        lane.putArray("required").add("transport");
        return lane;
    }

    private static ObjectNode object() {
        return typed("object", "null").put("additionalProperties", false);
    }

    private static ObjectNode properties(ObjectNode object) {
        return object.withObjectProperty("properties");
    }

    private static ObjectNode list(ObjectNode items) {
        return typed("array", "null").set("items", items);
    }

    private static ObjectNode text(String pattern) {
        return typed("string").put("pattern", pattern);
    }

    private static ObjectNode typed(String... types) {
        return JSON.objectNode().set("type", array(List.of(types)));
    }

    private static ObjectNode oneOf(List<String> words) {
        return JSON.objectNode().set("enum", array(words));
    }

    private static ObjectNode anyOf(ObjectNode one, ObjectNode other) {
        return JSON.objectNode().set("anyOf", JSON.arrayNode().add(one).add(other));
    }

    private static ObjectNode reference(String definition) {
        return JSON.objectNode().put("$ref", "#/definitions/" + definition);
    }

    private static ArrayNode array(List<String> words) {
        ArrayNode array = JSON.arrayNode();
        words.forEach(array::add);
        return array;
    }
}
