package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.cli.command.Exit;

/**
 * Runs each {@code $ ./wireplan} command in the {@code console} blocks of the README and the manual, and checks the
 * output shown. Commands that are given without output must succeed. A line {@code ...} stands for lines left out. To rewrite stale output in place, keeping those cuts:
 *
 * <pre>mvn -Dquick -pl planner-cli -am test -Dtest=ManualTest -Dsurefire.failIfNoSpecifiedTests=false -Dwireplan.refresh</pre>
 */
class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("wireplan.root"));
    private static final boolean REFRESH = Boolean.getBoolean("wireplan.refresh");

    private static ScratchCheckout checkout;

    @BeforeAll
    static void copyTheCheckout() throws IOException {
        checkout = ScratchCheckout.of(ROOT);
    }

    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")).filter(Files::exists), docs.sorted())
                    .map(page -> ROOT.relativize(page).toString())
                    .filter(page -> page.endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void everyCommandPrintsWhatItsPageShows(String page) throws IOException {
        checkout.removeNewFiles();
        List<String> lines = Files.readAllLines(ROOT.resolve(page));
        List<String> refreshed = new ArrayList<>();
        List<String> stale = new ArrayList<>();
        int copied = 0;
        for (Transcript shown : Transcript.in(lines)) {
            List<String> printed = ShellLine.run(shown.command()).lines();
            Excerpt excerpt = new Excerpt(lines.subList(shown.outputFrom(), shown.outputTo()));
            if (!excerpt.matches(printed)) {
                List<String> current = excerpt.takenFrom(printed);
                assertThat(new Excerpt(current).matches(printed)).isTrue();
                stale.add("%s:%d: %s%nshows:%n%s%nbut prints:%n%s%n"
                        .formatted(
                                page,
                                shown.outputFrom(),
                                shown.command(),
                                String.join("\n", excerpt.lines()),
                                String.join("\n", current)));
                refreshed.addAll(lines.subList(copied, shown.outputFrom()));
                refreshed.addAll(current);
                copied = shown.outputTo();
            }
        }
        refreshed.addAll(lines.subList(copied, lines.size()));
        if (!stale.isEmpty() && REFRESH) {
            Files.write(ROOT.resolve(page), refreshed);
        } else if (!stale.isEmpty()) {
            fail(String.join("\n", stale) + "If the new output is right, run this test with -Dwireplan.refresh.");
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("pages")
    void everyCommandGivenWithoutOutputSucceeds(String page) throws IOException {
        checkout.removeNewFiles();
        for (String command : Example.in(Files.readAllLines(ROOT.resolve(page)))) {
            ShellLine.Screen screen = ShellLine.run(command);
            assertThat(screen.exit()).as("%s%n%s", command, screen.lines()).isEqualTo(Exit.DONE);
        }
    }
}
