package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark's times by size.
 *
 * @param line where its table starts in the file
 * @param benchmark its usual name, such as {@code osu_latency}
 * @param points in order of size; repeats of a size become their median
 * @param notes what had to be assumed in reading it
 */
public record Curve(
        String file,
        int line,
        Tool tool,
        String benchmark,
        Experiment experiment,
        List<Point> points,
        Stated stated,
        List<String> notes) {

    /** What the log says of the device; null where it says nothing. */
    public record Stated(@Nullable Long mtuBytes, @Nullable Long inlineBytes) {
        public static final Stated NOTHING = new Stated(null, null);
    }

    public Curve {
        if (points.isEmpty()) {
            throw new IllegalArgumentException("a curve needs at least one point");
        }
        points = onePerSize(points);
        notes = List.copyOf(notes);
    }

    /** A curve that a program made, with no file behind it. */
    public static Curve of(String benchmark, Experiment experiment, List<Point> points) {
        return new Curve(benchmark, 1, Tool.WIREPLAN, benchmark, experiment, points, Stated.NOTHING, List.of());
    }

    /** The same benchmark with other points, at least one. */
    public Curve withPoints(List<Point> others) {
        return new Curve(file, line, tool, benchmark, experiment, others, stated, notes);
    }

    /** Nanoseconds by size, without the empty message, which takes a path of its own. */
    public NavigableMap<Long, Double> times() {
        NavigableMap<Long, Double> times = new TreeMap<>();
        points.stream()
                .filter(point -> point.sizeBytes() > 0)
                .forEach(point -> times.put(point.sizeBytes(), point.nanos()));
        return times;
    }

    /** The settings under which it was measured. */
    public Environment environment() {
        return experiment.environment();
    }

    /** The same times under other settings. */
    public Curve in(Environment other) {
        return new Curve(file, line, tool, benchmark, experiment.in(other), points, stated, notes);
    }

    /** The benchmark's name, whether it ran on GPU memory, and the variables that set it apart. */
    public String title() {
        String memory = experiment.originMemory() == experiment.targetMemory()
                ? " (gpu)"
                : " (" + experiment.originMemory() + " to " + experiment.targetMemory() + ")";
        return benchmark
                + (experiment.onGpu() ? memory : "")
                + (environment().label().isEmpty()
                        ? ""
                        : " with " + environment().label());
    }

    private static List<Point> onePerSize(List<Point> points) {
        if (IntStream.range(1, points.size())
                .allMatch(i -> points.get(i - 1).sizeBytes() < points.get(i).sizeBytes())) {
            return List.copyOf(points);
        }
        Map<Long, List<Point>> bySize = new TreeMap<>();
        for (Point point : points) {
            bySize.computeIfAbsent(point.sizeBytes(), size -> new ArrayList<>()).add(point);
        }
        return bySize.values().stream().map(Curve::median).toList();
    }

    private static Point median(List<Point> repeats) {
        double[] times = repeats.stream().mapToDouble(Point::nanos).toArray();
        return new Point(repeats.get(0).sizeBytes(), new Median().evaluate(times));
    }
}
