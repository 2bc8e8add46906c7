package org.wireplan.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.SharedData;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Key;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

/** A fit moves the values that a curve speaks of, and leaves the others. */
class BlameTest {
    private static Calibration of(String file, String start) {
        return Calibration.of(Measurements.read(SharedData.path("public/one-sided/" + file)), Profiles.load(start));
    }

    private static Calibration of(Experiment experiment, LongToDoubleFunction nanos, String start) {
        return Calibration.of(
                Measurements.of(List.of(Curve.of(
                        "sweep",
                        experiment,
                        IntStream.rangeClosed(3, 20)
                                .mapToObj(power -> new Point(1L << power, nanos.applyAsDouble(1L << power)))
                                .toList()))),
                Profiles.load(start));
    }

    private static double value(Calibration fit, Key key) {
        return fit.document().setting(key).orElseThrow().number(1 << 20).orElseThrow();
    }

    @Test
    void aSlowAccumulateIsASlowSumAndNoSlowLink() {
        Calibration own =
                of(Experiment.of(OperationKind.ACCUMULATE, Goal.LATENCY), size -> 3000 + size / 0.8, "ib-edr");

        assertThat(value(own, Key.HOST_REDUCE_BANDWIDTH)).isCloseTo(0.8, withinPercentage(15));
        assertThat(value(own, Key.LINK_BANDWIDTH)).isGreaterThan(12);
    }

    @Test
    void anAccumulateThatOnlyAnotherNetworkExplainsIsDistrusted() {
        Measurements overTcp = SharedData.measured("osu_suite_rma_pt2pt__tcp__gke-c3");
        Measurements alone = Measurements.of(overTcp.curves().subList(0, 1));

        assertThat(alone.curves().get(0).experiment().op()).isEqualTo(OperationKind.GET_ACCUMULATE);
        assertThat(Calibration.of(alone, Profiles.load("ib-edr"))
                        .document()
                        .profile()
                        .fit()
                        .doubts())
                .singleElement()
                .asString()
                .contains("one size in ten");
        assertThat(Calibration.of(alone, Profiles.load("tcp-10g"))
                        .document()
                        .profile()
                        .fit()
                        .doubts())
                .isEmpty();
    }

    @Test
    void soIsThePublicOne() {
        Calibration fit = of("01-accumulate.txt", "shm");

        assertThat(value(fit, Key.HOST_REDUCE_BANDWIDTH)).isCloseTo(0.5, withinPercentage(5));
        assertThat(fit.untouched()).contains(Key.LINK_BANDWIDTH);
        assertThat(fit.score().errors().max()).isLessThan(0.1);
    }

    @Test
    void microsecondsForEachElementPointToSplitAtomics() {
        Calibration fit = of("02-per-element.csv", "ib-hdr");

        assertThat(fit.thresholds()).extracting(each -> each.pin().use()).containsExactly("emulation/split-atomics");
        assertThat(value(fit, Key.NIC_ATOMICS_TIME)).isCloseTo(16_000, withinPercentage(15));
        assertThat(fit.untouched()).contains(Key.LINK_BANDWIDTH, Key.HOST_REDUCE_BANDWIDTH);
    }

    @ParameterizedTest
    @CsvSource({"03-put-stream.txt, zcopy/write", "04-get-stream.txt, zcopy/read"})
    void aSmoothPublicStreamIsZeroCopyAtNoCost(String file, String protocol) {
        assertThat(of(file, "ib-edr").thresholds()).singleElement().satisfies(each -> {
            assertThat(each.pin().use()).isEqualTo(protocol);
            assertThat(each.regret()).isLessThan(0.01);
        });
    }

    @Test
    void aStreamThatBendsSlowlyIsNoEmulation() {
        assertThat(of(Experiment.of(OperationKind.PUT, Goal.THROUGHPUT), size -> 600 + size / 9.0, "ib-edr")
                        .thresholds())
                .extracting(each -> each.pin().use())
                .containsExactly("zcopy/write");
    }

    @Test
    void theRateOfAtomicsIsTheTargetNicsAndLeavesPutsAlone() {
        Calibration fit = of("08-perftest-atomics.txt", "roce-100g");

        assertThat(value(fit, Key.NIC_ATOMICS_TIME)).isCloseTo(460, withinPercentage(5));
        assertThat(fit.parameters()).noneMatch(each -> each.key() == Key.NIC_POST && each.determined());
        assertThat(value(fit, Key.NIC_POST))
                .isLessThanOrEqualTo(
                        Profiles.load("roce-100g").profile().nic().post().at(8));
    }
}
