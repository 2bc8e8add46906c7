package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.wireplan.tune.Fixtures.PUT;
import static org.wireplan.tune.Fixtures.SEND;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.wireplan.input.TextFile;
import org.wireplan.policy.Library;
import org.wireplan.tune.Tuning.Verdict;

/** The choice of settings on sweeps of UCX 1.22 and MPICH 5.0.2, recorded on a noisy two-CPU virtual machine. */
class RecordedSweepsTest {
    private static final TextFile UCX = Fixtures.resource("ucx-sweep.csv");
    private static final TextFile MPICH = Fixtures.resource("mpich-sweep.csv");

    private static Tuning tune(Scenario scenario, String transport) {
        TextFile sweep = scenario.library() == Library.UCX ? UCX : MPICH;
        return Tuner.fromSaved(TuneRequest.of(scenario).withTransport(transport), sweep);
    }

    @Test
    void tcpSendsTurnToRendezvousByPutWhereItOvertakesEager() {
        Tuning tuning = tune(SEND, "tcp");

        // The medians: eager 53 us against 60 us at 64 KiB, and 127 us against 84 us at 256 KiB.
        assertThat(Long.parseLong(tuning.settings().get("UCX_RNDV_THRESH"))).isBetween(64L << 10, 256L << 10);
        assertThat(tuning.settings()).contains(entry("UCX_RNDV_SCHEME", "put_zcopy"), entry("UCX_ZCOPY_THRESH", "0"));
        assertThat(tuning.gain()).isGreaterThan(1.4);
        assertThat(tuning.verdict()).isEqualTo(Verdict.HELD_OUT);
        assertThat(tuning.confirmed()).isFalse();
        assertThat(tuning.sideEffects()).extracting(PairedComparison::scenario).containsExactly(SEND.otherGoal());
    }

    @Test
    void tcpStreamsGainMore() {
        assertThat(tune(SEND.otherGoal(), "tcp").gain()).isGreaterThan(1.7);
    }

    @Test
    void putsOverSharedMemoryStopUsingCma() {
        Tuning tuning = tune(PUT, "cma,posix");

        assertThat(tuning.settings()).containsExactly(entry("UCX_ZCOPY_THRESH", "inf"));
        assertThat(tuning.comparison().orElseThrow().rows())
                .filteredOn(row -> row.shape().bytes() >= 6 << 10)
                .isNotEmpty()
                .allMatch(row -> row.gain().value() > 2);
    }

    @Test
    void sendsOverPosixAloneAreLeftAsTheyAre() {
        assertThat(tune(SEND, "posix").settings()).isEmpty();
        assertThat(tune(SEND.otherGoal(), "posix").settings()).isEmpty();
    }

    @Test
    void aWorkloadOfSmallMessagesHasNothingToGain() {
        TuneRequest request = TuneRequest.of(PUT).withTransport("posix,cma");

        assertThat(Tuner.fromSaved(request.withSizes(Map.of(8L, 1e9, 8192L, 1.0)), UCX)
                        .settings())
                .isEmpty();
        assertThat(Tuner.fromSaved(request.withSizes(Map.of(8L, 1.0, 8192L, 1.0)), UCX)
                        .gain())
                .isGreaterThan(4);
    }

    @Test
    void mpichsDensityDependsOnTheProviderAndItsCostToGetsIsReported() {
        Scenario put = Scenario.of(Library.MPICH);
        TuneRequest request = TuneRequest.of(put).withTransport("shm").withSizes(Map.of(2048L, 1.0, 4096L, 1.0));
        Tuning shm = Tuner.fromSaved(request.withLossAllowed(), MPICH);

        assertThat(Tuner.fromSaved(request, MPICH).settings()).isEmpty();
        assertThat(Tuner.fromSaved(request, MPICH).verdict()).isEqualTo(Tuning.Verdict.LOSES_ELSEWHERE);

        // The medians: block by block 319 us against 259 us packed at 1 KiB, and 188 us against 254 us at 2 KiB.
        assertThat(shm.settings()).containsOnlyKeys(StridedRmaSearch.DENSITY);
        assertThat(Long.parseLong(shm.settings().get(StridedRmaSearch.DENSITY))).isBetween(1025L, 2048L);
        assertThat(shm.gain()).isGreaterThan(1.3);
        assertThat(shm.sideEffects())
                .singleElement()
                .matches(gets -> gets.gain().isClearlySlower());
        assertThat(tune(put, "tcp").settings()).isEmpty();
    }
}
