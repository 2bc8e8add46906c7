package org.wireplan.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.export.ShellFile;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

class HarmTest {
    private static final HardwareProfile HDR = Profiles.load("ib-hdr")
            .with(List.of("nic.zcopy=null", "link.latency=1.3us"))
            .profile();
    private static final List<Demand> PUTS = StandardMix.of(List.of(Operation.of(OperationKind.PUT, 8)), HDR);
    private static final Operation SEND = Operation.of(OperationKind.SEND, 8);

    private static double nanos(LibraryPolicy policy) {
        return Planner.on(HDR).with(policy).plan(SEND).best().orElseThrow().timeNanos();
    }

    @Test
    void aSettingForPutsThatSlowsSendsIsLeftOutAndNamed() {
        KnobSearch search = KnobSearch.of(Library.UCX.policy(), HDR, PUTS);

        assertThat(nanos(search.tuned())).isEqualTo(nanos(Library.UCX.policy()));
        assertThat(ShellFile.of(search, "ib-hdr"))
                .containsPattern("# Left out: UCX_ZCOPY_THRESH=0 .* send latency .* a clear loss")
                .doesNotContain("export UCX_ZCOPY_THRESH=0");
    }

    @Test
    void theUserMayAskForThatTradeAndIsToldItsPrice() {
        KnobSearch search = KnobSearch.of(Library.UCX.policy(), HDR, PUTS, true);

        assertThat(nanos(search.tuned()) / nanos(Library.UCX.policy())).isCloseTo(1.3, within(0.02));
        assertThat(ShellFile.of(search, "ib-hdr")).contains("export UCX_ZCOPY_THRESH=0", "# Slower in send latency");
    }

    @ParameterizedTest
    @CsvSource({"UCX, ib-edr", "MPICH, slingshot-11", "OPEN_MPI, tcp-10g", "LIBFABRIC, efa"})
    void noExportLosesOverTheSizesOfAnyOperationAndGoal(Library library, String profile) {
        HardwareProfile machine = Profiles.load(profile).profile();
        LibraryPolicy tuned = KnobSearch.of(library.policy(), machine, StandardMix.standard(machine))
                .tuned();

        for (OperationKind kind : List.of(OperationKind.SEND, OperationKind.PUT, OperationKind.GET)) {
            for (Goal goal : List.of(Goal.LATENCY, Goal.THROUGHPUT)) {
                ToDoubleFunction<LibraryPolicy> logNanos = policy -> IntStream.rangeClosed(3, 22)
                        .mapToDouble(power -> Math.log(Planner.on(machine)
                                .with(policy.calledFor(goal))
                                .plan(Operation.of(kind, 1L << power).withGoal(goal))
                                .best()
                                .orElseThrow()
                                .timeNanos()))
                        .average()
                        .orElseThrow();
                assertThat(Math.exp(logNanos.applyAsDouble(library.policy()) - logNanos.applyAsDouble(tuned)))
                        .as(kind + " " + goal)
                        .isGreaterThan(0.95);
            }
        }
    }
}
