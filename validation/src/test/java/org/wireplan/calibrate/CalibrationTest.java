package org.wireplan.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.measurement.Experiment.Blocks;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Host;
import org.wireplan.profile.Key;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Provenance;

class CalibrationTest {
    private static final ProfileDocument TEXTBOOK = Profiles.load("textbook");
    private static final Experiment SEND = Experiment.of(OperationKind.SEND, Goal.LATENCY);

    /** 3 us and 5 GB/s; eager sends are copied twice at 10 GB/s, and from 4 KiB on a handshake adds 7 us. */
    private static double early(long size) {
        return 3000 + size / 5.0 + (size < 4096 ? size / 5.0 : 7000);
    }

    private static final Calibration EARLY = Calibration.of(sweep(SEND, CalibrationTest::early), TEXTBOOK);

    private static Measurements sweep(Experiment experiment, LongToDoubleFunction nanos) {
        return Measurements.of(List.of(Curve.of(
                "sweep",
                experiment,
                IntStream.rangeClosed(3, 22)
                        .mapToObj(power -> new Point(1L << power, nanos.applyAsDouble(1L << power)))
                        .toList())));
    }

    @Test
    void theWrittenProfileReproducesTheCurveWithItsCliff() {
        HardwareProfile written = Profiles.read(new TextFile("fit.yaml", Profiles.write(EARLY.document())))
                .profile();
        assertThat(Score.of(written, sweep(SEND, CalibrationTest::early))
                        .errors()
                        .max())
                .isLessThan(0.05);
        assertThat(Score.of(written.withoutThresholds(), sweep(SEND, CalibrationTest::early))
                        .errors()
                        .max())
                .isGreaterThan(0.4);
        assertThat(written.link().bandwidth().at(1 << 22)).isCloseTo(5, withinPercentage(3));
    }

    @Test
    void theSwitchPointIsSavedWithItsScopeAndItsCost() {
        Calibration.Threshold last = EARLY.thresholds().get(EARLY.thresholds().size() - 1);
        assertThat(last.pin().use()).contains("rendezvous");
        assertThat(last.pin().fromBytes()).isBetween(2049L, 4096L);
        assertThat(last.regret()).isGreaterThan(1);
        assertThat(EARLY.document().thresholds())
                .allMatch(pin ->
                        pin.op() == OperationKind.SEND && pin.goal() == Goal.LATENCY && pin.memory() == Memory.HOST);
    }

    @Test
    void itSaysWhatOneCurveCannotDetermineAndWhatToRunNext() {
        assertThat(EARLY.parameters())
                .anyMatch(each ->
                        each.key() == Key.LINK_BANDWIDTH && each.determined() && each.low() < 5 && each.high() > 5);
        assertThat(EARLY.parameters()).noneMatch(each -> each.key() == Key.NIC_POST && each.determined());
        assertThat(EARLY.untouched()).contains(Key.NIC_REGISTRATION_FIXED, Key.NIC_ATOMICS_TIME);
        assertThat(EARLY.document().setting(Key.NIC_REGISTRATION_FIXED))
                .isEqualTo(TEXTBOOK.setting(Key.NIC_REGISTRATION_FIXED));
        assertThat(EARLY.document()
                        .setting(Key.LINK_BANDWIDTH)
                        .orElseThrow()
                        .provenance()
                        .kind())
                .isEqualTo(Provenance.Kind.FITTED);
        assertThat(EARLY.nextBenchmarks().get(0)).contains("osu_bw");
        assertThat(EARLY.heldOut().orElseThrow().errors().points()).isEqualTo(7);
    }

    @Test
    void aLoneOutlierMovesNothingAndIsListed() {
        Calibration spiked = Calibration.of(sweep(SEND, size -> early(size) * (size == 1 << 18 ? 5 : 1)), TEXTBOOK);
        assertThat(Score.of(spiked.document().profile(), sweep(SEND, CalibrationTest::early))
                        .errors()
                        .max())
                .isLessThan(0.05);
        assertThat(spiked.skipped()).singleElement().asString().contains("256 KiB", "outlier");
    }

    @Test
    void aSmoothCurveIsOneCrossingOfTheLinkAndNoHandshake() {
        HardwareProfile fit = Calibration.fit(sweep(SEND, size -> 1500 + size / 12.0), Profiles.load("ib-edr"))
                .profile();

        assertThat(fit.thresholds().get(0).use()).doesNotContain("rendezvous");
        assertThat(fit.link().latency().at(0)).isBetween(600.0, 1500.0);
        assertThat(fit.link().bandwidth().at(1 << 22)).isBetween(11.0, 24.0);
    }

