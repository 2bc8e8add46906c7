package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Point;
import org.wireplan.profile.Memory;
import org.wireplan.units.Times;

/** One benchmark on GPU memory against the same on host memory, at the sizes that both measured. */
public record GpuRatio(Curve host, Curve gpu, List<Row> rows) {
    /** Less than this is within what two runs differ by. */
    private static final double ALIKE = 1.15;

    public GpuRatio {
        rows = List.copyOf(rows);
    }

    /** The two times at one size. */
    public record Row(long sizeBytes, double hostNanos, double gpuNanos) {
        /** Above 1 where GPU memory is the slower. */
        public double ratio() {
            return gpuNanos / hostNanos;
        }
    }

    /** What the ratios at the two ends suggest. */
    public String reading() {
        Row small = rows.get(0);
        Row large = rows.get(rows.size() - 1);
        double fixedNanos = small.gpuNanos() - small.hostNanos();
        List<String> sentences = new ArrayList<>();
        if (small.ratio() > ALIKE) {
            sentences.add("GPU memory adds " + Times.format(fixedNanos) + " to the smallest message.");
        }
        if (large.gpuNanos() - Math.max(0, fixedNanos) > ALIKE * large.hostNanos()) {
            sentences.add("It has less bandwidth: the data is staged through the host, crosses a slow PCIe path"
                    + " between GPU and NIC, or uses fewer rails. Check that GPUDirect RDMA is on and that the rank"
                    + " uses the NIC nearest its GPU.");
        }
        return sentences.isEmpty()
                ? "GPU memory is no slower than host memory at either end of the sweep."
                : String.join(" ", sentences);
    }

    static List<GpuRatio> among(List<Curve> curves) {
        return curves.stream()
                .filter(curve -> curve.experiment().onGpu())
                .flatMap(gpu -> curves.stream()
                        .filter(host -> host.experiment()
                                .equals(gpu.experiment()
                                        .withMemory(Memory.HOST, Memory.HOST)
                                        .in(host.environment())))
                        .sorted(Comparator.comparing(
                                        (Curve host) -> !host.benchmark().equals(gpu.benchmark()))
                                .thenComparing(host -> !host.file().equals(gpu.file())))
                        .map(host -> of(host, gpu))
                        .filter(ratio -> !ratio.rows().isEmpty())
                        .limit(1))
                .toList();
    }

    private static GpuRatio of(Curve host, Curve gpu) {
        Map<Long, Double> onHost = host.points().stream().collect(Collectors.toMap(Point::sizeBytes, Point::nanos));
        List<Row> rows = gpu.points().stream()
                .filter(point -> point.sizeBytes() > 0 && onHost.containsKey(point.sizeBytes()))
                .map(point -> new Row(point.sizeBytes(), onHost.getOrDefault(point.sizeBytes(), 0.0), point.nanos()))
                .toList();
        return new GpuRatio(host, gpu, rows);
    }
}
