package org.wireplan.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.wireplan.plan.Machines.KIB;
import static org.wireplan.plan.Machines.MIB;
import static org.wireplan.plan.Machines.best;
import static org.wireplan.plan.Machines.textbook;
import static org.wireplan.profile.OperationKind.GET;
import static org.wireplan.profile.OperationKind.PUT;
import static org.wireplan.profile.OperationKind.SEND;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.cost.CostModel;
import org.wireplan.cost.Price;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Profiles;
import org.wireplan.protocol.Protocol;
import org.wireplan.schedule.Schedule;

/** Simulating only what can matter changes no answer. */
class PruningTest {
    private static final Operation GPU_STREAM =
            Operation.of(PUT, 1).withMemory(Memory.GPU, Memory.GPU).withGoal(Goal.THROUGHPUT);
    /** With a slow path from the NIC to the GPU, staging competes. */
    private static final Planner H100 = Planner.on(Profiles.load("ib-ndr-h100")
            .with(List.of("gpu.direct.bandwidth=17.6GB/s"))
            .profile());

    static Stream<Arguments> streams() {
        Stream<Arguments> shortQueues = Stream.of(PUT, GET, SEND)
                .flatMap(kind -> Stream.of(2, 8)
                        .map(depth -> arguments(
                                named("a queue of " + depth, textbook("nic.queue_depth=" + depth)),
                                Operation.of(kind, 1).withGoal(Goal.THROUGHPUT))));
        return Stream.concat(
                shortQueues,
                Stream.of(
                        arguments(named("GPUs", H100), GPU_STREAM),
                        arguments(named("GPUs, fresh buffers", H100), GPU_STREAM.withReuse(4))));
    }

    @ParameterizedTest
    @MethodSource("streams")
    void noBoundIsAboveItsPriceAndEachProtocolKeepsItsFastestSchedule(Planner planner, Operation stream) {
        Random random = new Random(1);
        for (int i = 0; i < 12; i++) {
            Operation op = stream.withSize((long) Math.pow(64 * MIB, random.nextDouble()));
            Plan plan = planner.plan(op);
            for (Protocol protocol : planner.protocols(op)) {
                OptionalDouble fastest = planner.offer(protocol, op).schedules().stream()
                        .mapToDouble(schedule -> priceAboveBound(op, schedule, planner.machine()))
                        .min();
                assertThat(plan.candidate(protocol.id()).isPresent()).isEqualTo(fastest.isPresent());
                fastest.ifPresent(nanos -> assertThat(
                                plan.candidate(protocol.id()).orElseThrow().timeNanos())
                        .isCloseTo(nanos, withinPercentage(1e-7)));
            }
            assertThat(planner.best(op).map(Candidate::protocol))
                    .isEqualTo(plan.best().map(Candidate::protocol));
        }
    }

    @ParameterizedTest
    @MethodSource("streams")
    void aPrunedTableIsTheUnprunedOne(Planner planner, Operation stream) {
        List<Segment> everyProtocol = new SizeSweep(planner, stream, any -> true, Contender.Care.EXACT)
                .over(1, 16 * MIB, Double.POSITIVE_INFINITY);

        for (double tolerance : new double[] {Tables.DEFAULT_TOLERANCE, 0.2}) {
            assertThat(Tables.overSize(planner, stream, 1, 16 * MIB, tolerance).ranges())
                    .usingRecursiveComparison()
                    .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-9, Double.class)
                    .isEqualTo(Folding.fold(everyProtocol, tolerance).ranges());
        }
    }

    @Test
    void aTableOfGpuStreamsSimulatesLessThanHalfOfWhatEveryProtocolWould() {
        SizeSweep pruned = new SizeSweep(H100, GPU_STREAM, any -> false, Contender.Care.FLOORS);
        SizeSweep whole = new SizeSweep(H100, GPU_STREAM, any -> true, Contender.Care.EXACT);

        pruned.over(1, Operation.MAX_BYTES, 1);
        whole.over(1, Operation.MAX_BYTES, Double.POSITIVE_INFINITY);

        assertThat(pruned.simulations()).isPositive().isLessThan(1100).isLessThan(whole.simulations() / 2);
        assertThat(pruned.pieces()).isLessThan(whole.pieces() / 3);
    }

    @Test
    void aPriceSaysHowItWasFound() {
        Operation send = Operation.of(SEND, 64 * KIB);
        Planner shortQueue = textbook("nic.queue_depth=4").forcing("pack/eager-multi");

        assertThat(best(shortQueue, send).price().method()).isEqualTo(Price.Method.ANALYTIC);
        assertThat(best(shortQueue, send.withGoal(Goal.THROUGHPUT)).price().method())
                .isEqualTo(Price.Method.SIMULATED);
        assertThat(best(textbook(), Operation.of(PUT, 8).withGoal(Goal.THROUGHPUT))
                        .price()
                        .method())
                .isEqualTo(Price.Method.ANALYTIC);
    }

    private static double priceAboveBound(Operation op, Schedule schedule, HardwareProfile machine) {
        Price bound = CostModel.bound(op, schedule, machine);
        Price price = CostModel.price(op, schedule, machine);
        assertThat(bound.isBound()).isEqualTo(price.method() == Price.Method.SIMULATED);
        assertThat(bound.timeNanos()).isBetween(bound.isBound() ? 0 : price.timeNanos(), price.timeNanos());
        return price.timeNanos();
    }
}
