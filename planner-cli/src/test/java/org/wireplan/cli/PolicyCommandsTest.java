package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyCommandsTest {
    private static final Path DUMP =
            Path.of(System.getProperty("wireplan.root"), "samples/devices/ucx-1.22-shm-tcp.txt");

    @TempDir
    Path folder;

    /** The last sizes are those that UCX 1.22 prints under UCX_PROTO_INFO=y, but for tcp's 273826: see the manual. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            posix,cma | send                  | [92, 5028, null]
            posix,cma | send --goal throughput | [92, 6030, null]
            posix,cma | put                   | [4434, null]
            posix     | send                  | [92, 8248, 580080, null]
            tcp       | send                  | [0, 16483, 273742, null]
            """)
    void anImportedDumpGivesTheBoundariesThatUcxPrints(String transports, String operation, String lastSizes) {
        Path profile = folder.resolve("node.yaml");
        Cli.run("import --transport " + transports, DUMP, "-o", profile).succeeded();

        JsonNode table = Cli.run("table " + operation + " --policy ucx --format json -p", profile)
                .succeeded()
                .json();

        assertThat(table.get("ranges").findValuesAsText("to")).hasToString(lastSizes);
    }

    @Test
    void planGivesTheLibrarysNameItsRuleAndTheRegret() {
        String line = "plan put 64KiB --target-layout 8:64 -p textbook --policy mpich";
        JsonNode plan = Cli.run(line + " --format json").succeeded().json();

        assertThat(plan.at("/best/protocol").asText()).isEqualTo("am_rdma_read");
        assertThat(plan.get("regret").asDouble())
                .isCloseTo(
                        plan.at("/best/time_ns").asDouble()
                                        / plan.at("/candidates/0/time_ns").asDouble()
                                - 1,
                        within(1e-9));
        assertThat(Cli.run(line).prose()).contains("target density 8 B is under MPIR_CVAR_CH4_IOV_DENSITY_MIN, 16384");
    }

    @Test
    void aLongVariableNameIsListedWhole() {
        assertThat(Cli.run("knobs mpich").succeeded().out()).contains("MPIR_CVAR_CH4_OFI_AM_LONG_FORCE_PIPELINE ");
    }

    @Test
    void planAndRunRefuseWhereTheLibraryBreaksALimit() {
        String rest = " put 2MiB -p textbook --set nic.max_message=1MiB --policy mpich";

        assertThat(Cli.run("plan" + rest).status()).isEqualTo(1);
        assertThat(Cli.run("plan" + rest).prose()).contains("more than nic.max_message (1 MiB)");
        assertThat(Cli.run("run" + rest).status()).isEqualTo(1);
    }

    @Test
    void aRefusalOfTheLibrarysIsANo() {
        Cli plan = Cli.run("plan put 8 -p bgq --policy bgq --knob ppn=64 --knob progress=auto");

        assertThat(plan.status()).isEqualTo(1);
        assertThat(plan.prose()).contains("64 processes per node leave none", "2 transmit contexts");
    }

    @Test
    void automaticProgressServesABusyTarget() {
        String line = "run get 8 -p bgq --policy bgq --target-busy 1ms --format json --knob progress=";

        assertThat(Cli.run(line + "manual").json().get("executed_ns").asDouble())
                .isGreaterThan(1e6);
        assertThat(Cli.run(line + "auto").json().get("executed_ns").asDouble()).isLessThan(1e4);
    }

    @Test
    void aKnobOverridesAFile() {
        Cli plan = Cli.piping(
                "export UCX_RNDV_THRESH=1\r\nUCX_ZCOPY_THRESH='0'\r\n",
                "plan send 64 -p textbook --format json --policy ucx --knob UCX_RNDV_THRESH=inf --knob-file -");

        assertThat(plan.json().at("/best/protocol").asText()).isEqualTo("egr/single/zcopy");
    }

    @Test
    void validateAndCompareFollowThePolicy() {
        Cli.run("validate -p textbook --policy gasnet --op put --goal latency --max-size 1KiB")
                .succeeded();
        JsonNode rows = Cli.run("compare textbook bgq --op put --size 8 --policy gasnet --format json")
                .json()
                .get("rows");

        assertThat(rows.findValuesAsText("protocol")).containsOnly("put_medium");
    }

    @Test
    void auditFindsWhatExportPromised() {
        Path file = folder.resolve("mpich.sh");
        JsonNode export = Cli.run("export --for mpich -p textbook --op put --format json -o", file)
                .succeeded()
                .json();

        JsonNode audit = Cli.run("audit --policy mpich -p textbook --op put --format json --knob-file", file)
                .succeeded()
                .json();

        assertThat(audit.get("regret")).isEqualTo(export.at("/regret/after")).isNotEqualTo(export.at("/regret/before"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plan put 8 --policy mpch                        | Did you mean mpich?
            plan put 8 --knob UCX_RNDV_THRESH=1             | Add --policy
            plan put 8 --policy ucx --knob UCX_RNDV_TRESH=1 | Did you mean UCX_RNDV_THRESH?
            plan put 8 --policy ucx --knob UCX_RNDV_THRESH  | is not NAME=VALUE
            audit                                           | --policy is missing
            export --for bgq                                | Expected one of: ucx, mpich, gasnet, open-mpi, libfabric, c-header
            export --for ucx --policy mpich                 | does not go with ucx
            knobs                                           | Name a library
            """)
    void badUsageNamesItsCause(String line, String message) {
        assertThat(Cli.run(line).refusal()).contains(message);
    }

    @Test
    void aBatchOfPutsThatEachEndInAFenceIsRefused() {
        assertThat(Cli.run("plan put 8 --batch 4 --policy bgq -p bgq").prose()).contains("a fence is not modelled");
    }
}
