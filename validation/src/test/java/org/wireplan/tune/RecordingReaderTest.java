package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wireplan.tune.Fixtures.PUT;
import static org.wireplan.tune.Fixtures.SEND;

import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;

class RecordingReaderTest {
    private static final String HEADER = "transport,test,variant,env,size_bytes,repeat,latency_us\n";

    /** Eager takes half the time of the defaults, in each of three repeats. */
    private static String file(String eager) {
        StringBuilder csv = new StringBuilder(HEADER);
        for (int repeat = 1; repeat <= 3; repeat++) {
            for (int size : new int[] {8, 4096}) {
                csv.append("tcp,tag_lat,default,," + size + "," + repeat + ",8.5\n");
                csv.append("tcp,tag_lat,eager," + eager + "," + size + "," + repeat + ",4.25\n");
            }
        }
        return csv.toString();
    }

    private static Tuning tune(String csv) {
        return Tuner.fromSaved(TuneRequest.of(SEND), new TextFile("sweep.csv", csv));
    }

    @Test
    void aFileAsASpreadsheetSavesItGivesTheSameAdvice() {
        String clean = file("UCX_RNDV_THRESH=inf");
        String saved = "Sweep of node 7\r\n\r\n"
                + clean.replace("size_bytes", "Size Bytes").replace(',', ';').replace("\n", "\r\n") + ";;;;;;\r\n";

        assertThat(tune(clean).script()).contains("2.00x").endsWith("export UCX_RNDV_THRESH=inf\n");
        assertThat(tune(saved).script()).isEqualTo(tune(clean).script());
    }

    /** A release wrote this file, so it is never edited. */
    @Test
    void aFileThatTuneSavedOpensWhole() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("saved-by-0.1.0.csv")) {
            TextFile saved = TextFile.read("saved.csv", in);

            assertThat(Tuner.fromSaved(TuneRequest.of(SEND), saved)
                            .readings()
                            .csv()
                            .lines())
                    .containsExactlyInAnyOrderElementsOf(saved.lines());
        }
    }

    @Test
    void everyBadRowIsNamed() {
        assertThatThrownBy(() ->
                        tune(HEADER + "tcp,tag_lat,default,,8,1,fast\n\ntcp,tag_lat,default,,0,1,2\ntcp,tag_lat\n"))
                .hasMessageContainingAll(
                        "sweep.csv:2: latency_us is \"fast\"",
                        "sweep.csv:4: size_bytes is \"0\"",
                        "sweep.csv:5: the row has 2");
    }

    @Test
    void aMissingCaseListsWhatTheFileHas() {
        TextFile file = new TextFile("sweep.csv", file("UCX_RNDV_THRESH=inf"));

        assertThatThrownBy(() -> Tuner.fromSaved(TuneRequest.of(PUT), file))
                .hasMessageContainingAll("no measurements of UCX put latency", "tcp: UCX send latency");
    }

    @Test
    void aFileCannotPutACommandInTheUsersShell() {
        assertThatThrownBy(() -> tune(file("LD_PRELOAD=x.so"))).hasMessageContaining("is not a setting");
        assertThat(tune(file("UCX_PROTOS=$(id)'")).script()).endsWith("export UCX_PROTOS='$(id)'\\'''\n");
    }

    @Test
    void aGarbledFileGivesAResultOrAnInputError() {
        Random random = new Random(6);
        int refused = 0;
        for (int i = 0; i < 300; i++) {
            StringBuilder csv = new StringBuilder(file("UCX_RNDV_THRESH=inf"));
            csv.setCharAt(random.nextInt(csv.length()), "0189,\"\n-e ".charAt(random.nextInt(10)));
            csv.setLength(csv.length() - random.nextInt(2) * random.nextInt(csv.length()));
            try {
                assertThat(tune(csv.toString()).gain()).isFinite();
            } catch (InputException e) {
                assertThat(e.getMessage()).startsWith("sweep.csv");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 299);
    }
}
