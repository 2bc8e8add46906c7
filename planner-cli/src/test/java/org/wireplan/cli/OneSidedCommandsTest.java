package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

class OneSidedCommandsTest {
    private static final Path HASH_TABLE =
            Path.of(System.getProperty("wireplan.root"), "samples/workloads/hash-table.yaml");

    @Test
    void theHeadlineNamesTheFastestProtocolThatNeedsNoTarget() {
        String get = "plan get 8 -p textbook --set nic.fetch=600ns";

        assertThat(Cli.run(get).out())
                .startsWith("am/short  2.63 us   needs the target's CPU; zcopy/read does not, and takes 2.75 us\n");
        assertThat(Cli.run(get + " --format json")
                        .json()
                        .at("/best/needs_target")
                        .asBoolean())
                .isTrue();
        assertThat(Cli.run(get + " --progress none --format json")
                        .json()
                        .get("candidates")
                        .findValuesAsText("needs_target"))
                .containsExactly("false", "false");
        assertThat(Cli.run("plan put 8 -p efa --progress none").status()).isEqualTo(1);
        assertThat(Cli.run("plan send 8 -p textbook --progress none").out())
                .contains("Every protocol that fits needs the target's CPU");
    }

    @Test
    void aRejectionThatSaysNothingIsOnlyInJson() {
        assertThat(Cli.run("plan put 8").out())
                .contains("link.rails is 1")
                .doesNotContain("there are bytes to move", "local/");
        assertThat(Cli.run("plan put 8 --format json").out()).contains("there are bytes to move");
        assertThat(Cli.run("plan put 8 --protocol local/nothing").out()).contains("there are bytes to move");
    }

    @Test
    void aHeaderKeepsAllAtomicsInOneDomain() {
        String header = Cli.run("export --for c-header -p textbook --op fetch-atomic,accumulate")
                .succeeded()
                .out();
        String passive = Cli.run("export --for c-header -p textbook --progress none")
                .succeeded()
                .out();

        assertThat(header)
                .contains("a CPU applies every atomic", "WIREPLAN_AM_SHORT")
                .doesNotContain("WIREPLAN_ZCOPY_ATOMIC", "SPLIT_ATOMICS", "CSWAP_LOOP");
        assertThat(passive)
                .contains("the NIC applies every atomic", "WIREPLAN_ZCOPY_ATOMIC", "/* put-signal, host")
                .doesNotContain("WIREPLAN_AM_", "/* send");
        assertThat(Cli.run(
                                "export --for c-header -p textbook --op accumulate --policy mpich --knob accumulate_ops=same_op")
                        .out())
                .contains("The library switches");
    }

