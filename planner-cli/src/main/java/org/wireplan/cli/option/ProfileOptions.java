package org.wireplan.cli.option;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Terminal;
import org.wireplan.explain.Omissions;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code --profile}, {@code --with} and {@code --set}: the machine. */
public final class ProfileOptions {
    public static final String DEFAULT = "ib-edr";

    @Option(
            names = {"-p", "--profile"},
            paramLabel = "NAME|FILE",
            completionCandidates = Names.class,
            description = "The machine: a built-in profile or a YAML file. Default: " + DEFAULT + ".")
    private @Nullable String profile;

    @Mixin
    private PartOptions parts = new PartOptions();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Change one profile value, as in link.latency=2us. May be repeated.")
    private List<String> assignments = new ArrayList<>();

    /** A built-in name, a file, or {@code -} for standard input. */
    public static ProfileDocument read(String nameOrFile, Terminal terminal) {
        if (Profiles.isBuiltIn(nameOrFile) && Files.isRegularFile(Path.of(nameOrFile))) {
            terminal.note(nameOrFile + " is taken as the built-in profile. For the file of that name, write ./"
                    + nameOrFile + ".");
        }
        ProfileDocument document =
                nameOrFile.equals("-") ? Profiles.read(terminal.read("-")) : Profiles.load(nameOrFile);
        document.fit()
                .ifPresent(fit -> fit.doubts()
                        .forEach(doubt -> terminal.note(document.name() + ": " + doubt.replaceAll("\\p{Cntrl}", " "))));
        return document;
    }

    public ProfileDocument load(Terminal terminal) {
        return load(source(), terminal);
    }

    /** Another profile than that of {@code -p}, with the same parts and assignments. */
    public ProfileDocument load(String nameOrFile, Terminal terminal) {
        return parts.apply(read(nameOrFile, terminal)).with(assignments);
    }

    /** The parts and the assignments, as typed. */
    public List<String> changes() {
        return Stream.concat(parts.names().stream(), assignments.stream()).toList();
    }

    public PartOptions parts() {
        return parts;
    }

    public boolean isDefault() {
        return profile == null;
    }

    /** The name or the file, as typed. */
    public String source() {
        return Objects.requireNonNullElse(profile, DEFAULT);
    }

    /** The words that choose this machine again in another command. */
    public List<String> words() {
        List<String> words = new ArrayList<>(List.of("-p", source()));
        parts.names().forEach(part -> words.addAll(List.of("--with", part)));
        for (String assignment : assignments) {
            words.add("--set");
            words.add(assignment);
        }
        return words;
    }

    /** For a table of thresholds: what a user's own profile leaves out that would move them. */
    public Optional<String> omissions(ProfileDocument document, List<OperationKind> kinds) {
        List<String> names = Profiles.isBuiltIn(source()) ? List.of() : Omissions.behindThresholds(document, kinds);
        return Optional.of("The profile leaves out " + String.join(", ", names)
                        + ". Real thresholds depend on that; wireplan profiles check gives typical values.")
                .filter(any -> !names.isEmpty());
    }

    /** Says in the answer which machine it is for, and whether that was the default. */
    public void describe(ProfileDocument document, Answer answer) {
        List<String> changes = changes();
        answer.field("profile", document.name());
        answer.note("Profile: " + document.name()
                + (isDefault() ? " (the default; choose another with -p)" : "")
                + (changes.isEmpty() ? "" : ", with " + String.join(", ", changes)) + ".");
    }

    /** The built-in profiles, for completion. */
    public static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Profiles.builtInNames().iterator();
        }
    }
}
