package org.wireplan.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.wireplan.measurement.OsuLogs.OB1;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Recommendation;
import org.wireplan.advice.Verdicts;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.OsuLogs;
import org.wireplan.measurement.SharedData;
import org.wireplan.policy.Library;
import org.wireplan.profile.Peer;

class PrescriptionTest {
    private static final String LIMIT = "OMPI_MCA_btl_sm_eager_limit";
    private static final String UCX = "OMPI_MCA_pml=ucx UCX_TLS=posix,cma,self";

    private static Prescription of(String... logs) {
        return Diagnosis.of(OsuLogs.read(logs)).prescription();
    }

    @Test
    void oneLogMovesOb1sLimitByOneDoublingAndNamesNoVariableOfUcx() {
        Diagnosis diagnosis =
                Diagnosis.of(OsuLogs.read(OsuLogs.latency(OB1 + " UCX_TLS=sm", size -> OsuLogs.oneWay(size, 4016))));

        assertThat(diagnosis.prescription().recommendation().settings()).isEqualTo(Map.of(LIMIT, "8272"));
        // 4 KiB goes from 4512 to 1524 ns, and 8 KiB from 5024 to 2548, among 23 sizes.
        assertThat(diagnosis.prescription().recommendation().gain().value())
                .isCloseTo(Math.pow(4512 / 1524.0 * 5024 / 2548, 1 / 23.0), within(0.005));
        assertThat(diagnosis.cliffs().get(0).trials())
                .extracting(Cliff.Trial::assignment)
                .isNotEmpty()
                .noneMatch(trial -> trial.startsWith("UCX_"));
        assertThat(diagnosis.prescription().script()).endsWith("\nexport " + LIMIT + "=8272\n");
    }

    @Test
    void aStreamBesideItSpeaksForTheSameMove() {
        assertThat(of(OsuLogs.both(OB1, 4016, 1)).recommendation().settings()).isEqualTo(Map.of(LIMIT, "8272"));
    }

    @Test
    void aStepWhereTheRulesHaveNoSwitchMovesNothing() {
        assertThat(of(OsuLogs.both(OB1, 32768, 1)).recommendation().settings()).isEmpty();
    }

    @Test
    void aNumberThatWouldLowerTheBlockingSendsThresholdIsOnlyATrial() {
        Prescription prescription = of(OsuLogs.stream(UCX, size -> OsuLogs.inAStream(size, 4500)));

        assertThat(prescription.recommendation().settings()).isEmpty();
        assertThat(prescription.runs()).hasSize(2);
        assertThat(prescription.runs().get(0)).contains("osu_latency").doesNotContain("RNDV", "osu_bw");
        assertThat(prescription.runs().get(1))
                .contains("UCX_RNDV_THRESH=", "OMPI_MCA_pml=ucx", "osu_latency", "osu_bw");
    }

    @Test
    void aTrialOnASlowerDayIsLevelledAndConfirmed() {
        Prescription prescription =
                of(OsuLogs.both(OB1, 4016, 1), OsuLogs.both(OB1 + " " + LIMIT + "=16464", 16384, 1.4));

        assertThat(prescription.recommendation().settings()).isEqualTo(Map.of(LIMIT, "16464"));
        assertThat(prescription.recommendation().basis()).isEqualTo(Basis.MEASUREMENT);
        assertThat(prescription.recommendation().gain().value()).isBetween(1.1, 1.2);
        assertThat(prescription.runs()).isEmpty();
    }

    @Test
    void aTrialWhoseRanksLandedFurtherApartIsJudgedByItsNeighbouringSizes() {
        String trial = OB1 + " " + LIMIT + "=8272";
        Diagnosis diagnosis = Diagnosis.of(OsuLogs.read(
                OsuLogs.both(OB1, 4016, 1),
                OsuLogs.latency(trial, size -> 600 + OsuLogs.oneWay(size, 8192))
                        + OsuLogs.stream(trial, size -> OsuLogs.inAStream(size, 8192))));

        assertThat(diagnosis.prescription().recommendation().settings()).isEqualTo(Map.of(LIMIT, "8272"));
        assertThat(diagnosis.contests().get(0).entrants())
                .extracting(Contest.Entrant::uneven)
                .containsExactly(false, true);
    }

