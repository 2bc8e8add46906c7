package org.wireplan.tune;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.wireplan.measurement.CostCurve;

/** A curve for each protocol that was measured. Points count for the protocol that ran, whichever setting chose it. */
final class MeasuredPredictor {
    private record Key(String protocol, Shape.Series series) {}

    private final Map<Key, CostCurve> curves = new LinkedHashMap<>();
    private final List<ProtocolCost> lines = new ArrayList<>();

    MeasuredPredictor(Collection<Measurement> points) {
        Map<Key, SortedMap<Shape, Double>> byCurve = new LinkedHashMap<>();
        typicalTimes(points)
                .forEach((protocol, times) -> times.forEach((shape, nanos) -> byCurve.computeIfAbsent(
                                new Key(protocol, shape.series()), unused -> new TreeMap<>())
                        .put(shape, nanos)));
        byCurve.forEach((key, times) -> {
            CostCurve curve = curve(times);
            curves.put(key, curve);
            lines.add(new ProtocolCost(
                    key.protocol(),
                    times.firstKey(),
                    times.lastKey(),
                    curve.fixedNanos(),
                    curve.nanosPerUnit(),
                    curve.error()));
        });
    }

    /** Of shapes in one series. */
    static CostCurve curve(SortedMap<Shape, Double> times) {
        Map<Long, Double> bySize = new TreeMap<>();
        times.forEach((shape, nanos) -> bySize.put(shape.blockBytes(), nanos));
        return new CostCurve(bySize, size -> times.firstKey().series().at(size).work());
    }

    /** One time for each protocol and shape. */
    private static SortedMap<String, SortedMap<Shape, Double>> typicalTimes(Collection<Measurement> points) {
        Map<String, Map<Shape, List<Double>>> samples = new LinkedHashMap<>();
        for (Measurement point : points) {
            samples.computeIfAbsent(point.protocol(), unused -> new LinkedHashMap<>())
                    .computeIfAbsent(point.shape(), unused -> new ArrayList<>())
                    .add(point.nanos());
        }
        SortedMap<String, SortedMap<Shape, Double>> typical = new TreeMap<>();
        samples.forEach((protocol, byShape) -> byShape.forEach((shape, times) ->
                typical.computeIfAbsent(protocol, unused -> new TreeMap<>()).put(shape, typical(times))));
        return typical;
    }

    /** The measured time of each shape by the protocol that the table gives it. */
    static SortedMap<Shape, Double> timesUnder(Collection<Measurement> points, ProtocolRanges table) {
        SortedMap<Shape, Double> times = new TreeMap<>();
        typicalTimes(points)
                .forEach((protocol, byShape) -> byShape.forEach((shape, nanos) -> {
                    if (table.at(shape).equals(protocol)) {
                        times.put(shape, nanos);
                    }
                }));
        return times;
    }

    /**
     * The geometric mean of the middle half. It ignores a lone outlier, and unlike a median it does not jump when a
     * machine flips between a fast and a slow state.
     */
    private static double typical(List<Double> times) {
        int cut = (times.size() + 1) / 4;
        return Math.exp(times.stream()
                .sorted()
                .skip(cut)
                .limit(times.size() - 2L * cut)
                .mapToDouble(Math::log)
                .average()
                .orElseThrow());
    }

    /** The time of a shape under a table, or infinity if its protocol was not measured near there. */
    double nanos(ProtocolRanges table, Shape shape) {
        CostCurve curve = curves.get(new Key(table.at(shape), shape.series()));
        return curve == null ? Double.POSITIVE_INFINITY : curve.nanos(shape.blockBytes());
    }

    List<ProtocolCost> lines() {
        return lines.stream()
                .sorted(Comparator.comparing(ProtocolCost::smallest).thenComparing(ProtocolCost::protocol))
                .toList();
    }
}
