package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The cases of library-cases.csv, whose expected values are model-labelled from the libraries' source. */
class LibraryCasesTest {
    private static final long LARGEST_RUN_BYTES = 4 << 20;

    @TempDir
    static Path folder;

    @BeforeAll
    static void importSharedMemory() {
        Cli.run(
                        "import --transport posix,cma",
                        Path.of(System.getProperty("wireplan.root"), "samples/devices/ucx-1.22-shm-tcp.txt"),
                        "-o",
                        folder.resolve("ucx-shm"))
                .succeeded();
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/library-cases.csv", numLinesToSkip = 1)
    void choosesAsTheLibraryDoesAndMovesEveryByte(
            String id, String library, String op, long size, String given, String family, String protocol) {
        List<Object> words =
                new ArrayList<>(List.of(op.replace("rput", "put"), size, "--policy", library, "--format", "json"));
        String all = (given.contains("profile=") ? "" : "profile=textbook ")
                + (op.equals("rput") ? "request=true " : "")
                + given;
        for (String setting : all.split(" ", -1)) {
            String[] parts = setting.split("=", 2);
            words.addAll(
                    switch (parts[0]) {
                        case "profile" ->
                            List.of("-p", parts[1].equals("ucx-shm") ? folder.resolve(parts[1]) : parts[1]);
                        case "peer" -> List.of("--peer", parts[1]);
                        case "origin_block", "target_block" ->
                            List.of(
                                    "--" + parts[0].replace("_block", "-layout"),
                                    parts[1] + ":" + 2 * Long.parseLong(parts[1]));
                        default -> List.of("--knob", setting);
                    });
        }

        Cli plan = Cli.run("plan", words.toArray());

        if (family.equals("error")) {
            assertThat(plan.status()).isIn(1, 2);
            assertThat(plan.out() + plan.err()).containsAnyOf("lacks self", "inject size", "does not exist in MPICH");
            return;
        }
        JsonNode best = plan.succeeded().json().get("best");
        assertThat(best.get("protocol").asText()).isEqualTo(protocol);
        assertThat(best.get("family").asText()).isEqualTo(family);
        if (size <= LARGEST_RUN_BYTES) {
            assertThat(Cli.run("run", words.toArray())
                            .succeeded()
                            .json()
                            .get("verified")
                            .asBoolean())
                    .isTrue();
        }
    }
}
