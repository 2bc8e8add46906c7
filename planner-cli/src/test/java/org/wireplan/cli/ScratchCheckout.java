package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A copy of the repository in the working directory, which the pom puts under {@code target}. Commands find files as
 * they would from the root, and what they write stays out of the checkout.
 */
final class ScratchCheckout {
    private static final Path HERE = Path.of("").toAbsolutePath();

    private final Set<Path> copied = new HashSet<>(Set.of(HERE));

    private ScratchCheckout() {}

    static ScratchCheckout of(Path root) throws IOException {
        assertThat(HERE.getParent())
                .as("the working directory, which is emptied")
                .endsWithRaw(Path.of("planner-cli", "target", "scratch"));
        ScratchCheckout checkout = new ScratchCheckout();
        checkout.removeNewFiles();
        checkout.copy(root, HERE);
        return checkout;
    }

    void removeNewFiles() throws IOException {
        try (Stream<Path> all = Files.walk(HERE)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                if (!copied.contains(path)) {
                    Files.delete(path);
                }
            }
        }
    }

    /** The root's own files are left out: a reader who tried the commands may have their output there. */
    private void copy(Path from, Path to) throws IOException {
        for (Path source : children(from)) {
            String name = source.getFileName().toString();
            boolean isFolder = Files.isDirectory(source);
            boolean isCode = name.equals("target") || name.equals("java") || name.startsWith(".");
            if (!isCode && (isFolder || !to.equals(HERE))) {
                Path copy = Files.copy(source, to.resolve(name));
                copied.add(copy);
                if (isFolder) {
                    copy(source, copy);
                }
            }
        }
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }
}
