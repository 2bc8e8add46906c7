package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceCommandsTest {
    @TempDir
    Path folder;

    private Path saved(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path latencies(String variables, LongToDoubleFunction micros) throws IOException {
        return saved(
                "log.csv",
                "env,size,time_us\n"
                        + IntStream.rangeClosed(0, 22)
                                .mapToObj(power -> '"' + variables + "\"," + (1L << power) + ","
                                        + micros.applyAsDouble(1L << power) + "\n")
                                .collect(Collectors.joining()));
    }

    @Test
    void diagnoseEndsWithSettingsAndWritesThem() throws IOException {
        Path log = latencies(
                "OMPI_MCA_pml=ob1 OMPI_MCA_btl=sm,self", size -> size < 4096 ? 0.5 + size / 4000.0 : 4 + size / 8000.0);
        Path script = folder.resolve("advice.sh");
        JsonNode answer =
                Cli.run("diagnose --format json", log, "-o", script).succeeded().json();

        assertThat(answer.get("settings").toString()).isEqualTo("{\"OMPI_MCA_btl_sm_eager_limit\":\"8272\"}");
        assertThat(answer.get("gain").asDouble()).isBetween(1.05, 1.1);
        assertThat(Files.readString(script)).contains("\nexport OMPI_MCA_btl_sm_eager_limit=8272\n");
    }

    @ParameterizedTest
    @CsvSource({
        "--link 200Gb/s --fabric slingshot, low, ip-stack",
        "-p ib-hdr, low, ip-stack",
        "-p ib-hdr --link 10Gb/s --fabric ethernet, healthy, unknown",
        "--rails 1, unknown, unknown"
    })
    void theNetworkComesFromFlagsOrAProfile(String flags, String verdict, String cause) throws IOException {
        JsonNode level = Cli.run("diagnose --format json " + flags, latencies("", size -> 20 + size / 1150.0))
                .succeeded()
                .json()
                .get("level");

        assertThat(List.of(level.get("verdict").asText(), level.get("cause").asText()))
                .containsExactly(verdict, cause);
        assertThat(level.get("explanation").asText().contains("--link")).isEqualTo(verdict.equals("unknown"));
    }

    @ParameterizedTest
    @CsvSource({"--link 200, --link", "--rails 0, --rails", "--fabric infinibad, infiniband"})
    void aWrongNetworkIsRefused(String flags, String message) throws IOException {
        assertThat(Cli.run("diagnose " + flags, latencies("", size -> 1 + size)).refusal())
                .contains(message);
    }

    @Test
    void aFitThatIsDistrustedIsWrittenOnlyOnRequestAndSaysSoWhereverItIsUsed() throws IOException {
        Path log = latencies(
                "",
                size -> Long.numberOfTrailingZeros(size) % 3 == 0
                        ? 2000
                        : Long.numberOfTrailingZeros(size) % 3 == 1 ? 2 : 60);
        Path profile = folder.resolve("bad.yaml");

        assertThat(Cli.run("calibrate", log, "-o", profile).status()).isEqualTo(1);
        assertThat(profile).doesNotExist();
        assertThat(Cli.run("calibrate --keep", log, "-o", profile).status()).isEqualTo(1);
        assertThat(Cli.run("plan put 8 -p", profile).succeeded().err()).contains("Do not rely on this profile");
        assertThat(Cli.run("export --for ucx -p", profile).succeeded().out())
                .contains("# Do not rely on this profile")
                .doesNotContain("\nexport");
    }

    @Test
    void calibrateValidateAndExportFollowTheLogsOwnSettings() throws IOException {
        Path log = latencies(
                "OMPI_MCA_pml=ob1 OMPI_MCA_btl=sm,self", size -> size < 4096 ? 0.5 + size / 4000.0 : 4 + size / 8000.0);
        Path profile = folder.resolve("fit.yaml");
        Cli.run("calibrate --policy open-mpi", log, "-o", profile).succeeded();
        JsonNode score = Cli.run("validate --policy open-mpi --format json -p", profile, "--against", log)
                .succeeded()
                .json();

        assertThat(score.get("points").findValuesAsText("protocol")).contains("eager", "rget");
        assertThat(score.get("within_interval").asDouble()).isGreaterThan(0.8);
        assertThat(Cli.run("export --for open-mpi -p", profile).succeeded().out())
                .contains("export OMPI_MCA_pml=ob1", "export OMPI_MCA_btl_sm_eager_limit=")
                .doesNotContain("export UCX");
    }

    @Test
    void tuneLeavesOutAGainThatCostsTheOtherGoalUnlessAsked() throws IOException {
        StringBuilder csv = new StringBuilder("transport,test,variant,env,size_bytes,repeat,latency_us\n");
        for (int repeat = 1; repeat <= 4; repeat++) {
            for (long size = 8; size <= 1 << 20; size *= 8) {
                for (String row : List.of(
                        "tag_lat,default,,%d,%d,10.%d",
                        "tag_lat,x,UCX_RNDV_THRESH=inf,%d,%d,8.%d",
                        "tag_bw,default,,%d,%d,2.%d",
                        "tag_bw,x,UCX_RNDV_THRESH=inf,%d,%d,20.%d")) {
                    csv.append("tcp,")
                            .append(String.format(Locale.ROOT, row, size, repeat, repeat))
                            .append('\n');
                }
            }
        }
        Path file = saved("runs.csv", csv.toString());
        Cli safe = Cli.run("tune --for ucx -o - --from", file).succeeded();
        Cli traded = Cli.run("tune --for ucx --allow-loss --from", file).succeeded();

        assertThat(safe.out()).contains("a clear loss").doesNotContain("\nexport");
        assertThat(safe.err()).contains("no change is recommended, since send throughput");
        assertThat(traded.prose())
                .contains("faster than the defaults, but send throughput", "export UCX_RNDV_THRESH=inf");
    }
}
