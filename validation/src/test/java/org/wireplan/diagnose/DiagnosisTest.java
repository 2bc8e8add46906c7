package org.wireplan.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.TextFile;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.SharedData;
import org.wireplan.measurement.Tool;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

class DiagnosisTest {
    private static final Experiment SEND = Experiment.of(OperationKind.SEND, Goal.LATENCY);
    private static final Diagnosis.Options UCX = Diagnosis.Options.of(Set.of(Library.UCX), null);

    private static Curve curve(Experiment experiment, LongToDoubleFunction nanos) {
        return Curve.of(
                "sweep",
                experiment,
                IntStream.rangeClosed(0, 22)
                        .mapToObj(power -> new Point(1L << power, nanos.applyAsDouble(1L << power)))
                        .toList());
    }

    private static Measurements sends(LongToDoubleFunction nanos) {
        return Measurements.of(List.of(curve(SEND, nanos)));
    }

    private static double line(long size) {
        return 2000 + size / 10.0;
    }

    @Test
    void aCurveThatClimbsAndThenFallsSwitchesTooLate() {
        // 3.53 us at 8 B, 102.97 us at 1 KiB and 5.07 us at 2 KiB, as in openucx/ucx issue 7442.
        Diagnosis diagnosis = Diagnosis.of(
                sends(size -> size <= 1024 ? 3530 + (size - 8) * 97.874 : 5070 + (size - 2048) / 10.0), UCX);
        assertThat(diagnosis.findings().get(0).outliers()).isEmpty();
        assertThat(diagnosis.cliffs()).singleElement().satisfies(cliff -> {
            assertThat(cliff.below().sizeBytes()).isEqualTo(1024);
            assertThat(cliff.cause()).isEqualTo(Cause.SWITCH_TOO_LATE);
            assertThat(cliff.advice()).contains("lower the threshold to 32 B");
            assertThat(cliff.trials().get(0).assignment()).isEqualTo("UCX_RNDV_THRESH=32");
            assertThat(cliff.gainNanos()).isCloseTo(102970 - 4968, within(5.0));
        });
    }

    @Test
    void aTrendAmongLargeSizesIsNotCarriedBelowTheQuickestTime() {
        // Through 2000 ns at 0 B and 256 KiB at 10 GB/s, the upper trend gives 2378 ns at 4 KiB, within 5% of the 2410
        // measured.
        Cliff fall = Diagnosis.of(
                        sends(size -> size > 131072 ? size / 10.0 : size > 4096 ? 2000 + size / 3.0 : line(size)), UCX)
                .cliffs()
                .stream()
                .filter(Cliff::falls)
                .findFirst()
                .orElseThrow();

        assertThat(fall.advice()).contains("lower the threshold to 8 KiB");
    }

