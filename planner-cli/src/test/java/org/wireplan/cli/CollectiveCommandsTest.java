package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectiveCommandsTest {
    private static final Path SAMPLES = Path.of(System.getProperty("wireplan.root"), "samples");
    private static final Path WORKLOAD = SAMPLES.resolve("workloads/cg-solver.yaml");

    @TempDir
    Path folder;

    private static JsonNode json(String line, Object... more) {
        return Cli.run(line.replaceFirst(" ", " --format json "), more)
                .succeeded()
                .json();
    }

    @Test
    void underAPolicyTheBestIsItsChoiceAmongItsOwnAlgorithms() {
        JsonNode plan =
                json("plan allreduce 64KiB --ranks 12 --policy mpich --knob MPIR_CVAR_ALLREDUCE_INTRA_ALGORITHM=ring");

        assertThat(plan.at("/best/algorithm").asText()).isEqualTo("ring");
        assertThat(plan.get("candidates").findValuesAsText("algorithm"))
                .containsExactlyInAnyOrder("recursive_doubling", "reduce_scatter_allgather", "ring");
        assertThat(plan.get("candidates"))
                .allMatch(
                        each -> each.has("segment_bytes") && each.get("time_ns").asDouble() > 0);
    }

    @Test
    void aRunCountsTheAlgorithmsMessagesAndNoHandshakes() {
        JsonNode run = json("run bcast 1MiB --ranks 3 --root 2 --algorithm pipeline --segment 512KiB");

        assertThat(run.get("verified").asBoolean()).isTrue();
        assertThat(run.get("traffic").toString()).isEqualTo("""
            [{"from":0,"to":1,"messages":2,"payload_bytes":1048576},{"from":2,"to":0,"messages":2,"payload_bytes":1048576}]""");
    }

    @ParameterizedTest
    @CsvSource({
        "run alltoall 1GiB --ranks 1024,of off-heap memory",
        "run alltoall 8 --ranks 8192 --algorithm pairwise,at most 8388608",
        "plan bcast 8 --ranks 4 --root 4,root",
        "plan allreduce 6 --ranks 4,int32",
        "plan bcast 8 --ranks 4 --algorithm binomal,Did you mean binomial?",
        "plan put 8 --algorithm ring,collective",
        "plan bcast 8 --ranks 4 --protocol zcopy,cannot be forced",
        "export --for ucx --op bcast,ucx"
    })
    void whatCannotBeDoneIsRefusedWithItsCause(String line, String cause) {
        assertThat(Cli.run(line).refusal()).contains(cause);
    }

    @Test
    void aLibrarysTableHasItsExactBoundaries() {
        JsonNode ranges = json("table bcast --ranks 8 --policy mpich").get("ranges");

        assertThat(ranges.findValuesAsText("from")).containsExactly("1", "12289", "524289");
    }

    @Test
    void aWorkloadRunsItsCollectivesAsPredicted() {
        assertThat(Cli.run("run --workload", WORKLOAD).succeeded().prose()).contains("every byte verified");
        assertThat(json("run --workload", WORKLOAD).get("error").asDouble()).isCloseTo(0, within(0.02));
        assertThat(json("audit --policy open-mpi --workload", WORKLOAD)
                        .get("collectives")
                        .findValuesAsText("op"))
                .containsExactlyInAnyOrder("bcast", "allreduce", "gather");
    }

    /** The file is read back by the policy, which then loses no more than before at any size. */
    @Test
    void aRulesFileNamesWhatItsAnswerSaysAndLeavesOtherCallsAlone() {
        Path file = folder.resolve("rules");
        JsonNode rules =
                json("export --for open-mpi --op allreduce --ranks 64 -o", file).get("rules");
        Cli.run("export --for open-mpi --op allreduce --ranks 64 --force -o", file)
                .succeeded();
        String following =
                " --knob OMPI_MCA_coll_tuned_use_dynamic_rules=1 --knob OMPI_MCA_coll_tuned_dynamic_rules_filename="
                        + file;

        assertThat(rules).isNotEmpty().allSatisfy(rule -> {
            String plan = "plan allreduce " + rule.get("from") + " --policy open-mpi --ranks ";
            JsonNode tuned = json(plan + 64 + following).get("best");
            assertThat(tuned.get("algorithm")).isEqualTo(rule.get("algorithm"));
            assertThat(tuned.get("time_ns").asDouble())
                    .isLessThan(json(plan + 64).at("/best/time_ns").asDouble() / 1.15);
            assertThat(json(plan + 16 + following).get("best"))
                    .isEqualTo(json(plan + 16).get("best"));
        });
    }

    @Test
    void aRuleThatCouldChangeResultsNeedsItsFlag() {
        String export = "export --for open-mpi --op scatter,allreduce,bcast --ranks 24";
        JsonNode careful = json(export);
        JsonNode daring = json(export + " --allow-unsafe");

        assertThat(careful.get("rules"))
                .allMatch(rule -> rule.get("safe_only_if").isNull())
                .noneMatch(rule -> rule.get("op").asText().equals("scatter")
                        || rule.get("algorithm").asText().contains("ring")
                        || rule.get("segment_bytes").asLong() > 0);
        assertThat(careful.get("withheld")).isNotEmpty();
        assertThat(daring.get("rules")).containsAll(careful.get("withheld"));
    }

    @Test
    void aBaseThatIsNotMpichsWholeTreeIsRefused() throws IOException {
        Path base = Files.writeString(folder.resolve("base.json"), "{\"collective=allreduce\": {}}");

        assertThat(Cli.run("export --for mpich --op allreduce --ranks 8 --base", base)
                        .refusal())
                .contains("MPI_Init would crash");
    }

    @Test
    void aRowThatIsLeftOutIsNamedBesideCsvToo() {
        String table = "collective,ranks,size,time_us\nbcast,4,8,2\nscan,4,8,2\n";

        assertThat(Cli.piping(table, "calibrate - -p ib-edr --format csv")
                        .succeeded()
                        .err())
                .contains("Left out", ":3", "scan");
    }

    @Test
    void aCalibratedProfilePredictsTheCollectivesThatItWasGiven() {
        Path log = SAMPLES.resolve("measurements/ob1-allreduce.csv");
        Path profile = folder.resolve("fitted.yaml");
        Cli.run("calibrate -p shm -o", profile, log).succeeded();

        // The sample's row for this call.
        assertThat(json("plan allreduce 1MiB --ranks 2 --policy open-mpi --algorithm ring -p", profile)
                        .at("/best/time_ns")
                        .asDouble())
                .isCloseTo(345790, withinPercentage(1));
    }
}
