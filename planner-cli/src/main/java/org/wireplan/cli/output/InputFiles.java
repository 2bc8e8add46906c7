package org.wireplan.cli.output;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.profile.Profiles;

/**
 * The files that a command line names to be read.
 *
 * @param profiles those that are profiles, as typed
 * @param others logs, dumps, workloads, layouts and settings, as typed
 */
public record InputFiles(List<String> profiles, List<String> others) {
    public static final InputFiles NONE = new InputFiles(List.of(), List.of());

    private static final int MOST = 1000;

    /** How a profile names its bases, and a workload a list of blocks. */
    private static final Pattern REFERENCE = Pattern.compile(
            "(?im)\\bextends\"?:\\s*+(\\[[^\\]]*+|(?:-[^\\n]*+\\s*+)++|[^,}#\\n]++)|\\blist:([^\"',}#\\n]++)");

    /** These, and the files that they refer to. */
    public List<Path> all() {
        return reached(true);
    }

    /** All but the profiles that are named themselves, which a user may ask to have updated. */
    public List<Path> butNamedProfiles() {
        return reached(false);
    }

    private List<Path> reached(boolean withProfiles) {
        List<Path> named = profiles.stream()
                .filter(name -> !Profiles.isBuiltIn(name))
                .flatMap(name -> existing(Path.of(""), name))
                .toList();
        List<Path> found = new ArrayList<>(withProfiles ? named : List.of());
        others.stream().flatMap(name -> existing(Path.of(""), name)).forEach(found::add);
        Deque<Path> unread = new ArrayDeque<>(named);
        found.stream()
                .filter(file -> file.toString().matches("(?i).*\\.(?:ya?ml|json)"))
                .forEach(unread::add);
        while (!unread.isEmpty() && found.size() < MOST) {
            Path file = unread.remove();
            references(file).filter(next -> !found.contains(next)).forEach(next -> {
                found.add(next);
                unread.add(next);
            });
        }
        return found;
    }

    private static Stream<Path> references(Path file) {
        try {
            return REFERENCE
                    .matcher(TextFile.read(file).text())
                    .results()
                    .flatMap(reference -> Stream.of(Objects.requireNonNullElse(reference.group(1), reference.group(2))
                            .split("(?m)#.*|^\\h*-\\h|[\\[,\"'\\n]")))
                    .map(String::strip)
                    .filter(name -> !Profiles.isBuiltIn(name))
                    .flatMap(name -> existing(file, name));
        } catch (InputException reportedWhenItIsRead) {
            return Stream.empty();
        }
    }

    /** Standard input may be a file too. */
    private static Stream<Path> existing(Path beside, String name) {
        try {
            return Stream.of(beside.resolveSibling(name.equals("-") ? "/dev/stdin" : name))
                    .filter(Files::isRegularFile);
        } catch (InvalidPathException reportedWhenItIsRead) {
            return Stream.empty();
        }
    }
}
