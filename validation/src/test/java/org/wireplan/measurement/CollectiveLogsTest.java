package org.wireplan.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectiveLogsTest {
    private static final String OSU = """
            # OSU MPI Allreduce Latency Test v7.4
            # Datatype: MPI_FLOAT.
            # Size       Avg Latency(us)   Min Latency(us)   Max Latency(us)  Iterations
            4                       0.57              0.49              0.64          50
            1024                    2.70              2.49              2.90          50
            """;
    private static final String IMB = """
            #    Intel(R) MPI Benchmarks 2021.11, MPI-1 part
            # Calling sequence was:
            # IMB-MPI1 bcast
            # MPI_Datatype for reductions    :   MPI_FLOAT
            # Benchmarking Bcast
            # #processes = 3
                   #bytes #repetitions  t_min[usec]  t_max[usec]  t_avg[usec]
                       16           20         1.00         3.00         2.00
            """;

    private static List<String> times(String log) {
        return Samples.read(log).collectives().stream()
                .map(time -> time.op().kind() + " " + time.op().sizeBytes() + " "
                        + time.op().conditions().ranks() + "/"
                        + time.op().conditions().ranksPerNode() + " "
                        + time.op().elements().datatype() + " " + Math.round(time.nanos()))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mpirun -np 16 --map-by ppr:4:node",
                "srun -N 4 -n 16",
                "srun --nodes=4 --ntasks-per-node=4",
                "mpiexec -n 16 -ppn 4",
                "mpirun -np 16 -N 4"
            })
    void theCommandPlacesOsusRanksAndTheSlowestOneCounts(String command) {
        assertThat(times(command + " osu_allreduce -f\n" + OSU))
                .containsExactly("allreduce 4 16/4 float 640", "allreduce 1024 16/4 float 2900");
    }

    @ParameterizedTest
    @CsvSource({
        "Broadcast,bcast",
        "Reduce,reduce",
        "Reduce_scatter,reduce-scatter",
        "Allgather,allgather",
        "All-to-All Personalized Exchange,alltoall",
        "Gather,gather",
        "Scatter,scatter"
    })
    void eachOfOsusTitlesIsKnown(String title, String kind) {
        assertThat(times("mpirun -np 4 x\n" + OSU.replace("Allreduce", title)))
                .hasSize(2)
                .allMatch(row -> row.startsWith(kind + " "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Allgatherv",
                "Non-blocking Allreduce",
                "Allreduce Persistent",
                "Reduce_scatter_block",
                "Neighborhood Alltoall",
                "All-to-Allw Personalized Exchange",
                "Barrier"
            })
    void otherFormsAreLeftOut(String title) {
        assertThatThrownBy(Samples.read("mpirun -np 4 x\n" + OSU.replace("Allreduce", title))::requireTimes)
                .hasMessageContaining("not one of the collectives");
    }

    @Test
    void withNoCountOfRanksNothingIsGuessed() {
        assertThatThrownBy(Samples.read(OSU)::requireTimes).hasMessageContaining("does not say how many ranks");
    }

    @Test
    void imbStatesItsRanks() {
        assertThat(times(IMB)).containsExactly("bcast 16 3/1 uint8 3000");
    }

    @ParameterizedTest
    @CsvSource({
        "Benchmarks 2021.11,48",
        "Benchmarks 2019 Update 1,48",
        "Benchmarks 2018 Update 1,16",
        "Benchmark Suite V3.2.4,16"
    })
    void sinceItsRelease2019ImbsReduceScatterPrintsOneBlock(String release, int vectorBytes) {
        assertThat(times(IMB.replace("Bcast", "Reduce_scatter").replace("Benchmarks 2021.11", release)))
                .containsExactly("reduce-scatter " + vectorBytes + " 3/1 float 3000");
    }

    @Test
    void aTableNamesEachRowsCallAndKeepsItsGoodRows() {
        String table = """
                Collective;Ranks;PPN;Size (KiB);Algorithm;Time (ms)
                MPI_Bcast;8;2;4;Default;0,5
                alltoall;8;1;1;pairwise;0,25
                scan;8;1;1;;0,25
                """;

        assertThat(times(table)).containsExactly("bcast 4096 8/2 uint8 500000", "alltoall 1024 8/1 uint8 250000");
        assertThat(Samples.read(table).collectives())
                .extracting(CollectiveTime::algorithm)
                .containsExactly("", "pairwise");
        assertThat(Samples.read(table).skipped()).singleElement().asString().contains(":4", "scan");
    }
}
