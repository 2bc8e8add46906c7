package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each time is worked out by hand, and both the model and the executor must find it. */
class CostsByHandTest {
    private static final String ZCOPY = " --set nic.zcopy.lookup=300ns --set nic.zcopy.completion=70ns";
    private static final String GPU = " --origin-memory gpu --target-memory gpu"
            + " --set 'gpu={copy: {launch: 1us, bandwidth: 1GB/s}, direct: {bandwidth: 10GB/s}}'"
            + " --set 'gpu.kernel={launch: 2us, latency: 3us, bandwidth: 64GB/s, per_block: 1ns, per_small_block: 2ns}'";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "put 4KiB --protocol zcopy/write, 300",
        "get 4KiB --protocol zcopy/read, 300",
        "put 4KiB --protocol pack/write, 0",
        "send 4KiB --protocol pack/eager --goal local, 0",
        "send 4KiB --protocol zcopy/eager, 300",
        "send 4KiB --protocol zcopy/eager --goal local, 370",
        "send 64KiB --protocol zcopy/rendezvous-read, 600"
    })
    void zeroCopyPaysForItsLookUpAndItsCompletion(String operation, double addedNanos) {
        assertThat(nanos(operation + ZCOPY) - nanos(operation)).isCloseTo(addedNanos, within(1e-6));
    }

    @Test
    void aKernelPacksAndAnotherUnpacksAroundAContiguousSend() {
        double whole = nanos("send 8KiB --protocol zcopy/rendezvous-read" + GPU);
        String packed = "send 8KiB --protocol pack/gpu-kernel" + GPU;
        double launchToPoll = 2000 + 8192 / 64.0 + 3000 + 50;

        assertThat(nanos(packed + " --origin-layout 8:64")).isCloseTo(whole + launchToPoll + 1024, within(1e-6));
        // The receiver unpacks once it has posted and sent the 32 B that release the sender.
        double release = 100 + 3.2;
        assertThat(nanos(packed + " --target-layout 8:64"))
                .isCloseTo(whole + release + launchToPoll + 3 * 1024, within(1e-6));
        assertThat(nanos(packed + " --origin-layout 32:64 --target-layout 32:64"))
                .isCloseTo(whole + release + 2 * (launchToPoll + 256), within(1e-6));
    }

    /** A mebibyte takes 105 us on the wire, and 107 to 109 us in all. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "put | compute: 500us | 607 | 608",
                "put | compute: 500us, overlap: true | 500 | 501",
                "put | compute: 50us, overlap: true | 107 | 108",
                "get | compute: 500us, overlap: true | 500 | 501",
                "send | compute: 500us | 607 | 610",
                "send | compute: 500us, overlap: true | 605 | 610",
                "send | compute: 500us, overlap: true, progress: thread | 500 | 501"
            })
    void computeHidesWhatNeedsNoCpu(String op, String keys, double leastMicros, double mostMicros) throws IOException {
        JsonNode step =
                step("{" + keys + ", operations: [{op: " + op + ", size: 1MiB}]}", " --set am.unexpected_limit=8KiB");

        assertThat(step.get("predicted_ns").asDouble() / 1000).isBetween(leastMicros, mostMicros);
        assertThat(step.get("executed_ns").asDouble() / 1000).isBetween(leastMicros, mostMicros);
    }

    @Test
    void aGpuComputesWhileItsCpuCommunicates() throws IOException {
        JsonNode step = step(
                "{compute: 500us, overlap: true, operations: [{op: send, size: 1MiB, origin_memory: gpu, target_memory: gpu}]}",
                " --with h100");

        assertThat(List.of(
                        step.get("predicted_ns").asDouble(),
                        step.get("executed_ns").asDouble()))
                .containsOnly(500_000.0);
    }

    @Test
    void aPhaseMayOnlyComputeAndRepeats() throws IOException {
        String put = "{operations: [{op: put, size: 8}]}";

        JsonNode with = step("{compute: 2us, repeat: 3}, " + put, "");

        for (String field : List.of("predicted_ns", "executed_ns")) {
            assertThat(with.get(field).asDouble() - step(put, "").get(field).asDouble())
                    .isCloseTo(6000, within(1e-6));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{op: allreduce, size: 8}",
                "{op: allreduce, size: 256KiB}",
                "{op: barrier}",
                "{op: send, size: 8, from: all, to: others}",
                "{op: put, size: 64KiB, from: all, to: +1, origin_layout: '64:256'}"
            })
    void theModelAndTheExecutorAgreeOnWhatWaitsForABusyCpu(String entry) throws IOException {
        JsonNode step = step("{compute: 20us, overlap: true, operations: [" + entry + "]}", "");

        assertThat(step.get("executed_ns").asDouble()).isGreaterThan(20_500);
        assertThat(step.get("predicted_ns").asDouble())
                .isCloseTo(step.get("executed_ns").asDouble(), withinPercentage(2));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{overlap: true, operations: [{op: put, size: 8}]} | overlap needs compute",
                "{compute: 500, operations: [{op: put, size: 8}]} | unit",
                "{compute: 5us} | every phase only computes"
            })
    void badComputeIsRefused(String phase, String message) {
        assertThat(Cli.piping("phases: [" + phase + "]", "plan --workload -").refusal())
                .contains(message);
    }

    private JsonNode step(String phases, String flags) throws IOException {
        Path file = Files.writeString(folder.resolve("step.yaml"), "ranks: 4\nphases: [" + phases + "]");
        return Cli.run("run -p textbook --format json" + flags + " --workload", file)
                .succeeded()
                .json();
    }

    private static double nanos(String operation) {
        JsonNode run = Cli.run("run -p textbook --format json " + operation)
                .succeeded()
                .json();
        assertThat(run.get("executed_ns").asDouble())
                .isCloseTo(run.get("predicted_ns").asDouble(), within(1e-6));
        return run.get("executed_ns").asDouble();
    }
}
