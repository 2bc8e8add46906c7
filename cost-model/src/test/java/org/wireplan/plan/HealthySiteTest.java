package org.wireplan.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;

/** The built-in fabrics against the ranges that sound installations have published. */
class HealthySiteTest {
    private static final Layout STRIDED = Layout.strided(256, 512);

    static List<String> fabrics() {
        return Profiles.builtInNames().stream()
                .filter(name -> !name.equals("textbook"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "ib-edr, 0.86, 1.02", "ib-hdr, 0.97, 1.62", "ib-ndr, 0.97, 1.62", "ib-ndr-h100, 0.97, 1.62",
                "roce-100g, 1.38, 1.44",
        "slingshot-11, 2.3, 3.8", "efa, 12.9, 21.7", "tcp-10g, 14.4, 19.2", "shm, 0.17, 0.76", "myrinet-gm, 6.3, 7"
    })
    void theLatencyOfASmallSend(String name, double leastMicros, double mostMicros) {
        assertThat(nanos(Profiles.load(name), send(8)) / 1000).isBetween(leastMicros, mostMicros);
    }

    @ParameterizedTest
    @CsvSource({
        "ib-edr, 12.1, 12.4", "ib-hdr, 24.4, 24.7", "ib-ndr, 47.7, 48.8", "ib-ndr-h100, 47.7, 48.8",
                "roce-100g, 11, 12",
        "slingshot-11, 23.3, 24", "efa, 10.5, 12.1", "omni-path, 12.35, 12.45", "tcp-10g, 1.185, 1.195", "shm, 4, 24",
        "bgq, 1.77, 1.785", "myrinet-gm, 0.243, 0.247"
    })
    void theBandwidthFromHostMemory(String name, double least, double most) {
        assertThat(bandwidth(Profiles.load(name), send(16 << 20))).isBetween(least, most);
    }

    @ParameterizedTest
    @CsvSource({
        "ib-hdr, a100, 22.5, 24",
        "ib-ndr, h100, 45, 48",
        "roce-100g, a100, 11.5, 12.05",
        "slingshot-11, h100, 22.5, 24",
        "slingshot-11, mi250x, 22.5, 24",
        "efa, a100, 11.5, 12.1"
    })
    void theBandwidthFromGpuMemory(String name, String gpu, double least, double most) {
        Operation op = send(16 << 20).withMemory(Memory.GPU, Memory.GPU);

        assertThat(bandwidth(Profiles.load(name).withPart(gpu), op)).isBetween(least, most);
    }

    @ParameterizedTest
    @CsvSource({
        "ib-edr, 5.6, 7.8",
        "ib-hdr, 3.8, 6.5",
        "ib-ndr, 3.8, 6.5",
        "roce-100g, 3.2, 6.2",
        "slingshot-11, 0.95, 2.3",
        "efa, 0.8, 0.96",
        "omni-path, 3.15, 3.25",
        "tcp-10g, 0.25, 0.35",
        "shm, 1.2, 14.8"
    })
    void theMillionsOfMessagesASecondFromOneProcess(String name, double least, double most) {
        assertThat(1000 / nanos(Profiles.load(name), send(8).withGoal(Goal.THROUGHPUT)))
                .isBetween(least, most);
    }

    @ParameterizedTest
    @CsvSource({"ib-edr, 111, 112", "ib-hdr, 214.5, 215.5", "roce-100g, 30, 112"})
    void theMillionsOfMessagesASecondFromAnAdapter(String name, double least, double most) {
        Operation crowd =
                Operation.of(OperationKind.PUT, 8).withGoal(Goal.THROUGHPUT).withRanks(64, 64);

        assertThat(64_000 / nanos(Profiles.load(name), crowd)).isBetween(least, most);
    }

    @Test
    void aGetOnBlueGene() {
        assertThat(nanos(Profiles.load("bgq"), Operation.of(OperationKind.GET, 8)))
                .isCloseTo(2890, withinPercentage(2));
    }

    @Test
    void theRateOfAlpsIsItsHosts() {
        Operation stream = send(8).withGoal(Goal.THROUGHPUT);

        assertThat(1000 / nanos(Profiles.load("slingshot-11"), stream)).isBetween(1.5, 2.3);
        assertThat(1000 / nanos(Profiles.load("slingshot-11").withPart("grace"), stream))
                .isBetween(0.95, 1.05);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sapphire-rapids", "epyc-milan", "grace"})
    void onOneHostANewerInfiniBandIsNoSlowerAndRoceIsNoFaster(String host) {
        for (long size : List.of(8L, 4096L, 1L << 20)) {
            assertThat(Stream.of("ib-ndr", "ib-hdr", "ib-edr", "roce-100g")
                            .map(name -> nanos(Profiles.load(name).withPart(host), send(size))))
                    .isSorted();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sapphire-rapids", "epyc-milan", "grace"})
    void aSendWithinANodeFollowsTheHostAlone(String host) {
        double shared = nanos(Profiles.load("shm").withPart(host), send(8));

        assertThat(shared).isBetween(170.0, 1270.0);

        for (String fabric : List.of("ib-edr", "ib-hdr", "slingshot-11", "efa")) {
            assertThat(nanos(Profiles.load(fabric).withPart(host), send(8).withPeer(Peer.NODE)))
                    .isCloseTo(shared, withinPercentage(0.5));
        }
    }

    @ParameterizedTest
    @MethodSource("fabrics")
    void aGibibyteIsNeverSentEagerly(String name) {
        Operation huge = send(1 << 30);
        Planner planner = Planner.on(Profiles.load(name).profile());

        for (Operation op :
                List.of(huge, huge.withReuse(1), huge.withOriginLayout(STRIDED).withTargetLayout(STRIDED))) {
            assertThat(planner.plan(op).candidates())
                    .isNotEmpty()
                    .allSatisfy(candidate -> assertThat(candidate.protocol()).doesNotContain("eager"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ib-edr", "ib-hdr", "ib-ndr", "roce-100g", "slingshot-11"})
    void tablesGoFromInlineOverACopyToZeroCopy(String name) {
        Planner planner = Planner.on(Profiles.load(name).profile());

        assertThat(protocols(planner, Operation.of(OperationKind.PUT, 0)))
                .containsExactly("inject/write", "pack/write", "zcopy/write");
        assertThat(protocols(planner, send(0)))
                .startsWith("inject/send", "pack/eager")
                .endsWith("zcopy/rendezvous-read");
        assertThat(planner.best(send(8).withGoal(Goal.THROUGHPUT)).orElseThrow().protocol())
                .isEqualTo("inject/send");
    }

    private static List<String> protocols(Planner planner, Operation op) {
        return Tables.overSize(planner, op, Tables.DEFAULT_TOLERANCE).ranges().stream()
                .map(Table.Range::protocol)
                .toList();
    }

    private static Operation send(long bytes) {
        return Operation.of(OperationKind.SEND, bytes);
    }

    private static double bandwidth(ProfileDocument machine, Operation op) {
        return (double) op.sizeBytes() / nanos(machine, op.withGoal(Goal.THROUGHPUT));
    }

    private static double nanos(ProfileDocument machine, Operation op) {
        return Planner.on(machine.profile()).best(op).orElseThrow().timeNanos();
    }
}
