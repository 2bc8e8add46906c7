package org.wireplan.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.wireplan.schedule.Family;

class ManualTest {
    private static final Path PAGE = Path.of(System.getProperty("wireplan.root"), "docs", "protocols.md");

    @Test
    void theManualListsExactlyTheCatalogue() throws IOException {
        List<Protocol> all = new ArrayList<>(Catalogue.standard().protocols());
        all.add(Catalogue.standard().byHand());
        // The page gives these by a rule.
        assertThat(all.removeIf(protocol -> protocol.id().endsWith("-signal"))).isTrue();
        assertThat(Files.readAllLines(PAGE).stream().filter(line -> line.matches("\\| `[a-z]+/.*")))
                .containsExactlyInAnyOrderElementsOf(
                        all.stream().map(ManualTest::row).toList());
    }

    @Test
    void everyFamilyHasADiagram() throws IOException {
        String page = Files.readString(PAGE);
        for (Family family : Family.values()) {
            assertThat(page).containsPattern("(?s)## " + family + "\n(?:(?!\n## ).)*```text");
        }
    }

    private static String row(Protocol protocol) {
        String kinds = protocol.kinds().stream().map(Object::toString).collect(Collectors.joining(", "));
        return "| `" + protocol.id() + "` | " + kinds + " | " + protocol.summary() + " |";
    }
}
