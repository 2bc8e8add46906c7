package org.wireplan.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the real libraries' programs: those under the prefixes in {@code WIREPLAN_TEST_PREFIXES}, or else on the path. */
final class Installed {
    private static final List<String> PREFIXES = folders("WIREPLAN_TEST_PREFIXES");

    private Installed() {}

    /** Skips the test if the program is missing. It is stopped after a minute. */
    static Process start(String command, Map<String, String> variables) throws IOException {
        List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
        Optional<Path> program = Stream.concat(
                        PREFIXES.stream().map(prefix -> prefix + "/bin"), folders("PATH").stream())
                .map(folder -> Path.of(folder, words.get(0)))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(program.isPresent(), words.get(0) + " is not installed");
        words.set(0, program.get().toString());
        words.addAll(0, List.of("timeout", "60"));
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.matches("(UCX|FI|OMPI|MPIR)_.*"));
        builder.environment().putAll(variables);
        return builder.start();
    }

    static String output(String command, Map<String, String> variables) throws IOException {
        return new String(start(command, variables).getInputStream().readAllBytes(), UTF_8);
    }

    /** For a program of the system's that is to load the prefixes' libraries, as conda-forge has no {@code fi_info}. */
    static Map<String, String> withTheirLibraries() {
        return Map.of(
                "LD_LIBRARY_PATH",
                String.join(
                        File.pathSeparator,
                        PREFIXES.stream().map(prefix -> prefix + "/lib").toList()));
    }

    private static List<String> folders(String variable) {
        return Stream.of(Objects.requireNonNullElse(System.getenv(variable), "").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .toList();
    }
}
