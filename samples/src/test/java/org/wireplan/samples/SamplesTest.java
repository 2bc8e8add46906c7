package org.wireplan.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesTest {
    private static final Path ROOT = Path.of(System.getProperty("wireplan.root"));

    /** Copy 214.8 + post 100 + fetch 400 + wire 409.6 + latency 1000 + ack 1000 + poll 50. */
    @Test
    void aBufferThatIsUsedOnceIsPacked() {
        assertThat(output(PlanAPut::main))
                .startsWith("pack/write takes 3.17 us")
                .endsWith("64 B go by inject/write")
                .anyMatch(line -> line.startsWith("inject/write cannot be used") && line.contains("nic.inject_limit"));
    }

    /** Twice (copy 16.4 + post 100), + wire 12.8 + latency 1000 + ack 1000 + poll 50. */
    @Test
    void theAddedProtocolWinsJustOverTheInjectLimitAndRunsAsPredicted() {
        assertThat(output(AddAProtocol::main))
                .startsWith("from 1 B: inject/write", "from 129 B: inject/split")
                .endsWith("inject/split: predicted 2.3 us", "executed 2.3 us, verified: true");
    }

    /** An inline put of 2,169.6 ns, and a read of 100 + 1000 + 400 + 6.4 + 1000 + 50. */
    @Test
    void theNumberComesBack() {
        assertThat(output(PutAndGet::main)).containsExactly("42 came back after 4.73 us");
    }

    @Test
    void everyExampleProfileCanBePlannedOn() throws IOException {
        assertThat(filesIn("samples/profiles"))
                .isNotEmpty()
                .allSatisfy(profile ->
                        assertThat(output(PlanAPut::main, profile.toString())).isNotEmpty());
    }

    @Test
    void everyJavaBlockOfTheManualIsInASampleOrATest() throws IOException {
        StringBuilder sources = new StringBuilder();
        for (String folder : List.of("main", "test")) {
            for (Path source : filesIn("samples/src/" + folder + "/java/org/wireplan/samples")) {
                sources.append(Files.readString(source).replaceAll("\\s", ""));
            }
        }
        List<String> blocks = new ArrayList<>(javaIn(ROOT.resolve("README.md")));
        for (Path page : filesIn("docs")) {
            blocks.addAll(page.toString().endsWith(".md") ? javaIn(page) : List.of());
        }

        assertThat(blocks).isNotEmpty().allMatch(block -> sources.indexOf(block.replaceAll("\\s", "")) >= 0);
    }

    @Test
    void theFirstProgramOfTheManualRunsAsPrinted(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(
                folder.resolve("First.java"),
                javaIn(ROOT.resolve("docs/library.md")).get(0));

        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--class-path=" + System.getProperty("java.class.path"),
                        source.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(java.getInputStream().readAllBytes(), UTF_8)).startsWith("pack/write takes 3.17 us");
        assertThat(java.waitFor()).isZero();
    }

    private static List<String> javaIn(Path page) throws IOException {
        return Pattern.compile("(?s)```java(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static List<Path> filesIn(String folder) throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve(folder))) {
            return files.toList();
        }
    }

    private static List<String> output(Consumer<String[]> main, String... args) {
        PrintStream before = System.out;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out, true, UTF_8));
        try {
            main.accept(args);
        } finally {
            System.setOut(before);
        }
        return out.toString(UTF_8).lines().toList();
    }
}
