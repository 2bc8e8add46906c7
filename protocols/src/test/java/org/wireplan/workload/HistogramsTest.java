package org.wireplan.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.ColumnChoice;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/** In the texts a slash between blanks ends a line. */
class HistogramsTest {
    private static Workload read(String lines, String... chosen) {
        return Workloads.histogram(
                new TextFile("h", lines.replace(" / ", "\n") + "\n"),
                Operation.of(OperationKind.SEND, 0),
                ColumnChoice.parse(List.of(chosen), List.of("size", "count", "op"), "--column "));
    }

    private static String bins(Workload workload) {
        return workload.counts().entrySet().stream()
                .map(bin -> bin.getKey().kind() + " " + bin.getKey().sizeBytes() + "x" + Math.round(bin.getValue()))
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "comm_size,msg_size,count / 64,8,12000 / 64,4000,10",
                "window size,send size,num calls / 64,8,12000 / 64,4000,10",
                "rank number,size,count / 1,8,12000 / 2,4000,10",
                "node count,size,message count / 1,8,12000 / 2,4000,10",
                "size (kbytes),count / 0.008,12000 / 4,10",
                "Kilobytes,Frequency / 0.008,12000 / 4,10",
                "name,size,count / total energy,8,11500 / halo,4000,10 / sum,8,500",
                "8,1.2e4 / 4000,10",
                "8 +12000 / 4000 10",
                "size\tcount / 8\t12.000 / 4000\t10",
                "size\tcount / 8\t12'000 / 4.000\t10",
                "total bytes,bytes,count / 96000,8,12000 / 40000,4000,10",
                "size,count,bytes / 8,12000,96000 / 4000,10,40000",
                "size,cumulative count,count / 8,12000,12000 / 4000,12010,10",
                "size,percent,calls / 8,99.9,12000 / 4000,0.1,10",
                "count,type_size,calls / 1,8,12000 / 1000,4,10",
                "elements,element size,count / 1,8,12000 / 1000,4,10",
                "size count / 8 12000 / 4000 10",
                "```csv / size,count / 8,12000 / 4000,10 / ```",
                "Message Size   Number of Calls / ------------   --- / 8   12000 / 4000 B   10",
                "| size | count | / |---|---| / | 8 | 12000 | / | 4000 | 10 |",
                "Size | **Count** / --|-- / 8 | **12000** / 4000 | 10",
                "[1,0]<stdout>:size,count / [1,0]<stdout>:8,12000 / [1,0]<stdout>:4000,10"
            })
    void eachOfTheseIsTheSameHistogram(String lines) {
        assertThat(bins(read(lines))).isEqualTo("send 8x12000, send 4000x10");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "function,size,count / put,8,5 / get,64,2                      ! put 8x5, get 64x2        ! ''",
                "op,size,count / MPI_Send,8,5 / MPI_Put,64,2                   ! send 8x5, put 64x2       ! ''",
                "what,size,count / pmpi_issend_,8,5 / MPI_Fetch_and_op,4,2     ! send 8x5, fetch-atomic 4x2 ! narrower",
                "call,size,count / Isend,8,5 / Irecv,8,5 / MPI_Allreduce,8,1   ! send 8x5                 ! Line 3 is left out: a receive",
                "function,size,count / halo,8,5 / solve,8,2                    ! send 8x7                 ! Not read: \"function\"",
                "name,size,count / a,8,5 / b,64,2 / Total,72,7                 ! send 8x5, send 64x2      ! Line 4 is left out: a total",
                "size,count / 1-64,5 / 1K..4K,2                                ! send 8x5, send 2048x2    ! range",
                "size,count / \"[4, 16)\",5 / 1-4 KiB,2 / >1M,1                ! send 8x5, send 2048x2, send 1048576x1 ! range",
                "min bytes,max bytes,count / 4,16,5                            ! send 8x5                 ! range",
                "packet length,count / 8,5                                     ! send 8x5                 ! is taken as the size"
            })
    void whatIsAssumedOrLeftOutIsNoted(String lines, String bins, String note) {
        Workload workload = read(lines);
        assertThat(bins(workload)).isEqualTo(bins);
        assertThat(String.join(" ", workload.notes())).contains(note).matches(said -> said.isEmpty() == note.isEmpty());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "size,count,calls / 8,5,6             ! h:1: the columns \"count\" and \"calls\" could each be the count. Choose with --column count=NAME.",
                "size,length,count / 8,16,5           ! \"size\" and \"length\"",
                "comm_size,count / 64,5               ! no column is named as the size",
                "size,cumulative count / 8,5          ! no column is named as the count",
                "size (words),count / 8,5             ! \"size (words)\" has a unit that is not understood",
                "size_flits,count / 8,5               ! \"size_flits\" has a unit",
                "x,y / 5,8                            ! The header has \"x\" and \"y\"",
                "8,l0 / 16,5                          ! h:1:",
                "B,10 / 16,5                          ! h:1:",
                "size,count / 8,1.500                 ! the point in",
                "size count op / 8 5 put / 16 put     ! h:3: the row has fewer cells",
                "size,count / 64-8,5                  ! ends before it starts",
                "op,size,count / MPI_Sned,8,5         ! is not an operation",
                "@ mpiP / @--- MPI Time (seconds) --- ! mpiP"
            })
    void whatCouldBeMisreadIsRefused(String lines, String problem) {
        assertThatThrownBy(() -> read(lines)).isInstanceOf(InputException.class).hasMessageContaining(problem);
    }

    @Test
    void theUserMayChooseTheColumns() {
        assertThat(bins(read("size,count,calls / 8,5,6", "count=calls"))).isEqualTo("send 8x6");
        assertThat(bins(read("x,y / 5,8", "count=X", "size=2"))).isEqualTo("send 8x5");
        assertThatThrownBy(() -> read("size,count / 8,5", "count=cals")).hasMessageContaining("no column \"cals\"");
    }

    @Test
    void ofMpipsReportTheFullTablesGoBeforeTheTopTwenty() {
        String top = """
                @ mpiP
                ---------------------------------------------------------------------------
                @--- Aggregate Sent Message Size (top twenty, descending, bytes) ----------
                ---------------------------------------------------------------------------
                Call                 Site      Count      Total       Avrg  Sent%
                Isend                   1         10    4.1e+04    4.1e+03  83.66
                Allreduce               3         50        400          8   0.34
                ---------------------------------------------------------------------------
                @--- Aggregate RMA Origin Size (top twenty, descending, bytes) ------------
                ---------------------------------------------------------------------------
                Call                 Site      Count      Total       Avrg   I/O%
                Accumulate              4          7        420         60 100.00
                """;
        String all = """
                @--- Callsite Message Sent statistics (all, sent bytes) -------------------
                ---------------------------------------------------------------------------
                Name              Site Rank   Count       Max      Mean       Min       Sum
                Send                 2    0     600         8         8         8      4800
                Send                 2    1     400         8         8         8      3200
                Send                 2    *    1000         8         8         8      8000
                """;
        assertThat(bins(read(top))).isEqualTo("send 4100x10, accumulate 64x7");
        assertThat(read(top).notes())
                .anyMatch(note -> note.contains("Line 7 is left out") && note.contains("collectives"));
        assertThat(bins(read(top + all))).isEqualTo("send 8x1000, accumulate 64x7");
    }
}