    @Test
    void aFitThatNeedsAHandshakeForEightBytesSaysSo() {
        // Over 20 ms, a window of bounce buffers cannot fill the link, so only a rendezvous stays smooth.
        assertThat(Calibration.of(sweep(SEND, size -> 2e7 + size), TEXTBOOK).notes())
                .singleElement()
                .asString()
                .contains("link.latency may be too low");
    }

    @Test
    void runsThatNoOneMachineCouldGiveAreNamed() {
        Measurements runs = Measurements.read(
                List.of(new TextFile("runs.csv", "net,size,time_us\nib,8,1\nib,64,1\ntcp,8,40\ntcp,64,40\n")));

        assertThat(String.join("\n", Calibration.of(runs, TEXTBOOK).notes()))
                .contains("Do not rely", "send ib", "send tcp", "40.0-fold");
        assertThat(EARLY.notes()).isEmpty();
    }

    @Test
    void aJaggedCurveGivesAMachineAndNoLookUpTable() {
        ProfileDocument fit = Calibration.fit(
                sweep(SEND, size -> 2000 + size / (4.0 + 3 * (Long.numberOfTrailingZeros(size) / 2 % 3))), TEXTBOOK);
        fit.settings().stream()
                .filter(setting -> setting.value() instanceof BySize)
                .forEach(setting -> assertThat(((BySize) setting.value()).bands())
                        .as(setting.key().path())
                        .hasSizeLessThanOrEqualTo(setting.key().unit() == Key.Unit.BANDWIDTH ? 3 : 1));
    }

    @Test
    void copiesGiveTheirCacheBandsAndBlockCosts() {
        Experiment copy = Experiment.of(Activity.COPY);
        LongToDoubleFunction bytes = size -> size / (size <= 1 << 18 ? 40.0 : 8.0);
        Measurements copies = sweep(copy, size -> 4 + bytes.applyAsDouble(size))
                .plus(sweep(copy.withBlocks(new Blocks(8, 16)), size -> size / 8.0 * 4 + bytes.applyAsDouble(size)))
                .plus(sweep(
                        copy.withBlocks(new Blocks(8, 256)), size -> size / 8.0 * 10 - 6 + bytes.applyAsDouble(size)));
        HardwareProfile fit = Calibration.fit(copies, TEXTBOOK).profile();
        Host.Copy found = fit.host().copy();
        assertThat(found.bandwidth().at(1 << 18)).isCloseTo(40, withinPercentage(3));
        assertThat(found.bandwidth().at(1 << 19)).isCloseTo(8, withinPercentage(3));
        assertThat(found.perBlock().at(0)).isCloseTo(4, withinPercentage(3));
        assertThat(found.perFarBlock().at(0)).isCloseTo(6, withinPercentage(3));
        assertThat(fit.link()).isEqualTo(TEXTBOOK.profile().link());
    }

    @Test
    void hostCopiesAreTimedBySizeBlockAndStride() {
        long[] clock = {0};
        List<Curve> curves =
                new HostCopies(() -> clock[0] += 4096, 1 << 20).curves().curves();
        // Each timing takes 4096 ns on this clock, and repeats a 64 B copy 4096 times.
        assertThat(curves.get(0).points()).startsWith(new Point(64, 1)).endsWith(new Point(1 << 20, 4096));
        assertThat(curves)
                .extracting(curve -> curve.experiment().blocks())
                .contains(new Blocks(8, 16), new Blocks(8, 128));
    }

    @Test
    void aScoreIsTheWorkedExampleBesideTheMeasurement() {
        Measurements put = Measurements.read(
                List.of(new TextFile("put.csv", "op,size,time_ns,protocol\nput,4096,3000,pack\nput,4096,1,inject\n")));
        Score score = Score.of(TEXTBOOK.profile(), put);
        assertThat(score.errors().max()).isCloseTo(174.4 / 3000, withinPercentage(0.01));
        assertThat(score.skipped()).singleElement().asString().contains("nic.inject_limit");
    }

    @Test
    void measurementsThatTheStartingProfileCannotCarryAreRefusedWithTheReason() {
        Experiment read =
                Experiment.of(OperationKind.GET, Goal.LATENCY).withForced(new Experiment.Forced("zcopy", 0, 0, 0));
        assertThatThrownBy(() ->
                        Calibration.of(sweep(read, size -> 2000 + size), TEXTBOOK.with(List.of("nic.read=false"))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("nic.read");
    }
}
