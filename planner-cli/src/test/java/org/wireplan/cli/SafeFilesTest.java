package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No command harms a file, or passes off less than was asked for. */
class SafeFilesTest {
    private static final String LOG = """
# OSU MPI_Accumulate latency Test v7.4
# Synchronization: MPI_Win_flush
# Datatype: MPI_CHAR.
# Size  Latency (us)
4  2.60
8  2.60
""";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "calibrate @log.txt -o @log.txt                                          | log.txt",
                "calibrate @log.txt -o @link.txt                                         | log.txt",
                "tune --for ucx --from @runs.csv -p @mine.yaml -o @mine.sh               | mine.yaml",
                "tune --for ucx --from @runs.csv -p @child.yaml -o @mine.sh              | mine.yaml",
                "tune --for ucx --from @runs.csv --save-measurements @runs.csv           | runs.csv",
                "profiles show @child.yaml -o @mine.yaml                                 | mine.yaml",
                "export --for c-header --profile=@mine.yaml -o @mine.yaml                | mine.yaml",
                "export --for ucx --knob-file @env.sh -o @env.sh                         | env.sh",
                "run put --origin-layout list:@blocks.txt --trace @blocks.txt            | blocks.txt",
                "report textbook --workload @step.yaml -o @blocks.txt                    | blocks.txt",
                "report textbook -m @log.txt -o @log.txt                                 | log.txt"
            })
    void anInputIsNeverReplaced(String command, String input) throws IOException {
        Files.createSymbolicLink(folder.resolve("link.txt"), write("log.txt", LOG));
        Files.copy(
                Path.of(System.getProperty("wireplan.root"), "samples/measurements/ucx-tcp-tuning.csv"),
                folder.resolve("runs.csv"));
        write("mine.yaml", "extends: tcp-10g\n");
        write("child.yaml", "extends: mine.yaml # the site's\n");
        write("env.sh", "export UCX_RNDV_THRESH=8k\n");
        write("blocks.txt", "0 8\n");
        write("step.yaml", "phases: [{operations: [{op: put, origin_layout: 'list:blocks.txt'}]}]\n");
        String before = Files.readString(folder.resolve(input));

        for (String force : List.of("", " --force")) {
            assertThat(Cli.run(command.replace("@", folder + "/") + force).refusal())
                    .contains("is an input")
                    .doesNotContain("--force");
        }
        assertThat(folder.resolve(input)).hasContent(before);
    }

    @Test
    void aProfileMayBeUpdatedWhereTheUserAsksForJustThat() throws IOException {
        Path mine = write("mine.yaml", "extends: textbook\n");
        Cli.run("profiles show --set link.rails=2 --force", mine, "-o", mine).succeeded();
        assertThat(mine).content().contains("rails: 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"})
    void standardOutputIsAStreamUnderAnyName(String name) {
        assertThat(Cli.run("profiles show textbook -o", name)).isEqualTo(Cli.run("profiles show textbook -o -"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"validate -p textbook --format csv --against", "diagnose --format csv"})
    void csvHoldsNoControlCharacter(String command) throws IOException {
        Path log = write("a\033[31m\007.txt", "size,time_us\n8,1\n16,1\n32,1\n64,9\n128,9\n256,9\n");
        assertThat(Cli.run(command, log).out()).contains("a [31m .txt").doesNotContain("\033", "\007");
    }

    @ParameterizedTest
    @CsvSource({"zcopy/wrte, Did you mean zcopy/write?", "zcopy/read, no protocol zcopy/read carries a put"})
    void aPinThatCouldNeverHoldFailsTheCheck(String use, String problem) throws IOException {
        assertThat(Cli.run(
                                "profiles check",
                                write("p.yaml", "extends: textbook\nthresholds: [{op: put, use: " + use + "}]\n"))
                        .refusal())
                .contains(problem);
    }

    @ParameterizedTest
    @CsvSource({"send, 1", "'send,put', 1", "put, 0"})
    void aValidationFailsIfItLeavesOutMostOfAnOperationThatWasNamed(String ops, int status) {
        Cli run = Cli.run("validate -p textbook --set am=null --max-size 64 --op", ops);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.out().lines().findFirst().orElseThrow()).matches(".*; \\d+ left out");
    }

    @Test
    void anAccumulateIsPricedWithTheDatatypeOfItsLog() throws IOException {
        assertThat(Cli.run("validate -p textbook --format json --against", write("log", LOG))
                        .json()
                        .get("points")
                        .findValuesAsText("protocol"))
                .containsExactly("am/short", "am/short");
    }

    @Test
    void theFlagsThatChooseAColumnOrNameABenchmarkReachTheReaders() throws IOException {
        Path table = write("t.csv", "size,count,calls,a_us,b_us\n8,5,6,1,2\n");
        assertThat(Cli.run("plan --workload", table).refusal()).contains("--column count=NAME");
        JsonNode plan = Cli.run("plan --format json --column count=calls --workload", table)
                .json();
        assertThat(plan.at("/entries/0/count").asInt()).isEqualTo(6);
        assertThat(plan.get("notes").toString()).contains("Not read");
        JsonNode score = Cli.run(
                        "validate --format json --column time=b_us --benchmark osu_put_latency --against", table)
                .json();
        assertThat(score.at("/files/0/op").asText() + score.at("/points/0/measured_ns"))
                .isEqualTo("put2000");
    }

    @Test
    void anErraticCurveShowsNoCliff() throws IOException {
        Random random = new Random(1);
        String rows = IntStream.range(2, 16)
                .mapToObj(power -> (1 << power) + "," + Math.round(2000 * Math.pow(40, random.nextDouble())) + "\n")
                .collect(Collectors.joining());
        assertThat(Cli.run("diagnose", write("log", "size,time_us\n" + rows))
                        .succeeded()
                        .out())
                .startsWith("Too erratic to show a step");
    }

    @Test
    void aFileThatABuiltInNameHidesIsPointedOut() throws IOException {
        Path hidden = Files.writeString(Path.of("Myrinet-GM"), "extends: textbook\n");
        try {
            assertThat(Cli.run("plan put 8 -p", hidden).succeeded().err()).contains("./Myrinet-GM");
        } finally {
            Files.delete(hidden);
        }
    }
}
