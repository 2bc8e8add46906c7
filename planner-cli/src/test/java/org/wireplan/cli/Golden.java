package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Holds text to a file in {@code src/test/golden}. That guards what it looks like, and not whether it is true. */
final class Golden {
    private static final Path FOLDER = Path.of(System.getProperty("wireplan.root"), "planner-cli/src/test/golden");

    private Golden() {}

    static void hold(String name, List<String> lines) throws IOException {
        Path file = FOLDER.resolve(name);
        String text = String.join("\n", lines).strip() + "\n";
        if (Boolean.getBoolean("wireplan.refresh")) {
            Files.writeString(file, text);
        }
        assertThat(file)
                .as("if the change is right, run this test with -Dwireplan.refresh")
                .hasContent(text);
    }
}
