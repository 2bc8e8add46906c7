package org.wireplan.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wireplan.calibrate.Score.Errors;
import org.wireplan.calibrate.Score.Row;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.SharedData;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Profiles;

/** Prints, and holds to their limits, the figures of docs/calibrating.md. Every fit starts from the textbook machine. */
class AccuracyTest {
    private static HardwareProfile fitted(Measurements measurements) {
        return Calibration.fit(measurements, Profiles.load("textbook")).profile();
    }

    private static Errors printed(String what, List<Row> rows) {
        Errors errors = Errors.of(rows);
        System.out.printf(
                Locale.ROOT,
                "%s: %d points, median %.1f%%, 90th percentile %.1f%%, worst %.1f%%%n",
                what,
                errors.points(),
                100 * errors.median(),
                100 * errors.p90(),
                100 * errors.max());
        return errors;
    }

    private static List<Row> rows(HardwareProfile profile, Measurements measurements) {
        return Score.of(profile, measurements).curves().stream()
                .flatMap(curve -> curve.rows().stream())
                .toList();
    }

    private static Measurements thirds(Curve curve, boolean heldOut) {
        List<Point> points = IntStream.range(0, curve.points().size())
                .filter(index -> (index % 3 == 1) == heldOut)
                .mapToObj(curve.points()::get)
                .toList();
        return Measurements.of(List.of(curve.withPoints(points)));
    }

    @Test
    void twoThirdsOfEachPublicLatencyCurvePredictTheRest() {
        List<Curve> curves =
                Measurements.read(SharedData.list("public/measurements").toArray(Path[]::new)).curves().stream()
                        .filter(curve -> curve.experiment().goal() != Goal.THROUGHPUT
                                && curve.points().size() > 1)
                        .toList();
        Errors errors = printed(
                curves.size() + " latency curves, held out",
                curves.parallelStream()
                        .flatMap(curve -> rows(fitted(thirds(curve, false)), thirds(curve, true)).stream())
                        .toList());
        assertThat(errors.points()).isGreaterThan(200);
        assertThat(errors.median()).isLessThan(0.05);
        assertThat(errors.p90()).isLessThan(0.25);
    }

    @Test
    void writesAndSendsPredictReads() {
        HardwareProfile cx3 = fitted(
                SharedData.measured("ib_write_lat__qdr__cx3", "ib_write_bw__qdr__cx3", "ib_send_bw_lat__qdr__cx3"));
        Errors errors = printed("read latency", rows(cx3, SharedData.measured("ib_read_lat__qdr__cx3")));
        assertThat(errors.points()).isEqualTo(23);
        assertThat(errors.median()).isLessThan(0.20);
        assertThat(errors.max()).isLessThan(0.35);
    }

    @Test
    void latencyAlonePredictsBandwidth() {
        List<Row> large = rows(
                        fitted(SharedData.measured("osu_latency__edr__alaska")),
                        SharedData.measured("osu_bw__edr__alaska"))
                .stream()
                .filter(row -> row.sizeBytes() >= 65536)
                .map(row -> new Row(
                        row.sizeBytes(),
                        1 / row.measuredNanos(),
                        1 / row.predictedNanos(),
                        row.protocol(),
                        row.spread()))
                .toList();
        assertThat(large).hasSize(7);
        assertThat(printed("bandwidth from 64 KiB", large).max()).isLessThan(0.15);
    }

    @Test
    void aDmaEnginesSingleStepsPredictItsProtocols() {
        Measurements dma =
                Measurements.read(Path.of(System.getProperty("wireplan.root"), "samples/measurements/h200-dma.csv"));
        HardwareProfile engine = fitted(only(dma, name -> !name.startsWith("protocol_")));
        Measurements protocols = only(dma, name -> name.startsWith("protocol_") && !name.contains("strided"));
        Errors errors = printed("DMA protocols", rows(engine, protocols));
        printed("DMA strided descriptor", rows(engine, only(dma, name -> name.contains("strided"))));
        assertThat(errors.points()).isEqualTo(122);
        assertThat(errors.median()).isLessThan(0.15);
        assertThat(meanRegret(Score.of(engine, protocols))).isLessThan(0.03);
    }

    private static Measurements only(Measurements all, Predicate<String> benchmark) {
        return Measurements.of(all.curves().stream()
                .filter(curve -> benchmark.test(curve.benchmark()))
                .toList());
    }

    /** Over the shapes that were measured in several ways: the measured time of the way predicted to be fastest. */
    private static double meanRegret(Score score) {
        Map<String, List<Row>> byShape = score.curves().stream()
                .flatMap(curve -> curve.rows().stream()
                        .map(row -> Map.entry(
                                row.sizeBytes() + " "
                                        + curve.curve().experiment().blocks(),
                                row)))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
        DoubleSummaryStatistics regret = byShape.values().stream()
                .filter(ways -> ways.size() > 1)
                .mapToDouble(ways -> Collections.min(ways, Comparator.comparingDouble(Row::predictedNanos))
                                        .measuredNanos()
                                / ways.stream()
                                        .mapToDouble(Row::measuredNanos)
                                        .min()
                                        .orElseThrow()
                        - 1)
                .summaryStatistics();
        System.out.printf(
                Locale.ROOT,
                "DMA regret: %d shapes, mean %.1f%%, worst %.1f%%%n",
                regret.getCount(),
                100 * regret.getAverage(),
                100 * regret.getMax());
        assertThat(regret.getCount()).isEqualTo(27);
        return regret.getAverage();
    }
}
