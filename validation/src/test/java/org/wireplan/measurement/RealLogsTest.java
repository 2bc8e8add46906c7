package org.wireplan.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealLogsTest {
    /** The last row of one curve of each file, worked out by hand from the file's own figures. */
    @ParameterizedTest
    @CsvSource({
        "fi_pingpong__slingshot11__hpe-docs, 1, fi_pingpong, latency, 6, 1048576, 49.38",
        "fi_rma_bw_write_DD__efa__gpu, 1, fi_rma_bw (gpu), throughput, 46, 8388608, 798.57",
        "ib_atomic_bw_lat__qdr__cx3, 2, ib_atomic_lat, latency, 1, 8, 2.34",
        "ib_read_bw__qdr__cx3, 1, ib_read_bw, throughput, 23, 8388608, 2182",
        "ib_write_lat__qdr__cx3, 1, ib_write_lat, delivery, 23, 8388608, 2302.01",
        "ib_send_lat_bw__hdr__azure-hbv3, 2, ib_send_bw, throughput, 14, 16384, 0.6635",
        "ib_write_bw_gbits_host_gpu__roce400__gke, 2, ib_write_bw (gpu), throughput, 23, 8388608, 478",
        "imb_pingpong__shm__impi5-old, 1, PingPong, latency, 24, 4194304, 340.8",
        "netpipe_npout__tcp__ompi-fork, 1, ping-pong, latency, 124, 8388611, 13895.31",
        "netpipe_stdout__ib__grid5000, 1, ping-pong, latency, 13, 27, 1.72",
        "osu_bibw_latency_DD__slingshot11__olivia-craympich, 2, osu_latency (gpu), latency, 23, 4194304, 181.7",
        "osu_bw_HH_DD__slingshot11__alps, 2, osu_bw (gpu), throughput, 23, 4194304, 174.84",
        "osu_get_latency__qdr__ulhpc-v4, 1, osu_get_latency, latency, 24, 4194304, 1096.6",
        "osu_mbw_mr_DD__hdr__abci, 1, osu_mbw_mr (gpu), throughput, 23, 4194304, 273.53",
        "osu_suite_rma_pt2pt__tcp__gke-c3, 8, osu_bw, throughput, 23, 4194304, 706.17",
        "ucx_perftest_tag__hdr__ucx9908, 1, tag_lat, latency, 1, 8, 1.523"
    })
    void aPublicLogEndsWithTheCurveThatItPrints(
            String file, int curves, String title, String goal, int points, long size, double micros) {
        List<Curve> read = SharedData.measured(file).curves();
        assertThat(read).hasSize(curves);
        Curve last = read.get(curves - 1);
        assertThat(last.title()).isEqualTo(title);
        assertThat(last.experiment().goal()).hasToString(goal);
        assertThat(last.points()).hasSize(points);
        assertThat(last.points().get(points - 1).sizeBytes()).isEqualTo(size);
        assertThat(last.points().get(points - 1).nanos()).isCloseTo(micros * 1e3, withinPercentage(0.02));
    }

    @Test
    void everyFileIsReadOrDeclinedForWhatItIs() {
        Stream.of("public/measurements", "public/devices", "own/captures")
                .flatMap(folder -> SharedData.list(folder).stream())
                .forEach(RealLogsTest::isReadOrDeclined);
    }

    private static void isReadOrDeclined(Path file) {
        String name = file.getFileName().toString();
        Measurements read = Measurements.read(file);
        if (name.matches(".*(?<!_f)_proto_.*|.*22.0_info_e.*")) {
            assertThat(read.protocolTables()).as(name).isNotEmpty();
        } else if (name.matches("(osu|imb|ib)_.*|.*(netpipe|pingpong|perftest|rma_bw|info_M).*")) {
            assertThat(read.curves()).as(name).isNotEmpty();
            assertThat(read.skipped().toString()).as(name).doesNotContain("no table");
        } else {
            String reason =
                    name.matches(".*(info_d|fi_info).*") ? "device dump" : name.startsWith("cxi") ? "cxi" : "it ";
            assertThat(read.curves()).as(name).isEmpty();
            assertThat(read.skipped()).as(name).singleElement().asString().contains(reason);
        }
    }

    @Test
    void aBatchOfUcxTestsGivesEachItsOperationAndSize() {
        assertThat(Samples.summary(Measurements.read(SharedData.path("own/captures/ucx-1.22.0_proto_self.txt"))))
                .contains(
                        "tag_bw send throughput 65536:2456",
                        "ucp_get get latency 65536:3687",
                        "ucp_cswap cswap latency 8:70");
    }
}
