package org.wireplan.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wireplan.measurement.Samples.read;
import static org.wireplan.measurement.Samples.summary;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.TextFile;

/** What a benchmark was told changes what its figures mean. In the texts a slash between blanks ends a line. */
class BenchmarkOptionsTest {
    private static final Map<String, String> TABLES = Map.of(
            "osu", "# Size       Avg Latency(us)\n8   2.00\n",
            "osu-rate", "# Size   MB/s   Messages/s\n8   640.00   80000000.00\n",
            "imb", "#bytes #repetitions  t[usec]  Mbytes/sec\n8  1000  2.00  4.00\n",
            "imb-all", "#bytes #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]\n8  1000  1.00  3.00  2.00\n",
            "verbs", "#bytes #iterations  t_min[usec]  t_max[usec]  t_typical[usec]\n8  1000  1.00  3.00  2.00\n",
            "ucx", """
iterations,50.0_percentile_lat,avg_lat,overall_lat,avg_bw,overall_bw,avg_mr,overall_mr
100000,2.000,2.000,2.000,3.81,3.81,500000,500000
""",
            "fab", "bytes  iters  total  time  MB/sec  usec/xfer  Mxfers/sec\n8  1k  7.8k  0.01s  4.00  2.00  0.50\n",
            "netpipe", "0:  8 bytes  100 times -->  30.52 Mbps in  2.00 usec\n",
            "nccl",
                    "#  size  count  type  redop  root  time  algbw  busbw #wrong\n#  (B)  (elements)  (us)\n8  2  float  sum  -1  2.00  0.01  0.01  0\n");

    private static Measurements log(String table, String above) {
        return read(above.replace(" / ", "\n") + "\n" + TABLES.get(table));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            quoteCharacter = '`',
            value = {
                "imb     ! IMB-P2P part / # Benchmarking PingPong / # #processes = 64                 ! 32 ! host ! host",
                "imb     ! IMB-P2P part / # Benchmarking PingPing / # #processes = 8                  ! 8  ! host ! host",
                "imb     ! MT part / # Benchmarking PingPongMT / # #processes = 2 (threads: 4)        ! 4  ! host ! host",
                "imb-all ! x / # Benchmarking Accumulate / # #processes = 32 / # MODE: AGGREGATE      ! 31 ! host ! host",
                "imb-all ! x / # Benchmarking Accumulate / # #processes = 2 / # MODE: AGGREGATE       ! 1  ! host ! host",
                "imb     ! Intel(R) MPI Benchmarks 2021.7, MPI-1 part (GPU) / # Benchmarking PingPong ! 1  ! gpu  ! gpu",
                "imb     ! $ mpirun IMB-RMA-GPU / # Benchmarking Unidir_put                           ! 1  ! gpu  ! gpu",
                "imb     ! $ mpirun IMB-MPI1-GPU -mem_alloc_type cpu / # Benchmarking PingPong        ! 1  ! host ! host",
                "osu     ! $ mpirun -np 64 osu_multi_lat / # OSU MPI Multi Latency Test v7.4          ! 32 ! host ! host",
                "osu     ! $ srun -N 2 --ntasks-per-node=4 osu_multi_lat                              ! 4  ! host ! host",
                "osu     ! x / # Number of Sender threads: 8 / # OSU MPI Multi-threaded Latency Test  ! 8  ! host ! host",
                "osu     ! x / # Number of forked processes in receiver: 4 / # OSU MPI Multi-process Latency Test ! 4 ! host ! host",
                "osu     ! $ mpirun osu_latency -d cuda MD H                                          ! 1  ! gpu  ! host",
                "verbs   ! $ ib_write_lat --use_cuda_bus_id=0000:3b:00.0 / RDMA_Write Latency Test    ! 1  ! gpu  ! gpu",
                "verbs   ! RDMA_Read Latency Test / Use ROCm memory : ON                              ! 1  ! gpu  ! gpu",
                "verbs   ! RDMA_Read Latency Test / Use ROCm memory : OFF                             ! 1  ! host ! host",
                "verbs   ! $ ib_write_lat --use_cuda=0 --cuda_mem_type=2                              ! 1  ! host ! host",
                "ucx     ! | Test: tag match latency | / | Send memory:  host | / | Recv memory:  cuda | ! 1 ! host ! gpu",
                "ucx     ! | Test: tag match latency | / | Send memory:  rocm | / | Recv memory:  host | ! 1 ! gpu ! host",
                "nccl    ! x / # Collective test starting: sendrecv_perf                              ! 2  ! gpu  ! gpu"
            })
    void pairsThreadsAndMemoryAreHonoured(String table, String above, int flows, String origin, String target) {
        Experiment read = log(table, above).requireCurves().curves().get(0).experiment();
        assertThat(read.flows() + " " + read.originMemory() + " " + read.targetMemory())
                .isEqualTo(flows + " " + origin + " " + target);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            quoteCharacter = '`',
            value = {
                "verbs    ! $ ib_send_lat -C node1 / Send Latency Test              ! -C",
                "verbs    ! $ ib_read_lat -aFC node1                                ! cycles",
                "verbs    ! $ ib_read_lat --report-cycles                           ! cycles",
                "verbs    ! Send Latency Test / Test with events. Using mlx5_0_comp0 ! -e",
                "verbs    ! Send Latency Multicast Test                             ! multicast",
                "ucx      ! $ ucx_perftest n1 -t tag_lat -D iov -s 2,2,2,2 -i 256   ! -D iov",
                "ucx      ! $ ucx_perftest n1 -t tag_lat -D contig,iov              ! -D iov",
                "ucx      ! $ ucx_perftest n1 -t tag_bw -T 4                        ! threads",
                "ucx      ! $ ucx_perftest -t tag_lat -l                            ! itself",
                "osu-rate ! $ mpirun -np 2 osu_mbw_mr -W 1                          ! window",
                "osu      ! $ mpirun -np 2 osu_latency -D vect:4:2                  ! derived datatype",
                "imb      ! $ IMB-MPI1 -contig_type resize / # Benchmarking PingPong ! -contig_type",
                "fab      ! $ fi_rdm_bw_mt -n 4                                     ! threads",
                "netpipe  ! $ mpirun NPmpi2                                         ! does not time a send",
                "nccl     ! $ ./all_reduce_perf -b 8                                ! collective",
                "nccl     ! Using devices                                           ! --benchmark sendrecv_perf"
            })
    void aRunThatMeasuredSomethingElseIsLeftOutByName(String table, String above, String reason) {
        Measurements read = log(table, above);
        assertThat(read.curves()).isEmpty();
        assertThat(read.skipped()).singleElement().asString().contains(reason);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            quoteCharacter = '`',
            value = {
                "osu   ! x / # OSU MPI Multi Latency Test v7.4          ! does not say how many ran",
                "osu   ! x / # OSU MPI Multi-threaded Latency Test v5.6 ! how many threads",
                "verbs ! Send Latency Test / Number of qps : 4          ! queue pairs"
            })
    void whatTheLogLeavesOpenIsNoted(String table, String above, String note) {
        assertThat(log(table, above).curves().get(0).notes())
                .singleElement()
                .asString()
                .contains(note);
    }

