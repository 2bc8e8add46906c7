package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class DiagnoseCommandTest {
    /** 2 us and 10 GB/s, with 3 us more from 16 KiB on. */
    static final String STEP = """
            # OSU MPI Latency Test v7.4
            # Size       Avg Latency(us)
            1024      2.10
            2048      2.20
            4096      2.41
            8192      2.82
            16384     6.64
            32768     8.28
            65536    11.55
            """;

    @Test
    void jsonGivesTheSizesOnEitherSideAndTheSettingToTry() {
        JsonNode cliffs = Cli.piping(STEP, "diagnose - --library UCX --format json")
                .succeeded()
                .json()
                .get("cliffs");
        assertThat(cliffs).hasSize(1);
        assertThat(cliffs.get(0).get("below").asLong()).isEqualTo(8192);
        assertThat(cliffs.get(0).get("above").asLong()).isEqualTo(16384);
        assertThat(cliffs.get(0).get("factor").asDouble()).isBetween(1.8, 1.85);
        assertThat(cliffs.get(0).get("cause").asText()).contains("rendezvous", "too early");
        assertThat(cliffs.get(0).get("advice").asText()).contains("UCX_RNDV_THRESH=65536");
    }

    @Test
    void textGivesARerunAndAsksForTheLibrary() {
        assertThat(Cli.piping(STEP, "diagnose -").succeeded().prose())
                .contains("1 step found", "from 2.82 us at 8 KiB", "--library");
        assertThat(Cli.piping("module load cray-mpich\n" + STEP, "diagnose -").prose())
                .contains("FI_CXI_RDZV_THRESHOLD=65536", "osu_latency -m 2048:65536");
    }

    @Test
    void badInputIsRefusedWithItsReason() {
        assertThat(Cli.piping(STEP, "diagnose - --library mpch").refusal())
                .contains("--library", "Did you mean mpich?");
        assertThat(Cli.piping("mpirun -np 4 osu_allreduce\n" + STEP.replace("MPI", "MPI Allreduce"), "diagnose -")
                        .refusal())
                .contains("collective");
        assertThat(Cli.run("diagnose no-such.txt nor-this.txt").refusal()).contains("no-such.txt", "nor-this.txt");
    }
}
