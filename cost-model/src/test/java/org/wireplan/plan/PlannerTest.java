package org.wireplan.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.plan.Machines.KIB;
import static org.wireplan.plan.Machines.MIB;
import static org.wireplan.plan.Machines.best;
import static org.wireplan.plan.Machines.textbook;
import static org.wireplan.profile.OperationKind.ACCUMULATE;
import static org.wireplan.profile.OperationKind.ATOMIC;
import static org.wireplan.profile.OperationKind.FETCH_ATOMIC;
import static org.wireplan.profile.OperationKind.MEMSET;
import static org.wireplan.profile.OperationKind.PUT;
import static org.wireplan.profile.OperationKind.SEND;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.cost.Term;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;
import org.wireplan.schedule.Family;

class PlannerTest {
    private static final Layout WORDS = Layout.strided(8, 16);

    static Stream<Arguments> winners() {
        Operation put = Operation.of(PUT, MIB);
        return Stream.of(
                Arguments.of("a small put", "ib-edr", Operation.of(PUT, 64), Family.INJECT),
                Arguments.of("a large put", "ib-edr", put, Family.ZCOPY),
                Arguments.of(
                        "a few large blocks",
                        "textbook",
                        put.withOriginLayout(Layout.strided(128 * KIB, 256 * KIB)),
                        Family.IOV),
                Arguments.of(
                        "a buffer used once",
                        "ib-hdr",
                        Operation.of(PUT, 16 * KIB).withReuse(1),
                        Family.PACK),
                Arguments.of(
                        "a sum of doubles at a busy target",
                        "ib-edr",
                        Operation.of(FETCH_ATOMIC, 8)
                                .withDatatype(Datatype.DOUBLE)
                                .withTargetState(TargetState.READY.busyFor(1e6)),
                        Family.EMULATION),
                Arguments.of(
                        "tiny blocks at both ends",
                        "ib-edr",
                        put.withOriginLayout(WORDS).withTargetLayout(WORDS),
                        Family.AM),
                Arguments.of("a put to oneself", "ib-edr", put.withPeer(Peer.SELF), Family.LOCAL));
    }

    @ParameterizedTest(name = "{3} wins {0} on {1}")
    @MethodSource("winners")
    void everyFamilyIsBestSomewhere(String name, String profile, Operation op, Family family) {
        assertThat(best(Planner.on(Profiles.load(profile).profile()), op).family())
                .as(name)
                .isEqualTo(family);
    }

    @Test
    void theBreakdownIsTheSumThatOneWouldDoByHand() {
        assertThat(best(textbook(), Operation.of(PUT, 64)).price().breakdown())
                .usingRecursiveComparison()
                .withEqualsForType((Double a, Double b) -> Math.abs(a - b) < 1e-9, Double.class)
                .isEqualTo(Stream.of(
                                new Term("copy", 13.2),
                                new Term("post", 100),
                                new Term("wire", 6.4),
                                new Term("latency", 2000),
                                new Term("poll", 50))
                        .toList());
    }

    @Test
    void eachGoalStopsItsOwnClock() {
        Planner planner = textbook().forcing("inject/write");
        Operation put = Operation.of(PUT, 64);
        assertThat(best(planner, put.withGoal(Goal.LOCAL)).timeNanos()).isCloseTo(13.2 + 100, within(1e-6));
        assertThat(best(planner, put.withGoal(Goal.DELIVERY)).timeNanos()).isCloseTo(113.2 + 6.4 + 1000, within(1e-6));
        assertThat(best(planner, put.withGoal(Goal.THROUGHPUT)).timeNanos()).isCloseTo(113.2 + 50, within(1e-6));
    }

    @Test
    void aQueueOfOneMakesEachPieceOfALongMessageWaitForTheLast() {
        Planner planner = textbook("nic.max_message=64KiB", "nic.queue_depth=1").forcing("zcopy/write");
        assertThat(best(planner, Operation.of(PUT, 256 * KIB)).timeNanos())
                .isCloseTo(4 * (2550 + 6553.6), within(1e-6));
    }

    @Test
    void registeringPaysFromTheUseAtWhichItsShareFallsBelowTheCopy() {
        // Pinning 4 KiB costs 5,409.6 ns once, and packing it 214.8 ns every time: 25.2 uses.
        BreakEven even =
                textbook().breakEven(Operation.of(PUT, 4 * KIB).withReuse(1)).orElseThrow();
        assertThat(even.uses()).isEqualTo(26);
        assertThat(even.protocol()).isEqualTo("zcopy/write");
        assertThat(even.before()).contains("pack/write");
        assertThat(textbook().breakEven(Operation.of(PUT, 64).withReuse(1))).isEmpty();
    }

    @Test
    void anUnregisteredWindowCostsARoundTripAndItsPinning() {
        Operation put = Operation.of(PUT, 4 * KIB);
        double asking = 2 * (100 + 3.2 + 1000 + 200);
        assertThat(best(
                                textbook().forcing("zcopy/write"),
                                put.withTarget(put.target().with(RegistrationState.UNREGISTERED)))
                        .timeNanos())
                .isCloseTo(asking + 5409.6 + 2959.6, within(1e-6));
    }

    @Test
    void aBufferOutsideTheSegmentIsNeverGivenToTheNic() {
        Operation put = Operation.of(PUT, MIB);
        Plan plan = textbook().plan(put.withOrigin(put.origin().with(RegistrationState.OUTSIDE)));
        assertThat(plan.best().orElseThrow().protocol()).isEqualTo("pack/write");
        assertThat(reason(plan, "zcopy/write")).isEqualTo("the origin's buffer is outside the registered segment");
    }

