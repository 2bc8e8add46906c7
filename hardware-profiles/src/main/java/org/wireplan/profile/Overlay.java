package org.wireplan.profile;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.wireplan.input.InputException;
import org.wireplan.profile.Key.Unit;
import org.wireplan.words.Nearest;
import org.wireplan.yaml.Fields;
import org.wireplan.yaml.Problems;
import org.wireplan.yaml.YamlNode;

/** Lays the keys of one file or one assignment over a draft: maps merge, other values replace, and a written null removes. */
final class Overlay {
    private static final String TYPES = Key.NIC_ATOMICS_TYPES.path() + ".";
    private static final List<String> TOP = List.of("name", "description", "thresholds", "ucx", "fit");

    private final Draft draft;
    private final Problems problems;
    private final Function<Key, Provenance> provenance;
    private final List<String> otherTopKeys;

    Overlay(Draft draft, Problems problems, Function<Key, Provenance> provenance, List<String> otherTopKeys) {
        this.draft = draft;
        this.problems = problems;
        this.provenance = provenance;
        this.otherTopKeys = otherTopKeys;
    }

    void apply(int line, String path, YamlNode value) {
        Integer first = draft.lines.putIfAbsent(path, line);
        if (first != null) {
            problems.add(line, path + " is given twice. It is also on line " + first + ".");
        }
        if (TOP.contains(path) || path.startsWith(TYPES) || Sections.paths().contains(path)) {
            int before = problems.count();
            problems.attempt(line, path, () -> known(path, value));
            if (problems.count() > before && (Sections.key(path) != null || !(value instanceof YamlNode.Mapping))) {
                draft.excused.addAll(Sections.under(path));
            }
        } else {
            unknown(line, path, value);
        }
    }

    private void known(String path, YamlNode value) {
        Key key = Sections.key(path);
        if (value instanceof YamlNode.Nothing nothing && !nothing.written()) {
            // As when all that stood under a section has been commented out.
            return;
        }
        boolean removed = value instanceof YamlNode.Nothing;
        if (path.equals("name")) {
            draft.name = name(value);
        } else if (path.equals("description")) {
            draft.description = removed ? "" : value.text("text");
        } else if (path.equals("thresholds")) {
            draft.thresholds = PinFormat.read(value, problems);
        } else if (path.equals("ucx")) {
            draft.ucxLanes = LaneFormat.read(value, problems);
        } else if (path.equals("fit")) {
            draft.fit = removed ? null : FitFormat.read(value, problems);
        } else if (path.startsWith(TYPES)) {
            atomicType(Datatype.parse(path.substring(TYPES.length())), value);
        } else if (removed) {
            draft.given.keySet().removeAll(Sections.under(path));
        } else if (key == null) {
            children(
                    path,
                    value,
                    "keys, such as " + Sections.lastPart(Sections.children(path).get(0)));
        } else if (key.unit() == Unit.ATOMIC_TYPES) {
            put(key, atomicTypes());
            children(path, value, Values.expected(key));
        } else {
            value(key, value).ifPresent(parsed -> put(key, parsed));
        }
    }

    private static String name(YamlNode value) {
        String name = value.text("a name");
        if (name.isBlank() || name.chars().anyMatch(Character::isISOControl)) {
            throw new InputException("expected one line of text.");
        }
        return name;
    }

    private void children(String path, YamlNode section, String expected) {
        section.entries(expected).forEach(entry -> apply(entry.line(), path + "." + entry.name(), entry.value()));
    }

    private void put(Key key, Object value) {
        draft.given.put(key, new Setting(key, value, provenance.apply(key)));
    }

    private Optional<Object> value(Key key, YamlNode node) {
        if (key.unit() == Unit.BANDWIDTHS) {
            return Optional.of(node.asList().stream()
                    .map(rail -> Values.bandwidth(rail.text(Values.expected(key))))
                    .toList());
        }
        boolean banded = (key.unit() == Unit.TIME || key.unit() == Unit.BANDWIDTH) && node instanceof YamlNode.Sequence;
        return banded ? bands(key, node.asList()) : Optional.of(Values.scalar(key, node.text(Values.expected(key))));
    }

    private Optional<Object> bands(Key key, List<YamlNode> items) {
        List<BySize.Band> bands = new ArrayList<>();
        for (YamlNode item : items) {
            Fields fields = new Fields(key.path(), item, List.of("up_to", "value"), problems);
            BySize value = fields.required("value", text -> (BySize) Values.checked(key, Values.scalar(key, text)));
            long upTo = fields.or("up_to", Values::size, Long.MAX_VALUE);
            if (value != null && fields.isSound()) {
                bands.add(new BySize.Band(upTo, value.at(0)));
            }
        }
        if (bands.size() < items.size()) {
            return Optional.empty();
        }
        if (bands.isEmpty() || bands.get(bands.size() - 1).upToBytes() != Long.MAX_VALUE) {
            throw new InputException("the last band must have a value and no up_to, so that every size is covered.");
        }
        return Optional.of(new BySize(bands));
    }

    private Map<Datatype, Set<AtomicOp>> atomicTypes() {
        Setting present = draft.given.get(Key.NIC_ATOMICS_TYPES);
        return present == null ? Map.of() : Values.atomicTypes(present.value());
    }

    private void atomicType(Datatype type, YamlNode list) {
        Set<AtomicOp> ops = EnumSet.noneOf(AtomicOp.class);
        for (YamlNode op : list.asList()) {
            problems.attempt(
                    op.line(),
                    TYPES + type,
                    () -> ops.add(Values.checkedOp(type, AtomicOp.parse(op.text("an operation, such as sum")))));
        }
        if (!ops.isEmpty() || atomicTypes().containsKey(type)) {
            Map<Datatype, Set<AtomicOp>> table = new EnumMap<>(Datatype.class);
            table.putAll(atomicTypes());
            table.put(type, ops);
            put(Key.NIC_ATOMICS_TYPES, table);
        }
    }

    private void unknown(int line, String path, YamlNode value) {
        Optional<Key> ours = DatasheetWords.key(Sections.lastPart(path));
        if (ours.isPresent()) {
            draft.excused.add(ours.get());
            problems.add(line, path + " is not a key. " + DatasheetWords.advice(ours.get(), value));
            return;
        }
        String section = path.substring(0, Math.max(0, path.lastIndexOf('.')));
        List<String> siblings = new ArrayList<>(Sections.children(section));
        if (section.isEmpty()) {
            siblings.addAll(TOP);
            siblings.addAll(otherTopKeys);
        }
        List<String> names = siblings.stream().map(Sections::lastPart).toList();
        Optional<String> meant = Nearest.to(Sections.lastPart(path), names)
                .map(name -> siblings.get(names.indexOf(name)))
                .or(() -> Sections.paths().stream()
                        .filter(known -> known.endsWith("." + path))
                        .findFirst())
                .or(() -> names.isEmpty() ? Nearest.to(path, Sections.paths()) : Optional.empty());
        meant.ifPresent(known -> draft.excused.addAll(Sections.under(known)));
        String otherwise = names.isEmpty()
                ? " `profiles show` lists the keys."
                : " Expected one of: " + String.join(", ", names) + ".";
        problems.add(
                line,
                path + " is not a key."
                        + meant.map(known -> " Did you mean " + known + "?").orElse(otherwise));
    }
}
