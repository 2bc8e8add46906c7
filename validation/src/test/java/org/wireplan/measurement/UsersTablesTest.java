package org.wireplan.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.wireplan.measurement.Samples.read;
import static org.wireplan.measurement.Samples.summary;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.TextFile;

/** Tables whose figures could silently be taken for others. In the texts a slash ends a line. */
class UsersTablesTest {
    private static Measurements table(String lines) {
        return read(lines.replace(" / ", "\n") + "\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "size;time_ns / 8;950 / 1024;2,500",
                "size,time_ns / 8,950 / 1024,\"2,500\"",
                "size,time_us,transport / 8,0.95,tcp / 1024,2.5,TCP",
                "| size | time_us | / |---|---| / | 8 | **0.95** | / | `1024` | _2.5_ |",
                "**Size** | **Latency (us)** / :--|--: / 8 | 0.95 / | 1024 | 2.5 |",
                "+------+---------+ / | size | time_us | / +======+=========+ / | 8 | 0.95 | / | 1024 | 2.5 | / +------+---------+",
                "size,iterations,time_s,latency_us / 8,1000,0.00095,0.95 / 1024,1000,0.0025,2.5",
                "size,total time (ms),avg (us),max (us) / 8,9,0.95,7 / 1024,20,2.5,9",
                "size,min_us,p99_us,p50_us / 8,0.5,9,0.95 / 1024,2,9,2.5",
                "comm_size,msg_size,setup_ms,latency_us / 2,8,40,0.95 / 2,1024,40,2.5",
                "Message Size   Avg Latency (us) / 8   0.95 / 1024   2.5",
                "Message Size Avg Latency(us) / 8 0.95 / 1024 2.5",
                "host size time / a 8 B 0.95 us / a 1 KiB 2.5 us",
                "size (kbytes),time (micro seconds) / 0.008,0.95 / 1.024,2.5",
                "sizeBytes,latencyUs / 8,0.95 / 1024,2.5",
                "size,rtt_us / 8,1.9 / 1024,5",
                "size,latency_us,bandwidth_MBps / 8,0.95,8.42 / 1024,2.5,409.6",
                "time,size,ns/op / 10:15:02,8,950 / 10:15:03,1024,2500",
                "10:15:02 size,time_us / 10:15:02 8,0.95 / 10:15:03 1024,2.5",
                "size,time_us / 8,0.95 / 1024,2.5 / Job 77 ended, after 3 tries"
            })
    void eachOfTheseIsTheSameCurve(String lines) {
        Measurements read = table(lines);
        assertThat(read.skipped()).isEmpty();
        assertThat(summary(read)).singleElement().asString().endsWith("send latency 8:950 1024:2500");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "size,time (?s) / 8,1.5                        ! no unit that is understood",
                "size,latency (cycles),time_s / 8,3000,2       ! latency (cycles)",
                "size,time (10^-6 s) / 8,1.5                   ! no unit that is understood",
                "size,time (ns/B) / 8,1.5                      ! no unit that is understood",
                "size,bw_mbps / 8,1.5                          ! B for bytes and b for bits",
                "size (doubles),time_us / 8,1.5                ! size (doubles)",
                "log2 size,time_us / 3,1.5                     ! log2 size",
                "size,time_us,time_ns / 8,1.5,9                ! \"time_us\" and \"time_ns\" could each be the time. Choose with --column time=NAME",
                "send size,recv size,time_us / 8,16,1.5        ! \"send size\" and \"recv size\"",
                "size,total_time_s / 8,1.5                     ! total_time_s",
                "size,min_us,max_us / 8,1.5,9                  ! \"min_us\" and \"max_us\"",
                "size,time_s,MB/s / 1000000,0.1,10000          ! whole run",
                "size;time_us / 8;7 / 16;1,234                 ! the comma in \"1,234\"",
                "size,time_us / 8,1 / 16,1 / 8,9 / 16,9        ! differ too much to be repeats",
                "Allreduce on 8 nodes / size,time_us / 8,1.5   ! collective",
                "op,size,time_us / MPI_Bcast,8,1.5             ! collective"
            })
    void whatCouldBeMisreadIsLeftOutByName(String lines, String reason) {
        assertThat(table(lines).skipped()).first().asString().contains(reason);
    }

    static Stream<Arguments> severalCurves() {
        return Stream.of(
                arguments("size,put_us,get_us / 8,1,2", List.of("put put latency 8:1000", "get get latency 8:2000")),
                arguments(
                        "size | before (us) | after (us) / 8 | 1 | 2",
                        List.of("send before send latency 8:1000", "send after send latency 8:2000")),
                arguments(
                        "size,host_us,gpu_us / 8,1,2",
                        List.of("send host send latency 8:1000", "send gpu (gpu) send latency 8:2000")),
                arguments(
                        "size,latency_us,MB/s / 8,1,80",
                        List.of("send send latency 8:1000", "send bandwidth send throughput 8:100")),
                arguments(
                        "#bytes | Mbytes/sec (PingPong) | Mbytes/sec (SendRecv) / ---|---|--- / 8 | 8 | 8",
                        List.of("ping pong send latency 8:1000", "send recv send latency 8:2000")),
                arguments(
                        "size,time_us,ranks / 8,1,2 / 8,9,64",
                        List.of("send ranks=2 send latency 8:1000", "send ranks=64 send latency 8:9000")),
                arguments(
                        "limit,size,time_us / 512,8,1 / default,8,2",
                        List.of("send limit=512 send latency 8:1000", "send default send latency 8:2000")),
                arguments(
                        "buffer,size,time_us / host,8,1 / cuda,8,2",
                        List.of("send host send latency 8:1000", "send cuda (gpu) send latency 8:2000")),
                arguments(
                        "function,size,time_us / MPI_Isend,8,1 / MPI_Fetch_and_op,8,2",
                        List.of("mpi_isend send latency 8:1000", "mpi_fetch_and_op fetch-atomic latency 8:2000")));
    }

    @ParameterizedTest
    @MethodSource("severalCurves")
    void valueColumnsAndLabelsMakeSeveralCurves(String lines, List<String> curves) {
        assertThat(summary(table(lines))).isEqualTo(curves);
    }

    @Test
    void aColumnOfRanksSaysHowManyPairsRan() {
        assertThat(table("size,time_us,ranks / 8,1,2 / 8,9,64").curves())
                .extracting(curve -> curve.experiment().flows())
                .containsExactly(1, 32);
    }

    @Test
    void aTitleNamesTheOperationOnlyWhereItSpeaksOfOne() {
        Experiment titled = table(
                        "OSU Accumulate Latency with type Float32, window synchronization: lock /  / size (bytes),time (seconds) / 8,1e-6")
                .curves()
                .get(0)
                .experiment();
        assertThat(titled.op() + " " + titled.datatype() + " " + titled.synchronised())
                .isEqualTo("accumulate float true");
        assertThat(summary(table("# OSU MPI_Put-CUDA Latency Test / # Size,Latency (us) / 8,1")))
                .containsExactly("put (gpu) put latency 8:1000");
        assertThat(summary(table("Get these from gpu-node-3 / size,time_us / 8,1")))
                .containsExactly("send send latency 8:1000");
    }

    @Test
    void theUserMayChooseTheColumns() {
        ColumnChoice choice = ColumnChoice.parse(List.of("size=N", "time=3"), List.of("size", "time"), "");
        Measurements read = Measurements.read(
                List.of(new TextFile("log", "n,time_us,total_us\n8,1,2\n")), new Measurements.Options("", choice));
        assertThat(summary(read)).containsExactly("send send latency 8:2000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.50\n16,2.50\n4096,1",
                "1.5\n16,62.5\n4096,1\nslurmstepd: error: CANCELLED\n",
                "1.5e-6\n16,2.5e-6\n4096,3.1"
            })
    void aLastFigureThatBreaksOffIsListed(String rest) {
        Measurements read = read("size,time_us\n8," + rest.replace("e-6", "e-4"));
        assertThat(read.curves().get(0).points()).hasSize(2);
        assertThat(read.skipped()).singleElement().asString().contains("log:4", "cut short");
    }

    @Test
    void aWholeLastFigureNeedsNoLineEnd() {
        assertThat(summary(read("size,time_us\n8,1.5\n16,2.25\n4096,90")))
                .containsExactly("send send latency 8:1500 16:2250 4096:90000");
    }

    @Test
    void aRowCalledSumIsATotalOnlyIfItIsOne() {
        assertThat(table("reduction,size,time_us / max,8,1 / max,16,1 / sum,8,2 / sum,16,2")
                        .curves())
                .hasSize(2);
    }
}
