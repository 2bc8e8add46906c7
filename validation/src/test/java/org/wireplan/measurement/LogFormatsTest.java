package org.wireplan.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.wireplan.measurement.Samples.read;
import static org.wireplan.measurement.Samples.summary;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.measurement.ProtocolTable.Range;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Peer;

class LogFormatsTest {
    private static final String EVERYTHING = String.join("job step done\n", Samples.ALL);

    @Test
    void everyFormatIsFoundInOneLog() {
        assertThat(summary(read(EVERYTHING.replace(Samples.NETPIPE_FILE, "").replace(Samples.PROTOCOL_TABLE, ""))))
                .containsExactly(
                        "osu_latency send latency 8:1500 1024:2000 65536:10000",
                        "Unidir_Put aggregate put throughput 8:250 1024:500",
                        "Unidir_Put non-aggregate put latency 8:2000",
                        "ib_write_bw put throughput 8:200 8388608:1000000",
                        "ucp_put_lat put delivery 4096:1800",
                        "fi_pingpong send latency 64:2000 1536:3000",
                        "ping-pong send latency 1:2000 1024:4000",
                        "put put latency 4096:3500 8192:4500",
                        "get get latency 8:2000");
    }

    @Test
    void netpipesFileIsKnownByItsArithmeticAlone() {
        assertThat(summary(read(Samples.NETPIPE_FILE))).containsExactly("ping-pong send latency 1:2000 1024:4000");
        assertThat(read("1 3.8 0.5\n1024 1953.1 0.7\n").curves()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "    ",
                "\t",
                "0: ",
                " 12: ",
                "[0] ",
                "[1,0]<stdout>:",
                "[prterun-n1-77@1,0]<stdout>: ",
                "[rank 1] ",
                "node01: ",
                "x1000c0s0b0n0 0: ",
                "2026-01-05T10:11:12.123Z ",
                "> ",
                "10:15:02 ",
                "Mar 01 10:15:02 ",
                "1772360102 ",
                "1772360102.123456 ",
                "Mar  1 10:15:02 node01 job[77]: ",
                "bench-1  | ",
                "[ 0] ",
                "build\tRun the benchmark\t2026-03-01T10:15:02.1234567Z ",
                "2026-03-01T10:15:02Z stdout F ",
                "#12 0.345 ",
                "Sun Mar  1 10:15:02 2026<stdout>:",
                "Mon Jul 23 21:50:47 2018[1,0]<stdout>:",
                "2024-08-16 22:52:38,704 - INFO - utils - ",
                "alpha: ",
                "(worker pid=77) "
            })
    void aLaunchersPrefixCrlfAndAByteOrderMarkChangeNothing(String prefix) {
        for (String sample : Samples.ALL) {
            String dressed = "\uFEFF"
                    + sample.lines().map(line -> prefix + line + "\r\n").reduce("", String::concat);
            assertThat(read(dressed)).isEqualTo(read(sample));
        }
    }

    @Test
    void aPrefixComesOffThoughItsFiguresAndWordsChangeAndOtherLinesLackIt() {
        String log = """
            Job 77 started
            Sat Feb 28 23:59:59 [ 9] INFO # OSU MPI Latency Test v7.4
            Sat Feb 28 23:59:59 [ 9] INFO # Size  Latency (us)
            Sat Feb 28 23:59:59 [ 9] INFO 8  1.50
            Sun Mar  1 00:00:00 [10] DEBUG 1024  2.00
            # OSU MPI Bandwidth Test v7.4
            # Size  Bandwidth (MB/s)
            8  80.00
            """;
        assertThat(summary(read(log)))
                .containsExactly("osu_latency send latency 8:1500 1024:2000", "osu_bw send throughput 8:100");
    }

    @Test
    void protocolTablesKeepTheirExactBoundaries() {
        ProtocolTable table = read(Samples.PROTOCOL_TABLE).protocolTables().get(0);
        assertThat(table.ranges())
                .containsExactly(
                        new Range(0, 0, "eager short", "tcp/lo"),
                        new Range(1, 262143, "eager zero-copy", "tcp/lo"),
                        new Range(262144, Long.MAX_VALUE, "rendezvous", "tcp/lo"));
        assertThat(table.use()).isEqualTo(ProtocolTable.Use.STREAM);
        assertThat(table.memory()).isEqualTo(Memory.GPU);
        assertThat(table.peer()).isEqualTo(Peer.NODE);
    }

    @Test
    void twoRanksMayPrintTheirTablesAtOnce() {
        String mixed = Samples.PROTOCOL_TABLE
                .lines()
                .map(line -> line + "\n" + line.replace("node0", "node1").replace("(multi)", "") + "\nstep done\n")
                .reduce("", String::concat);
        List<Range> ranges =
                read(Samples.PROTOCOL_TABLE).protocolTables().get(0).ranges();

        assertThat(read(mixed).protocolTables())
                .extracting(ProtocolTable::ranges)
                .containsExactly(ranges, ranges);
    }

