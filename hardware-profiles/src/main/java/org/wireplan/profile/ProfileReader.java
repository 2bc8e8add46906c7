package org.wireplan.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.units.Counts;
import org.wireplan.yaml.Problems;
import org.wireplan.yaml.YamlNode;
import org.wireplan.yaml.YamlParser;

/** Reads a profile and the ones that it extends. */
final class ProfileReader {
    static final int FORMAT = 1;
    private static final int MAX_CHAIN = 50;
    private static final List<String> FILE_KEYS = Stream.concat(
                    Stream.of("format", "extends"), Evidence.SECTIONS.stream())
            .toList();

    private final Draft draft;
    private final Set<Part> parts = EnumSet.noneOf(Part.class);
    private final List<String> chain = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();
    private int files;
    private boolean baseIsLost;

    private ProfileReader(Draft draft) {
        this.draft = draft;
    }

    static ProfileDocument read(TextFile file) {
        ProfileReader reader = new ProfileReader(new Draft());
        return reader.finish(reader.layer(file), true);
    }

    /** A built-in part alone, which is no whole machine. */
    static ProfileDocument readPart(TextFile file) {
        ProfileReader reader = new ProfileReader(new Draft());
        return reader.finish(reader.layer(file), false);
    }

    /** Lays a file over a machine, which keeps its name and its description. */
    static ProfileDocument lay(TextFile file, Draft machine) {
        String name = machine.name;
        String description = machine.description;
        ProfileReader reader = new ProfileReader(machine);
        Problems problems = reader.layer(file);
        machine.name = name;
        machine.description = description;
        return reader.finish(problems, true);
    }

    private ProfileDocument finish(Problems problems, boolean mustBeWhole) {
        if (mustBeWhole && !baseIsLost) {
            draft.check(problems);
        }
        errors.addAll(problems.messages());
        if (!errors.isEmpty()) {
            throw new InputException(errors);
        }
        return draft.finish();
    }

    private Problems layer(TextFile file) {
        IntFunction<String> place = line -> file.name() + ":" + line;
        List<YamlNode.Entry> entries = topLevel(file, place);
        chain.add(file.name());
        files++;
        Problems problems = new Problems(place);
        Evidence evidence = new Evidence();
        Set<String> seen = new HashSet<>();
        for (YamlNode.Entry entry : entries) {
            if (FILE_KEYS.contains(entry.name()) && !seen.add(entry.name())) {
                problems.add(entry.line(), entry.name() + " is given twice.");
            } else if (entry.name().equals("extends")) {
                entry.value()
                        .asList()
                        .forEach(base -> problems.attempt(entry.line(), "extends", () -> extend(file, base)));
            } else if (Evidence.SECTIONS.contains(entry.name())) {
                problems.attempt(
                        entry.line(), entry.name(), () -> evidence.read(entry.name(), entry.value(), problems));
            }
        }
        draft.name = file.name().replaceAll("^.*[/\\\\]|(?i)(?<=[^/\\\\])\\.(ya?ml|json)$|\\p{Cntrl}", "");
        draft.description = "";
        draft.lines.clear();
        Optional<Part> part = Profiles.isResource(file) ? Part.of(file.name()) : Optional.empty();
        part.ifPresent(kind -> kind.makeRoom(draft));
        Overlay overlay = new Overlay(draft, problems, evidence::of, FILE_KEYS);
        entries.stream()
                .filter(entry -> !FILE_KEYS.contains(entry.name()))
                .forEach(entry -> overlay.apply(entry.line(), entry.name(), entry.value()));
        part.ifPresent(kind -> kind.settle(draft));
        part.ifPresent(parts::add);
        chain.remove(chain.size() - 1);
        return problems;
    }

    private static List<YamlNode.Entry> topLevel(TextFile file, IntFunction<String> place) {
        YamlNode root = YamlParser.parse(file.text(), place);
        if (root instanceof YamlNode.Nothing) {
            throw new InputException(file.name() + " is empty. The shortest profile is one line: extends: ib-edr");
        }
        if (!(root instanceof YamlNode.Mapping mapping)) {
            throw new InputException("this is not a profile. Expected keys, such as link and nic.")
                    .at(place.apply(root.line()));
        }
        for (YamlNode.Entry entry : mapping.entries()) {
            String format = entry.value() instanceof YamlNode.Scalar scalar ? scalar.value() : "";
            if (entry.name().equals("format") && Counts.parse(format).orElse(0) != FORMAT) {
                throw new InputException(
                                format.matches("[1-9]\\d*")
                                        ? "format " + format + " is later than this Wireplan reads, which is " + FORMAT
                                                + ". Upgrade Wireplan."
                                        : "format must be " + FORMAT + ".")
                        .at(place.apply(entry.line()));
            }
        }
        return mapping.entries();
    }

    private void extend(TextFile child, YamlNode reference) {
        if (reference instanceof YamlNode.Nothing) {
            return;
        }
        boolean wasLost = baseIsLost;
        baseIsLost = true;
        TextFile base = Profiles.find(reference.text("a built-in name or a file, or a list of them"), child.name());
        if (Profiles.isResource(child)
                && Part.of(base.name()).filter(parts::contains).isPresent()) {
            // A part that was named ahead of a built-in fabric goes before the one that the fabric comes with.
            baseIsLost = wasLost;
            return;
        }
        if (chain.stream().anyMatch(earlier -> isSameFile(earlier, base.name()))) {
            throw new InputException("there is a cycle: " + String.join(" -> ", chain) + " -> " + base.name() + ".");
        }
        if (files >= MAX_CHAIN) {
            throw new InputException("the chain is over the limit of " + MAX_CHAIN + " files.");
        }
        baseIsLost = wasLost;
        try {
            errors.addAll(layer(base).messages());
        } catch (InputException e) {
            baseIsLost = true;
            errors.addAll(e.problems());
        }
    }

    /** A built-in extends only other built-ins, and none of them has a cycle. */
    private static boolean isSameFile(String one, String other) {
        try {
            return !Profiles.isBuiltIn(other)
                    && Part.of(other).isEmpty()
                    && Files.exists(Path.of(one))
                    && Files.isSameFile(Path.of(one), Path.of(other));
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }
}