    @Test
    void aTableOverBatchesSaysFromWhereAggregatingPays() {
        JsonNode table = Cli.run("table put --over batch -p textbook --tolerance 0 --format json")
                .succeeded()
                .json();

        assertThat(table.get("pays_from").asInt()).isEqualTo(11);
        assertThat(table.get("best_batch").asInt()).isEqualTo(512);
        assertThat(Cli.run("table put --batch 64 -p textbook").succeeded().out())
                .startsWith("put: am/batch up to");
        assertThat(Cli.run("compare textbook efa --batch 100").succeeded().out())
                .contains("100 x put 8 B")
                .doesNotContain("send");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "plan send 8 --batch 4 | puts, gets or atomics", "plan put 0 --batch 4 | holds 1 B to 1 MiB",
                        "plan put 64 --batch 4 --target-layout 8:16 | takes no layout",
                "plan put 8 --batch 2000000 | 1 to 1048576", "plan put 8 --ordering none | --ordering is for atomics",
                        "plan accumulate 8 --ordering raw,none | none cannot go",
                "plan accumulate 8 --ordering row | Did you mean", "export --for c-header --batch 4 | takes no batch"
            })
    void whatCannotBeMeantIsRefused(String command, String cause) {
        assertThat(Cli.run(command).refusal()).contains(cause);
    }

    @Test
    void hintsThatWorkOnlyTogetherAreAdvisedApartFromTheSettings() {
        String machine = " -p textbook --set nic.ordering.raw=0 --op fetch-atomic --format json";
        JsonNode export = Cli.run("export --for mpich" + machine).succeeded().json();
        JsonNode finding =
                Cli.run("audit --policy mpich" + machine).succeeded().json().at("/findings/0");

        assertThat(export.get("settings")).isEmpty();
        assertThat(export.get("hints").findValuesAsText("call"))
                .containsExactly(
                        "MPI_Info_set(info, \"accumulate_ordering\", \"none\");",
                        "MPI_Info_set(info, \"accumulate_ops\", \"same_op\");");
        assertThat(export.get("hints").findValuesAsText("promise")).noneMatch(String::isEmpty);
        // By message: 10.4 + 100 + 10.4 + 1000 + 200 + 10.4 + 10.8 + 10.4 + 100 + 4 + 1000 + 200 + 10.4. By the NIC:
        // 2301.6.
        assertThat(export.at("/regret/before/mean").asDouble()).isCloseTo(2666.8 / 2301.6 - 1, within(1e-6));
        assertThat(export.at("/regret/with_hints/mean").asDouble()).isZero();
        assertThat(finding.get("rule").asText()).contains("accumulate_ops", "accumulate_ordering");
        assertThat(finding.get("hints")).isEqualTo(export.get("hints"));
        assertThat(Cli.run("export --for mpich -p slingshot-11 --workload", HASH_TABLE)
                        .out())
                .contains("#   MPI_Info_set(info, \"accumulate_ops\", \"same_op\");", "accumulate_ordering")
                .doesNotContain("\nexport");
    }

    @Test
    void asynchronousProgressIsAdvisedOnlyForABusyTarget() {
        String export = "export --for mpich -p textbook --op accumulate --datatype double --format json";
        String thread = " --set host.progress_thread.wakeup=500ns";

        assertThat(Cli.run(export + thread + " --target-busy 100us")
                        .json()
                        .at("/settings/MPIR_CVAR_ASYNC_PROGRESS")
                        .asText())
                .isEqualTo("1");
        assertThat(Cli.run(export + thread).succeeded().out()).doesNotContain("ASYNC");
        assertThat(Cli.run(
                                "audit --policy mpich -p slingshot-11 --target-busy 100us --allow-loss --workload",
                                HASH_TABLE)
                        .out())
                .contains("MPIR_CVAR_ASYNC_PROGRESS=1");
        assertThat(Cli.run(export + " --target-busy 100us --set host.progress_thread=null")
                        .succeeded()
                        .out())
                .doesNotContain("ASYNC");
    }

    @Test
    void theFlagsAreTheDefaultsOfAWorkload() {
        String yaml =
                "phases: [{operations: [{op: get, size: 8}]}, {operations: [{op: get, size: 8, target_busy: 0}]}]";
        JsonNode step = Cli.piping(
                        yaml, "plan --workload - -p textbook --set nic.fetch=600ns --target-busy 100us --format json")
                .succeeded()
                .json();

        assertThat(step.get("entries").findValuesAsText("protocol")).containsExactly("zcopy/read", "am/short");
    }

    @Test
    void aReportRanksAWorkloadAsCompareDoes() throws IOException {
        String arguments = " ib-edr slingshot-11 --policy mpich --workload";
        JsonNode compared = Cli.run("compare --format json" + arguments, HASH_TABLE)
                .succeeded()
                .json()
                .get("machines");
        String page = Cli.run("report --op fetch-atomic --no-run -o -" + arguments, HASH_TABLE)
                .succeeded()
                .out();
        JsonNode ranking = new ObjectMapper()
                .readTree(page.split("type=\"application/json\">", -1)[1])
                .at("/report/workload/ranking");

        assertThat(ranking)
                .hasSize(2)
                .allSatisfy(each -> assertThat(each.get("time").asDouble())
                        .isEqualTo(compared.get(each.get("machine").asInt())
                                .get("time_ns")
                                .asDouble()));
    }

    @Test
    void aDiffGivesBothValuesOfEachKeyThatDiffers(@TempDir Path folder) throws IOException {
        Path mine = Files.writeString(folder.resolve("mine.yaml"), """
        extends: textbook
        name: mine
        link: {bandwidth: [{up_to: 4 KiB, value: 5 GB/s}, {value: 10 GB/s}]}
        nic: {gap: 0.02 us}
        node: {latency: 100 ns, bandwidth: 5 GB/s}
        thresholds: [{op: put, use: zcopy}]
        """);

        assertThat(Cli.run("profiles diff textbook", mine).succeeded().prose())
                .isEqualTo(
                        "textbook and mine differ in 6 keys key textbook mine link.bandwidth 10 GB/s 5 GB/s to 4 KiB, then 10 GB/s "
                                + "node.latency absent 100 ns node.bandwidth absent 5 GB/s node.overhead absent 100 ns node.lookup absent 0 ns "
                                + "thresholds[1] absent {op: put, use: zcopy} ");
        assertThat(Cli.run("profiles diff efa efa --format json").json().get("differences"))
                .isEmpty();
        assertThat(Cli.run("compare --op put --size 4K textbook", mine).prose())
                .contains("5 GB/s to 4 KiB, then 10 GB/s")
                .doesNotContain("several");
    }

    @Test
    void aShareUnderOnePercentIsOnlyInJson() {
        String compare = "compare textbook --set link.latency=2us --set nic.poll=51ns --op put --size 8";

        assertThat(Cli.run(compare).out())
                .containsPattern("link.latency +1 us")
                .doesNotContainPattern("nic.poll +50 ns");
        assertThat(Cli.run(compare + " --format json").json().at("/rows/0/results/1/shares"))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ib-edr", "ib-hdr", "slingshot-11", "roce-100g", "bgq", "efa"})
    void noRangeIsADetourThatGainsUnderFivePercent(String profile) {
        Planner planner = Planner.on(Profiles.load(profile).profile());
        for (OperationKind kind : List.of(OperationKind.PUT, OperationKind.GET, OperationKind.SEND)) {
            Operation op = Operation.of(kind, 0).withTargetLayout(Layout.strided(1024, 2048));
            List<Table.Range> ranges =
                    Tables.overSize(planner, op, Tables.DEFAULT_TOLERANCE).ranges();
            // A sliver at the edge of a range may lose more.
            assertThat(ranges).allMatch(range -> range.worstRegret() < 0.25).allSatisfy(range -> {
                Plan inside = planner.plan(op.withSize(Math.min(range.toBytes(), range.fromBytes() * 9 / 8)));
                assertThat(inside.candidate(range.protocol()).orElseThrow().timeNanos())
                        .isLessThan(1.05 * inside.best().orElseThrow().timeNanos());
            });
            for (int i = 1; i + 1 < ranges.size(); i++) {
                Table.Range range = ranges.get(i);
                boolean withinItsBand = range.close()
                        .filter(band -> band.fromBytes() <= range.fromBytes() && band.toBytes() >= range.toBytes())
                        .isPresent();
                assertThat(withinItsBand
                                && ranges.get(i - 1)
                                        .protocol()
                                        .equals(ranges.get(i + 1).protocol()))
                        .as("%s", ranges)
                        .isFalse();
            }
        }
    }
}
