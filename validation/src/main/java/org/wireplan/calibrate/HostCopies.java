package org.wireplan.calibrate;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Blocks;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;

/** Measures this machine's copies between off-heap buffers: whole by size, and gathered by block and stride. */
public final class HostCopies {
    private static final int LARGEST_BYTES = 32 << 20;
    private static final int WARM_UP_ROUNDS = 300;
    private static final int TIMINGS = 7;

    /** Each timing covers at least this many bytes, which makes it long against the clock's own cost. */
    private static final int BYTES_PER_TIMING = 256 << 10;

    private static final List<Integer> GATHERED_SIZES = List.of(16 << 10, 64 << 10, 256 << 10);
    private static final List<Blocks> LAYOUTS = List.of(
            new Blocks(8, 16),
            new Blocks(32, 64),
            new Blocks(8, 128),
            new Blocks(32, 256),
            new Blocks(128, 256),
            new Blocks(512, 1024),
            new Blocks(2048, 4096));

    private final LongSupplier clock;
    private final ByteBuffer from;
    private final ByteBuffer to;

    HostCopies(LongSupplier clock, int largestBytes) {
        this.clock = clock;
        from = ByteBuffer.allocateDirect(largestBytes);
        to = ByteBuffer.allocateDirect(largestBytes);
    }

    /** Takes about a second and 64 MiB. Other work on the machine makes the copies look slower. */
    public static Measurements measure() {
        return new HostCopies(System::nanoTime, LARGEST_BYTES).curves();
    }

    Measurements curves() {
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            gather(GATHERED_SIZES.get(0), 8 << (round % 8), 16 << (round % 8));
        }
        Experiment copy = Experiment.of(Experiment.Activity.COPY);
        List<Curve> curves = new ArrayList<>();
        List<Point> whole = new ArrayList<>();
        for (int size = 64; size <= from.capacity(); size *= 2) {
            whole.add(time(size, size, size));
        }
        curves.add(Curve.of("host copy", copy, whole));
        for (Blocks layout : LAYOUTS) {
            List<Point> points = GATHERED_SIZES.stream()
                    .filter(size -> size / layout.blockBytes() * layout.strideBytes() <= from.capacity())
                    .map(size -> time(size, (int) layout.blockBytes(), (int) layout.strideBytes()))
                    .toList();
            curves.add(Curve.of("host copy", copy.withBlocks(layout), points));
        }
        return Measurements.of(curves);
    }

    private Point time(int sizeBytes, int blockBytes, int strideBytes) {
        int repeats = Math.max(1, BYTES_PER_TIMING / sizeBytes);
        double[] nanos = new double[TIMINGS];
        gather(sizeBytes, blockBytes, strideBytes);
        for (int timing = 0; timing < TIMINGS; timing++) {
            long start = clock.getAsLong();
            for (int repeat = 0; repeat < repeats; repeat++) {
                gather(sizeBytes, blockBytes, strideBytes);
            }
            nanos[timing] = (double) Math.max(1, clock.getAsLong() - start) / repeats;
        }
        return new Point(sizeBytes, new Median().evaluate(nanos));
    }

    private void gather(int sizeBytes, int blockBytes, int strideBytes) {
        for (int at = 0, source = 0; at < sizeBytes; at += blockBytes, source += strideBytes) {
            to.put(at, from, source, blockBytes);
        }
    }
}