    @Test
    void slowSmallMessagesAloneAreNoGainAtLargeSizes() {
        String trial = UCX + " UCX_RNDV_SCHEME=am";

        assertThat(of(
                                OsuLogs.both(UCX, 1 << 30, 1),
                                OsuLogs.latency(trial, size -> 250 + OsuLogs.oneWay(size, 1 << 30))
                                        + OsuLogs.stream(trial, size -> 125 + OsuLogs.inAStream(size, 1 << 30)))
                        .recommendation()
                        .settings())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UCX_RNDV_SCHEME=am", "UCX_MAX_EAGER_RAILS=2"})
    void aFasterDayIsNoGain(String setting) {
        assertThat(of(OsuLogs.both(UCX, 1 << 30, 1.4), OsuLogs.both(UCX + " " + setting, 1 << 30, 1))
                        .recommendation()
                        .settings())
                .isEmpty();
    }

    @Test
    void aSettingThatLosesOnTheOtherGoalIsLeftOutUnlessAskedFor() {
        String trial = UCX + " UCX_RNDV_SCHEME=am";
        Measurements logs = OsuLogs.read(
                OsuLogs.both(UCX, 1 << 30, 1),
                OsuLogs.latency(trial, size -> OsuLogs.oneWay(size, 1 << 30) / (size > 1024 ? 3 : 1))
                        + OsuLogs.stream(trial, size -> OsuLogs.inAStream(size, 1 << 30) * (size > 1024 ? 1.3 : 1)));
        Recommendation safe = Diagnosis.of(logs).prescription().recommendation();
        Recommendation traded = Diagnosis.of(logs, new Diagnosis.Options(Set.of(), null, Network.UNKNOWN, null, true))
                .prescription()
                .recommendation();

        assertThat(safe.settings()).isEmpty();
        assertThat(Verdicts.leftOut(safe).orElseThrow())
                .contains("UCX_RNDV_SCHEME=am", "send throughput", "a clear loss");
        assertThat(traded.settings()).containsOnlyKeys("UCX_RNDV_SCHEME");
        assertThat(Verdicts.slower(traded)).anyMatch(text -> text.contains("2 KiB to 4 MiB"));
    }

    @ParameterizedTest
    @CsvSource({
        "cases/01-gpu-early-rendezvous/before.txt, ucx, NODE, 128, SWITCH_TOO_EARLY, UCX_RNDV_THRESH=1024",
        "cases/01-gpu-early-rendezvous/before-with-tables.txt, ucx, NODE, 128, SWITCH_TOO_EARLY, UCX_RNDV_THRESH=1024",
        "cases/02-gpu-late-rendezvous/before.txt, ucx, NODE, 8388608, SWITCH_TOO_LATE, UCX_RNDV_THRESH=512",
        "cases/04-gpu-inline-copy/before.txt, cxi, REMOTE, 128, INLINE_COPY, FI_CXI_DISABLE_NON_INJECT_MSG_IDC=1",
        "cases/10-host-to-gpu-sag/before.txt, ucx, NODE, 262144, SAG, UCX_RNDV_SCHEME=get_zcopy",
        "one-sided/05-shared-window.txt, open-mpi, , 131072, CACHE,"
    })
    void theGreatestCliffOfAPublicReportGetsItsTrial(
            String file, String library, Peer peer, long below, Cause cause, String trial) {
        Diagnosis diagnosis = Diagnosis.of(
                Measurements.read(SharedData.path("public/" + file)),
                Diagnosis.Options.of(Set.of(Library.parse(library)), peer));
        Cliff greatest = Collections.min(diagnosis.cliffs(), Cliff.GREATEST_FIRST);

        assertThat(tuple(greatest.below().sizeBytes(), greatest.cause())).isEqualTo(tuple(below, cause));
        assertThat(diagnosis.cliffs()).noneMatch(cliff -> cliff.cause() == Cause.STAGING);
        assertThat(String.join("\n", diagnosis.prescription().runs()))
                .matches(trial == null ? "" : "(?s).*" + trial + " .*");
    }

    @Test
    void aPrintedDigitIsNoCliff() {
        assertThat(Diagnosis.of(Measurements.read(SharedData.path("public/one-sided/06-rounding.txt")))
                        .cliffs())
                .isEmpty();
    }

    @Test
    void aSweepOverOneSettingSaysWhichValueWins() {
        Diagnosis diagnosis = Diagnosis.of(
                Measurements.read(SharedData.path("public/cases/03-threshold-sweep/before.txt")),
                Diagnosis.Options.of(Set.of(Library.UCX), Peer.NODE));
        Contest contest = diagnosis.contests().get(0);

        assertThat(contest.entrants()).hasSize(3);
        assertThat(Collections.max(contest.entrants(), Comparator.comparingDouble(Contest.Entrant::gain))
                        .name())
                .isEqualTo("UCX_RNDV_THRESH=1024");
        assertThat(contest.leads())
                .filteredOn(lead -> lead.fromBytes() == 512)
                .flatExtracting(Contest.Lead::winners)
                .containsExactly("default");
        assertThat(diagnosis.prescription().runs()).last().asString().contains("UCX_RNDV_THRESH=1024 osu_latency");
    }

    @ParameterizedTest
    @CsvSource({
        "ob1-sm, {OMPI_MCA_btl_sm_eager_limit=32768}",
        "ucx-shm, {UCX_RNDV_THRESH=inf}",
        "ucx-tcp, '{UCX_RNDV_THRESH=inf, UCX_ZCOPY_THRESH=0}'",
        "mpich-shm, {}",
        "ofi-shm, {}"
    })
    void amongRealRunsTheBestIsAdvised(String stack, String expected) {
        assertThat(Diagnosis.of(Measurements.read(SharedData.path("own/what-if/" + stack + ".csv")))
                        .prescription()
                        .recommendation()
                        .settings())
                .hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ucx-shm", "ucx-tcp", "mpich-shm", "ofi-shm"})
    void theDefaultsAloneMoveNothingWhereAMoveWouldHarm(String stack) {
        Measurements all = Measurements.read(SharedData.path("own/what-if/" + stack + ".csv"));
        List<Curve> defaults = all.curves().stream()
                .filter(curve -> curve.environment().label().isEmpty())
                .toList();

        for (List<Curve> logs : List.of(defaults, defaults.subList(0, 1), defaults.subList(1, 2))) {
            assertThat(Diagnosis.of(all.with(logs))
                            .prescription()
                            .recommendation()
                            .settings())
                    .isEmpty();
        }
    }
}