    @Test
    void theFinalRowsOfSeveralRunsMayStandUnderOneHeader() {
        String header = Samples.UCX.substring(0, Samples.UCX.indexOf("overall |\n") + 10);
        String row = "1000 1.800 2.000 2.000 1953.12 1953.12 500000 500000\n";
        String rows = row + row.replace("1953.12", "3906.25");

        for (String log : List.of(header + rows, header + rows.replace("1000 1.8", "Final: 1000 1.8"))) {
            assertThat(summary(read(log))).containsExactly("ucp_put_lat put delivery 4096:1800 8192:1800");
        }
    }

    @Test
    void imbsCommandHoldsToTheEndOfItsRunAndNoFurther() {
        String onGpu = "# Calling sequence was:\n# IMB-RMA -mem_alloc_type device\n" + "#\n".repeat(300) + Samples.IMB;
        String onHost = "# Calling sequence was:\n# IMB-RMA\n" + Samples.IMB.replace("_Put", "_put");

        assertThat(read(onGpu + onHost).curves())
                .filteredOn(curve -> curve.benchmark().endsWith("non-aggregate"))
                .extracting(
                        curve -> curve.experiment().onGpu(),
                        curve -> curve.experiment().synchronised())
                .containsExactly(tuple(true, true), tuple(false, false));
    }

    @Test
    void damagedRowsAreListedAndNeverRead() {
        Measurements cut = read(Samples.OSU.replace("2.00 ", "2.0[warning] ").replace("9.90\n", "9."));
        assertThat(summary(cut)).containsExactly("osu_latency send latency 8:1500");
        assertThat(cut.skipped()).extracting(Skipped::line).containsExactly(5, 6);
        assertThat(cut.skipped().get(1).reason()).contains("cut short");
        assertThat(read(Samples.IMB).skipped()).singleElement().asString().contains("log:10", "time-out");
    }

    @Test
    void rowsThatFailedTheirValidationAreLeftOutForThatReason() {
        Measurements log = read(
                "# OSU MPI Latency Test v7.4\n# Size Latency (us) Validation\n8 1.50 Pass\n16 1.60 Fail\n32 1.70 Pass\n");

        assertThat(summary(log)).containsExactly("osu_latency send latency 8:1500 32:1700");
        assertThat(log.skipped()).singleElement().asString().contains("log:4", "validation");
    }

    @Test
    void rowsWithoutAHeaderAreListed() {
        assertThat(read(Samples.OSU + "1 0.50 0.50\n2 0.50 0.50\n").skipped())
                .singleElement()
                .asString()
                .contains("log:7", "2 rows of numbers");
    }

    @Test
    void runsOfOneSizeEachMakeOneCurve() {
        String other = Samples.UCX.replace("1953.12", "3906.25");
        assertThat(summary(read(Samples.UCX + other))).containsExactly("ucp_put_lat put delivery 4096:1800 8192:1800");
    }

    @Test
    void aSizeInTheCommandIsNotBelievedAgainstTheFigures() {
        assertThat(summary(read(Samples.UCX.replace("put_lat", "put_lat -s 64"))))
                .containsExactly("ucp_put_lat put delivery 4096:1800");
    }

    @Test
    void osuBandwidthIsDecimalAndBothWaysCountTwice() {
        Measurements both = read("""
                # OSU MPI-ROCM Bi-Directional Bandwidth Test v5.9
                # Send Buffer on DEVICE (D) and Receive Buffer on HOST (H)
                # Size      Bandwidth (MB/s)
                1000000     20000.00
                """);
        assertThat(summary(both)).containsExactly("osu_bibw (gpu to host) send throughput 1000000:100000");
        assertThat(both.curves().get(0).experiment().flows()).isEqualTo(2);
    }

    @Test
    void aTruncatedOrGarbledLogGivesCurvesOrReasonsAndNeverACrash() {
        Random random = new Random(5);
        String noise = "0123456789.,;-+eEkm#|[]:\"\n\n\t  \u0000\u00b5";
        for (int trial = 0; trial < 1500; trial++) {
            StringBuilder text = new StringBuilder(Samples.ALL.get(trial % Samples.ALL.size()));
            for (int edits = random.nextInt(6); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                String junk = String.valueOf(noise.charAt(random.nextInt(noise.length())));
                text.replace(at, at + random.nextInt(3), junk.repeat(random.nextInt(9) == 0 ? 400 : 1));
            }
            text.setLength(random.nextBoolean() ? text.length() : random.nextInt(text.length()));
            Measurements result = read(text.toString());
            assertThat(result.curves().size()
                            + result.protocolTables().size()
                            + result.skipped().size())
                    .as(text.toString())
                    .isPositive();
        }
    }
}
