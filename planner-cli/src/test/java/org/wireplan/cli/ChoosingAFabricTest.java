package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChoosingAFabricTest {
    private static final Path SAMPLES = Path.of(System.getProperty("wireplan.root"), "samples/workloads");
    private static final String HALO = "phases: [{halo: {grid: 1024x1024x1024, decomposition: 2x2x2, memory: gpu}}]";
    private static final String FACE = "subarray:512x512x512:512x512x1";

    @TempDir
    Path folder;

    @Test
    void aGpuHaloFeelsTheLink() {
        String plan = "plan --workload - -p ib-ndr --with h100 --format json";

        assertThat(nanos(Cli.piping(HALO, plan + " --set link.bandwidth=12GB/s")))
                .isGreaterThan(1.3 * nanos(Cli.piping(HALO, plan)));
    }

    @Test
    void aKernelPacksAStridedFace() {
        JsonNode best = Cli.run("plan send -p ib-ndr --with h100 --origin-memory gpu --target-memory gpu --format json"
                        + " --origin-layout " + FACE + " --target-layout " + FACE)
                .json()
                .get("best");

        assertThat(best.get("protocol").asText()).isEqualTo("pack/gpu-kernel");
        assertThat(best.get("time_ns").asDouble()).isBetween(100_000.0, 250_000.0);
    }

    @Test
    void gradientsGoFasterOverTheFasterLink() {
        Path file = SAMPLES.resolve("gpu-gradients.yaml");

        assertThat(nanos(Cli.run("plan -p slingshot-11 --format json --workload", file)))
                .isGreaterThan(1.8 * nanos(Cli.run("plan -p ib-ndr-h100 --format json --workload", file)));
    }

    @Test
    void theVerdictComesFirst() {
        String step = "phases: [{compute: 100us, operations: [{op: put, size: 1000000}]}]";
        String compare = "compare textbook --set link.bandwidth=5GB/s --workload -";

        JsonNode json = Cli.piping(step, compare + " --format json").succeeded().json();

        // The put takes 100 us on the wire, and 2.55 us besides.
        assertThat(json.get("network_share").asDouble()).isCloseTo(102.55 / 202.55, within(0.002));
        assertThat(json.get("ranking_holds").asBoolean()).isTrue();
        assertThat(Cli.piping(step, compare).prose())
                .matches(
                        "[^:]*: textbook is fastest, at 203 us per step The network can change 51% of that.* The ranking holds.*");
        assertThat(Cli.piping(step, "compare textbook --set link.bandwidth=9.5GB/s --workload -")
                        .prose())
                .contains("The ranking is not sure", "textbook* could beat textbook");
    }

    @Test
    void aComparisonSaysWhichHostItIsOn() {
        String compare = "compare --op put --size 8 ";

        assertThat(Cli.run(compare + "ib-hdr efa").prose()).contains("All are on the host epyc-milan.");
        assertThat(Cli.run(compare + "ib-hdr efa --with grace --with a100").prose())
                .contains("All are on the host grace, with a100.");
        assertThat(Cli.run(compare + "ib-hdr bgq").prose()).contains("All are on the host epyc-milan.");
        assertThat(Cli.run(compare + "ib-hdr bgq --own-hosts").prose()).contains("The hosts differ");
        assertThat(Cli.run(compare + "ib-hdr textbook").prose()).contains("The hosts differ");
    }

    @Test
    void aGapNearZeroHasTimesButNoShares() {
        String compare = "compare textbook --set link.latency=1.1us --set nic.fetch=201ns --op put --size 1KiB";

        assertThat(Cli.run(compare).prose()).contains("the gap is only 1 ns").doesNotContainPattern("\\d{3}%");
        assertThat(Cli.run(compare + " --format json").json().findValues("share"))
                .isNotEmpty()
                .allMatch(JsonNode::isNull);
    }

    @Test
    void aMachineWithoutAGpuIsToldHowToGetOne() {
        assertThat(Cli.piping(HALO, "plan --workload - -p ib-hdr").prose()).contains("--with a100 or h100");
    }

    @Test
    void aStreamFromManyRanksHasATotalAndATimeSaysWhatItCovers() {
        assertThat(Cli.run("plan put 8 -p ib-hdr --goal throughput --ranks 64 --ranks-per-node 64")
                        .prose())
                .contains("215 M/s and 1.72 GB/s from all 64 together");
        assertThat(Cli.run("plan put 8").prose()).contains("round trip");
        assertThat(Cli.run("plan send 8").prose()).contains("one way");
    }

    @Test
    void noOutputReplacesAPartOrABaseInAList() throws IOException {
        Path part = Files.writeString(folder.resolve("part.yaml"), "link: {rails: 2}");
        Path listing = Files.writeString(folder.resolve("mine.yaml"), "extends:\n  - textbook\n  - part.yaml # mine\n");

        Cli.run("profiles show textbook --force --with", part, "-o", part).refusal();
        Cli.run("profiles show --force", listing, "-o", part).refusal();

        assertThat(part).hasContent("link: {rails: 2}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sapphire-rapids", "grace", "a100", "h100", "mi250x"})
    void theExecutorBearsOutEachPart(String part) {
        Cli.run("validate -p ib-hdr --op send --max-size 256KiB --with " + part).succeeded();
    }

    private static double nanos(Cli run) {
        return run.succeeded().json().get("time_ns").asDouble();
    }
}
