package org.wireplan.measurement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.wireplan.measurement.Samples.read;
import static org.wireplan.measurement.Samples.summary;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFormatTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "size,time_us\n8,1.5\n1048576,1250.25\n",
                "size_bytes,time_ns\n1048576,1250250\n8,1500\n",
                "Size;Latency (µs)\n8;1,5\n1.048.576;1.250,25\n",
                "sep=;\nRun of Monday;;\n;;\nMessage Size [B];Time [us];\n8;1,500;\n;;\n1048576;1250,250;\n",
                "\"Bytes\",\"Avg Latency(us)\"\n\"8\",\"1.5\"\n\"1,048,576\",\"1,250.25\"\n",
                "SIZE\tTIME\n8 B\t1.5 us\n1 MiB\t1.25025 ms\n",
                "# size time_s\n8 1.5e-6\n1M 1.25025E-03\n",
                "| size | time (us) |\n|---|---|\n| 8 | 1.5 |\n| 1 048 576 | 1 250.25 |\n",
                "date,size,time_us\n2026-01-05 10:11:12,8,1.5\n2026-01-05 10:11:13,1048576,1250.25\n",
                "date,net,size,time_ns,n\n2026-01-05T10:11:12Z,ib,8,1500,9\n2026-01-05T10:11:13Z,ib,1048576,1250250,9\n",
                "op\tsize\ttime_us\tn\n\t8\t1.5\t9\n\t1048576\t1250.25\t9\n",
                "bytes,seconds\n8,1.5e-6\n1048576,0.00125025\n",
                "bytes,seconds,time_us\n8,2,1.5\n1048576,2,1250.25\n",
                "run,size,time_us\n1,8,1.4\n2,8,1.5\n3,8,9\n1,1048576,1250.25\n"
            })
    void aTableReadsTheSameHoweverItWasSaved(String text) {
        Measurements table = read(text);
        assertThat(summary(table)).containsExactly("send send latency 8:1500 1048576:1250250");
        assertThat(table.skipped()).isEmpty();
    }

    @Test
    void optionalColumnsBecomeConditions() {
        Experiment put = read(Samples.CSV).curves().get(0).experiment();
        assertThat(put.forced().protocol()).isEqualTo("pack");
        assertThat(put.blocks()).isEqualTo(new Experiment.Blocks(64, 128));
        assertThat(put.reuse()).isEqualTo(1);
    }

    @Test
    void aBandwidthColumnIsAStreamAndItsCaseTellsBitsFromBytes() {
        assertThat(summary(read("size,Gb/s\n1000,8\n"))).containsExactly("send send throughput 1000:1000");
        assertThat(summary(read("size,bandwidth (GB/s)\n1000,8\n"))).containsExactly("send send throughput 1000:125");
    }

    @Test
    void aLabelColumnKeepsSeriesApart() {
        assertThat(summary(read("net,size,time_us\nib,8,1\nib,16,1\ntcp,8,20\ntcp,16,20\n")))
                .containsExactly("send ib send latency 8:1000 16:1000", "send tcp send latency 8:20000 16:20000");
    }

    @Test
    void aSpreadsheetsTotalIsNoPoint() {
        Measurements table = read("run,size,time_us\n1,8,1\n2,16,2\nTotal,24,3\n");

        assertThat(summary(table)).containsExactly("send send latency 8:1000 16:2000");
        assertThat(table.skipped()).singleElement().asString().contains("log:4", "total");
    }

    @Test
    void aTimeWithoutAUnitIsNotGuessed() {
        Measurements table = read("size,time\n8,1.5\n16,1.6\n");
        assertThat(table.curves()).isEmpty();
        assertThat(table.skipped()).singleElement().asString().contains("log:1", "no unit", "time_us");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\ufffds", "\u013es", "\u00c2\u00b5s"})
    void aGarbledUnitIsNotTakenForSeconds(String unit) {
        Measurements table = read("size,time (" + unit + ")\n8,1.5\n");

        assertThat(table.curves()).isEmpty();
        assertThat(table.skipped()).singleElement().asString().contains("log:1", "unit");
    }

    @Test
    void aRowWithAStrayQuoteIsNamed() {
        assertThat(read("size,time_us\n8,1\n16,\"2\n").skipped())
                .singleElement()
                .asString()
                .contains("log:3", "quote");
    }

    @Test
    void badRowsAreNamedAndTheRestIsKept() {
        Measurements table = read("op,size,time_us\nput,8,1\npot,8,1\nput,16,1,5\nput,32,-1\nput,64,\n");
        assertThat(summary(table)).containsExactly("put put latency 8:1000");
        assertThat(table.skipped()).extracting(Skipped::line).containsExactly(3, 4, 5, 6);
        assertThat(table.skipped().get(0).reason()).contains("Did you mean put?");
    }
}
