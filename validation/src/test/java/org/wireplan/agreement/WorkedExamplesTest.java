package org.wireplan.agreement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.wireplan.profile.OperationKind.FETCH_ATOMIC;
import static org.wireplan.profile.OperationKind.GET;
import static org.wireplan.profile.OperationKind.PUT;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Profiles;

class WorkedExamplesTest {
    private static final double SIGNAL = 100 + 3.2 + 1000 + 200;
    private static final double COMPARE_AND_SWAP = 100 + 1.6 + 1000 + 150 + 0.8 + 1000 + 50;

    static Stream<Arguments> examples() {
        Operation page = Operation.of(PUT, 4096);
        // The target's blocks cut it into three descriptors, each of which lists six of the origin's.
        Operation listed = Operation.of(PUT, 9000)
                .withOriginLayout(Layout.strided(500, 4000))
                .withTargetLayout(Layout.strided(3000, 5000));
        // With blocks this large the wire hides a post for each piece, and the first leaves without a list to build.
        Operation misaligned = listed.withOriginLayout(Layout.strided(2250, 4000));

        return Stream.of(
                Arguments.of("inject/write", Operation.of(PUT, 64), 2169.6),
                Arguments.of("zcopy/write", Operation.of(PUT, 1 << 20), 107_407.6),
                Arguments.of("zcopy/read", Operation.of(GET, 1 << 20), 107_407.6),
                Arguments.of("pack/write", page, 3174.4),
                Arguments.of("zcopy/write", page.withReuse(1), 8369.2),
                Arguments.of("am/medium", page, 3845.6),
                Arguments.of("zcopy/atomic", Operation.of(FETCH_ATOMIC, 8), 2301.6),
                Arguments.of("emulation/target-read", page, SIGNAL + (100 + 1000 + 400 + 409.6 + 1000 + 50) + SIGNAL),
                Arguments.of(
                        "emulation/cswap-loop",
                        Operation.of(FETCH_ATOMIC, 8).withDatatype(Datatype.DOUBLE),
                        2 * COMPARE_AND_SWAP + 3 * 10.4),
                Arguments.of("iov/write", listed, 150 + 400 + 900 + 2000 + 50.0),
                Arguments.of("iov/write", misaligned, 100 + 400 + 900 + 2000 + 50.0));
    }

    @ParameterizedTest(name = "{0} takes {2} ns")
    @MethodSource("examples")
    void plannerAndExecutorBothGiveTheSumDoneByHand(String protocol, Operation op, double nanos) {
        HardwareProfile textbook = Profiles.load("textbook").profile();
        Candidate candidate = Planner.on(textbook).plan(op).candidate(protocol).orElseThrow();
        Execution execution = Executor.run(op, candidate.schedule(), textbook);
        assertThat(candidate.timeNanos()).isCloseTo(nanos, withinPercentage(0.001));
        assertThat(execution.timeNanos()).isCloseTo(nanos, withinPercentage(0.001));
        assertThat(execution.verified()).isTrue();
    }
}
