package org.wireplan.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wireplan.executor.Fixtures.TEXTBOOK;

import com.sun.management.ThreadMXBean;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.BarrierAlgorithms;
import org.wireplan.operation.Operation;
import org.wireplan.schedule.Schedule;

/** All that a run allocates, garbage included, is a bound on what it needs. */
class MemoryBoundTest {
    private static final long SHORT_STREAM = Long.getLong("wireplan.stream", 100_000);

    @Test
    void aBarrierOf16384RanksAllocatesFarLessThanAGibibyte() {
        for (Algorithm pattern : List.of(BarrierAlgorithms.CENTRAL, BarrierAlgorithms.DISSEMINATION)) {
            long before = allocatedBytes();
            Execution execution = Executor.run(Fixtures.barrier(16_384), Fixtures.rounds(pattern), TEXTBOOK);
            assertThat(allocatedBytes() - before).isLessThan(256 << 20);
            assertThat(execution.verified()).isTrue();
            assertThat(execution.counts().messages())
                    .isEqualTo(16_384L * (pattern.equals(BarrierAlgorithms.CENTRAL) ? 2 : 14));
        }
    }

    /** At this rate, a stream of ten million needs under 64 KiB more than one of a million. */
    @Test
    void aStreamOfTenTimesTheOperationsAllocatesUnderAByteForEach150More() {
        bytesForStream(1000); // The first loads classes, which would hide what the longer one adds.
        long shorter = bytesForStream(SHORT_STREAM);
        assertThat(bytesForStream(10 * SHORT_STREAM) - shorter).isLessThan(9 * SHORT_STREAM / 150);
    }

    private static long bytesForStream(long operations) {
        Operation op = Fixtures.put(8);
        Schedule schedule = Fixtures.schedule(Fixtures.WRITE);
        long before = allocatedBytes();
        Execution execution = Executor.repeat(op, schedule, TEXTBOOK, operations, RunOptions.DEFAULT);
        long bytes = allocatedBytes() - before;
        assertThat(execution.verified()).isTrue();
        assertThat(execution.counts().bytesMoved()).isEqualTo(8 * operations);
        return bytes;
    }

    private static long allocatedBytes() {
        long direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        return direct + ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }
}