    @Test
    void whatARunPrintsOnceHoldsForEachOfItsDatatypes() {
        String rates = "# Datatype: MPI_CHAR.\n" + TABLES.get("osu-rate");
        String title = "# OSU MPI Multiple Bandwidth / Message Rate Test v7.4\n# [ pairs: %d ] [ window size: 64 ]\n";
        assertThat(read(title.formatted(16) + rates.repeat(3) + title.formatted(1) + rates.repeat(2))
                        .curves())
                .extracting(curve -> curve.experiment().flows())
                .containsExactly(16, 16, 16, 1, 1);
        String accumulate = "# OSU MPI_Accumulate latency Test v7.4\n# Synchronization: MPI_Win_flush\n";
        assertThat(read(accumulate + "# Datatype: MPI_CHAR.\n" + TABLES.get("osu") + "# Datatype: MPI_FLOAT.\n"
                                + TABLES.get("osu"))
                        .curves())
                .extracting(curve ->
                        curve.experiment().datatype() + " " + curve.experiment().synchronised())
                .containsExactly("int8 false", "float false");
    }

    @Test
    void aPercentileOtherThanTheMedianGivesWayToTheAverage() {
        String csv = TABLES.get("ucx").replace("50.0", "99.9").replaceFirst("2\\.000", "25.000");
        String table =
                "| Stage | # iterations | 90.0%ile | average | overall |\nFinal: 1,000,000 9.000 2.000 2.000 3.81 3.81 500,000 500,000\n";
        for (String log : List.of(csv, table)) {
            assertThat(summary(read("$ ucx_perftest n1 -t tag_lat\n" + log)))
                    .containsExactly("tag_lat send latency 8:2000");
        }
    }

    @Test
    void eachRowOfTheAtomicsFabtestNamesItsOperation() {
        Measurements read = read("""
                $ fi_rdm_atomic -p efa -D cuda node2
                name                         bytes iters total time  MB/sec usec/xfer Mxfers/sec
                FI_INT32_FI_SUM_base_lat     4     1k    3.9k  0.01s 1.00   4.00      0.25
                FI_INT64_FI_SUM_base_lat     8     1k    7.8k  0.01s 2.00   4.00      0.25
                FI_INT64_FI_SUM_fetch_lat    8     1k    7.8k  0.01s 1.60   5.00      0.20
                FI_INT8_FI_MSWAP_compare_lat 1     1k    1000  0.01s 0.17   6.00      0.17
                FI_INT64_FI_SUM_lat          8     1k    7.8k  0.01s 1.60   5.00      0.20
                """);
        assertThat(summary(read))
                .containsExactly(
                        "fi_rdm_atomic atomic sum (gpu) atomic latency 4:4000 8:4000",
                        "fi_rdm_atomic fetch-atomic sum (gpu) fetch-atomic latency 8:5000",
                        "fi_rdm_atomic cswap mswap (gpu) cswap latency 1:6000");
        assertThat(read.skipped()).singleElement().asString().contains("log:7", "fetched");
    }

    @ParameterizedTest
    @CsvSource({
        "nccl, sendrecv_perf, sendrecv_perf (gpu) send",
        "verbs, ib_read_lat, ib_read_lat get",
        "osu, osu_put_latency, osu_put_latency put"
    })
    void theUserMaySayWhatRan(String table, String benchmark, String curve) {
        Measurements read = Measurements.read(
                List.of(new TextFile("log", TABLES.get(table))),
                new Measurements.Options(benchmark, ColumnChoice.NONE));
        assertThat(summary(read)).containsExactly(curve + " latency 8:2000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1\nslurmstepd: error: *** JOB 77 CANCELLED ***\n", "12\n\nKilled\n", "1"})
    void aRowThatAKilledJobCutShortIsListed(String end) {
        Measurements read = read("# OSU MPI Latency Test v7.4\n" + TABLES.get("osu") + "1048576   " + end);
        assertThat(summary(read)).containsExactly("osu_latency send latency 8:2000");
        assertThat(read.skipped()).first().asString().contains("log:4", "cut short");
    }
}
