package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import org.junit.jupiter.api.Test;
import org.wireplan.input.TextFile;
import org.wireplan.policy.Library;
import org.wireplan.workload.Workload;
import org.wireplan.workload.Workloads;

class TuneRequestTest {
    private static final Workload PUTS = Workloads.read(new TextFile("puts.yaml", """
            format: 1
            name: puts
            ranks: 2
            phases:
              - name: all
                operations:
                  - {op: put, size: 128 MiB}
                  - {op: put, size: 8 KiB, count: 3, target_layout: "1024:2048"}
                  - {op: put, size: 1 MiB, origin_layout: "262144:524288"}
                  - {op: put, size: 64, origin_memory: gpu}
            """));

    @Test
    void forUcxAHugeMessageCountsAsSeveralOfTheLargestAndGpuMemoryNotAtAll() {
        assertThat(TuneRequest.of(Fixtures.PUT).withWorkload(PUTS).sizes())
                .containsExactly(entry(8192L, 3.0), entry(1L << 20, 1.0), entry(64L << 20, 2.0));
    }

    @Test
    void forMpichOnlyStridedMessagesCountAndByTheirBytes() {
        assertThat(TuneRequest.of(Scenario.of(Library.MPICH)).withWorkload(PUTS).sizes())
                .containsExactly(entry(1024L, 3.0 * 8192), entry(65536L, 1048576.0));
    }
}