    @Test
    void aSlowStretchGetsOneAdviceAtBothItsEnds() {
        assertThat(Diagnosis.of(sends(size -> size >= 128 && size <= 1024 ? 20_000 : line(size)))
                        .cliffs())
                .extracting(Cliff::falls, Cliff::cause)
                .containsExactly(tuple(false, Cause.SWITCH_TOO_LATE), tuple(true, Cause.SWITCH_TOO_LATE));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1.5, 3, 30})
    void onePointOffASmoothCurveIsAnOutlierWhereverItLies(double factor) {
        for (int power = 0; power <= 22; power++) {
            long odd = 1L << power;
            Diagnosis diagnosis = Diagnosis.of(sends(size -> line(size) * (size == odd ? factor : 1)));
            assertThat(diagnosis.cliffs()).as("at " + odd).isEmpty();
            assertThat(diagnosis.findings().get(0).outliers())
                    .as("at " + odd)
                    .extracting(outlier -> outlier.point().sizeBytes())
                    .containsExactly(odd);
        }
    }

    @Test
    void smoothCurvesHaveNoCliffThoughTheyBendOrAreNoisy() {
        Random random = new Random(11);
        List<LongToDoubleFunction> smooth = List.of(
                DiagnosisTest::line,
                size -> Math.max(200, size / 12.0),
                size -> 1000 + size / 10.0 + 2 * Math.min(size, 4096) / 10.0);
        for (int trial = 0; trial < 60; trial++) {
            LongToDoubleFunction shape = smooth.get(trial % 3);
            double noise = trial < 3 ? 0 : 0.03;
            assertThat(Diagnosis.of(sends(size -> shape.applyAsDouble(size) * (1 + noise * random.nextGaussian())))
                            .cliffs())
                    .isEmpty();
        }
    }

    @Test
    void eachKindOfStepGetsItsCause() {
        LongToDoubleFunction three =
                size -> 2000 + (size > 128 ? 600 : 0) + (size > 8192 ? 3000 : 0) + size / (size > 1 << 20 ? 4.0 : 10.0);
        assertThat(Diagnosis.of(sends(three)).cliffs())
                .extracting(cliff -> cliff.below().sizeBytes(), Cliff::cause)
                .containsExactly(
                        tuple(128L, Cause.INLINE_LIMIT),
                        tuple(8192L, Cause.SWITCH_TOO_EARLY),
                        tuple(1L << 20, Cause.CACHE));
        assertThat(Diagnosis.of(sends(size -> line(size) + (size > 2 ? 1500 : 0)))
                        .cliffs())
                .extracting(Cliff::cause)
                .containsExactly(Cause.UNKNOWN);
    }

    @Test
    void hostAndGpuCurvesGiveTheirRatio() {
        Curve gpu =
                curve(SEND.withMemory(Memory.GPU, Memory.GPU), size -> size > 4096 ? 12_000 + size / 5.0 : line(size));
        Diagnosis diagnosis = Diagnosis.of(Measurements.of(List.of(curve(SEND, DiagnosisTest::line), gpu)));
        assertThat(diagnosis.cliffs()).extracting(Cliff::cause).containsExactly(Cause.STAGING);
        GpuRatio ratio = diagnosis.gpuRatios().get(0);
        assertThat(ratio.rows().get(22).ratio()).isCloseTo(850_860.8 / 421_430.4, within(1e-9));
        assertThat(ratio.reading()).contains("less bandwidth");
    }

    @Test
    void ucxsOwnTableOverrulesTheRuleOfThumb() {
        Measurements table = Measurements.read(List.of(new TextFile("ucx.log", """
                | perftest inter-node cfg#1 | tagged message by ucp_tag_send* from host memory |
                |   0..199 | eager copy-in copy-out | tcp/eth0 |
                | 200..inf | (?) rendezvous zero-copy read from remote | tcp/eth0 |
                """)));
        Cliff cliff = Diagnosis.of(
                        sends(size -> line(size) + (size >= 200 ? 3000 : 0)).plus(table))
                .cliffs()
                .get(0);
        assertThat(cliff.cause()).isEqualTo(Cause.SWITCH_TOO_EARLY);
        assertThat(cliff.explanation()).contains("at 200 B");
        assertThat(cliff.trials().get(0).assignment()).startsWith("UCX_RNDV_THRESH=");
    }

    @Test
    void ofSeveralTablesTheOneForTheBenchmarksPeerAndCallCounts() {
        String table =
                "| app %s cfg#1 | tagged message by ucp_tag_send* from %s memory |\n| 0..%d | eager | x |\n| %d..inf | rendezvous | x |\n";
        String log = String.format(Locale.ROOT, table, "self", "host", 139, 140)
                + String.format(Locale.ROOT, table, "intra-node", "host", 159, 160)
                + String.format(Locale.ROOT, table, "inter-node", "generic host", 179, 180)
                + String.format(Locale.ROOT, table, "inter-node", "host", 199, 200);
        Measurements all = sends(size -> line(size) + (size >= 200 ? 3000 : 0))
                .plus(Measurements.read(List.of(new TextFile("ucx.log", log))));

        assertThat(Diagnosis.of(all).cliffs().get(0).explanation()).contains("at 200 B");
        assertThat(Diagnosis.of(all, Diagnosis.Options.of(Set.of(), Peer.NODE))
                        .cliffs()
                        .get(0)
                        .explanation())
                .contains("at 160 B");
    }

    @Test
    void theRerunNamesTheProgramAndReachesBelowTheAdvisedThreshold() {
        List<Point> points = curve(SEND, size -> size >= 128 && size <= 4096 ? 20_000 : line(size))
                .points();
        Curve imb = new Curve("log", 1, Tool.IMB, "PingPong", SEND, points, Curve.Stated.NOTHING, List.of());
        Cliff fall = Diagnosis.of(Measurements.of(List.of(imb)), UCX).cliffs().get(1);

        assertThat(fall.advice()).contains("to 128 B");
        assertThat(fall.rerun()).contains("IMB-MPI1 PingPong -msglog 6:15");
    }

    @Test
    void theRerunKeepsEachBufferWhereItWas() {
        List<Point> points =
                curve(SEND, size -> line(size) + (size > 8192 ? 3000 : 0)).points();
        Curve osu = new Curve(
                "log",
                1,
                Tool.OSU,
                "osu_latency",
                SEND.withMemory(Memory.HOST, Memory.GPU),
                points,
                Curve.Stated.NOTHING,
                List.of());

        assertThat(Diagnosis.of(Measurements.of(List.of(osu)), UCX)
                        .cliffs()
                        .get(0)
                        .rerun())
                .contains("osu_latency -m 2048:65536 H D ");
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"BGQ", "GASNET", "EFA"})
    void everyLibraryHasASourcedSettingForItsRendezvous(Library library) {
        Measurements early = sends(size -> line(size) + (size > 8192 ? 3000 : 0));
        assertThat(Diagnosis.of(early, Diagnosis.Options.of(Set.of(library), Peer.REMOTE))
                        .cliffs()
                        .get(0)
                        .trials())
                .isNotEmpty()
                .allMatch(setting -> setting.assignment()
                                .matches(
                                        ".*BUFFER_SIZE=65535|.*eager_limit=65616|(?!.*(BUFFER_SIZE|eager_limit)).*=65536")
                        && !setting.source().isBlank());
    }

    @ParameterizedTest
    @CsvSource({
        "osu_latency__efa__aws-eks, 65536, SWITCH_TOO_EARLY, FI_EFA_INTER_MAX_MEDIUM_MESSAGE_SIZE",
        "imb_pingpong__shm__isambard, 4096, SWITCH_TOO_EARLY, MPICH_SMP_SINGLE_COPY_SIZE",
        "osu_bibw_latency_DD__slingshot11__olivia-craympich, 64, INLINE_LIMIT, ''",
        "osu_multi_lat__hdr__abci, 131072, SWITCH_TOO_LATE, ''",
        "ib_write_lat__qdr__cx3, 128, INLINE_LIMIT, --inline_size"
    })
    void theKnownCliffsOfPublicCurvesAreFound(String file, long below, Cause cause, String setting) {
        assertThat(Diagnosis.of(SharedData.measured(file)).cliffs())
                .filteredOn(cliff -> cliff.below().sizeBytes() == below && cliff.cause() == cause)
                .singleElement()
                .satisfies(cliff -> assertThat(cliff.trials().toString()).contains(setting));
    }

    @Test
    void smoothPublicCurvesHaveNoCliff() {
        Measurements smooth = SharedData.measured(
                "ib_read_lat__qdr__cx3",
                "ib_read_bw__qdr__cx3",
                "osu_bw__efa__aws-eks",
                "osu_bw_HH_DD__slingshot11__alps");
        assertThat(Diagnosis.of(smooth).cliffs()).isEmpty();
    }

    @Test
    void aLongCurveOfManyStepsHasThemAll() {
        List<Point> points = IntStream.range(0, 5000)
                .mapToObj(i -> new Point(4096L + 8L * i, 1000.0 * (1 + i / 100 % 2)))
                .toList();
        assertThat(Diagnosis.examine(Curve.of("saw", Experiment.of(OperationKind.SEND, Goal.LATENCY), points))
                        .cliffs())
                .hasSize(49);
    }
}