    @Test
    void aLateReceiveCostsASecondCopyUntilTheBuffersRunOut() {
        Operation send = Operation.of(SEND, 2000);
        Operation late = send.withTargetState(TargetState.READY.receivingLate(0));
        assertThat(best(textbook(), late).timeNanos() - best(textbook(), send).timeNanos())
                .isCloseTo(110, within(1e-6));
        Plan limited = textbook("am.unexpected_limit=1KiB").plan(late);
        assertThat(limited.best().orElseThrow().protocol()).contains("rendezvous");
        assertThat(reason(limited, "pack/eager")).contains("am.unexpected_limit (1 KiB)");
    }

    @Test
    void aLargeMemsetSendsNoPayload() {
        assertThat(best(textbook(), Operation.of(MEMSET, MIB)).protocol()).isEqualTo("am/fill");
    }

    @Test
    void theNicAccumulatesOnlyWithinItsCountAndItsOrdering() {
        Operation sum = Operation.of(ACCUMULATE, 64);
        assertThat(reason(textbook().plan(sum), "zcopy/atomic"))
                .isEqualTo("8 elements are over nic.atomics.max_count (1)");
        assertThat(best(textbook("nic.atomics.max_count=8"), sum).protocol()).isEqualTo("zcopy/atomic");
        assertThat(reason(
                        textbook("nic.atomics.max_count=8", "nic.ordering.war=32B")
                                .plan(sum),
                        "zcopy/atomic"))
                .isEqualTo("64 B is over nic.ordering.war (32 B), which --ordering rar,raw,waw would lift");
    }

    @Test
    void anOperandInGpuMemoryIsStagedAndThenGoesToTheNic() {
        Planner planner = Planner.on(Profiles.load("ib-ndr-h100").profile());
        assertThat(best(
                                planner,
                                Operation.of(ATOMIC, 8)
                                        .withMemory(Memory.GPU, Memory.HOST)
                                        .withTargetState(TargetState.READY.busyFor(1e6)))
                        .protocol())
                .startsWith("pack/atomic");
    }

    @Test
    void withoutAGpuSectionNothingReachesGpuMemory() {
        Plan plan = textbook().plan(Operation.of(PUT, KIB).withMemory(Memory.GPU, Memory.HOST));
        assertThat(plan.best()).isEmpty();
        assertThat(reason(plan, "pack/write")).isEqualTo("the profile has no gpu");
    }

    @Test
    void aLongListOfTargetBlocksPaysForItsDescription() {
        long[] offsets = LongStream.range(0, 10_000).map(i -> 32 * i).toArray();
        Layout list = Layout.blocks(
                "list", offsets, LongStream.generate(() -> 8).limit(10_000).toArray());
        Operation put = Operation.of(PUT, 80_000);
        double described = best(textbook(), put.withTargetLayout(list)).timeNanos();
        double regular =
                best(textbook(), put.withTargetLayout(Layout.strided(8, 32))).timeNanos();
        assertThat(described - regular)
                .as("160,000 B at 10 GB/s, and a round trip")
                .isBetween(18_000.0, 21_000.0);
    }

    @Test
    void packingByHandPaysOnlyWhereTheUsersLoopIsTheFaster() {
        Operation put = Operation.of(PUT, MIB).withOriginLayout(WORDS);
        assertThat(textbook().byHand(put).orElseThrow().isWorthIt()).isFalse();
        HandPacking quick =
                textbook("host.copy.per_block_by_hand=1ns").byHand(put).orElseThrow();
        assertThat(quick.isWorthIt()).isTrue();
        assertThat(quick.byHand().timeNanos()).isCloseTo(131_072 + 52_428.8 + 107_407.6, within(1e-3));
        assertThat(textbook().byHand(Operation.of(PUT, MIB))).isEmpty();
    }

    @Test
    void aPinIsTakenAndPricedOrSkippedWithItsReason() {
        Planner planner =
                textbook("thresholds=[{op: put, from: 1 KiB, use: pack}, {op: put, from: 4 KiB, use: inject}]");
        Plan plan = planner.plan(Operation.of(PUT, 4 * KIB));
        assertThat(plan.best().orElseThrow().protocol()).isEqualTo("pack/write");
        assertThat(plan.regret()).isCloseTo(214.8 / 2959.6, within(1e-9));
        assertThat(plan.notes().get(0)).contains("inject", "skipped", "nic.inject_limit");
        assertThat(plan.notes().get(1)).contains("costs 215 ns");
    }

    @Test
    void aMisspeltProtocolGetsTheNearestName() {
        assertThatThrownBy(() -> textbook().forcing("zcopy/wirte")).hasMessageContaining("Did you mean zcopy/write?");
    }

    private static String reason(Plan plan, String protocol) {
        return plan.rejected().stream()
                .filter(rejection -> rejection.protocol().equals(protocol))
                .findFirst()
                .orElseThrow()
                .reason();
    }

    @Test
    void aSendOfNoBytesCopiesNothingFromTheGpu() {
        Planner planner = Planner.on(Profiles.load("ib-ndr-h100").profile()).forcing("pack/eager");
        Operation host = Operation.of(OperationKind.SEND, 0);
        Operation gpu = host.withMemory(Memory.GPU, Memory.GPU);
        assertThat(planner.plan(gpu).best().orElseThrow().timeNanos())
                .isEqualTo(planner.plan(host).best().orElseThrow().timeNanos());
    }
}
