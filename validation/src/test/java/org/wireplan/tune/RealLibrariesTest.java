package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.wireplan.tune.Fixtures.SEND;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.wireplan.input.TextFile;
import org.wireplan.policy.Library;

/** The mechanics, on the libraries that are installed. Nothing here depends on which protocol is faster. */
@Isolated
class RealLibrariesTest {
    private static final TuneRequest SHARED_MEMORY = TuneRequest.of(SEND).withTransport("posix");
    private static final long MINUTE = 60_000_000_000L;

    /** The budget sets how long each point is timed. */
    private static final Rig BRIEF = Rig.local().withBudget(Duration.ofSeconds(1));

    private static void assumeInstalled(String program) {
        assumeTrue(Programs.find(program, Rig.local()).isPresent(), program + " is not installed");
    }

    private static void assumeMpich() {
        assumeInstalled("mpicc");
        assumeInstalled("mpichversion");
    }

    @Test
    void aShortTuningOfUcxForcesBothKindsOfProtocolAndSavesWhatItTimed() {
        assumeInstalled("ucx_perftest");

        Tuning tuning = Tuner.measure(SHARED_MEMORY, Rig.local().withBudget(Duration.ofSeconds(6)), Progress.SILENT);

        assertThat(tuning.notes()).noneMatch(note -> note.contains("failed"));
        assertThat(tuning.readings().searchPoints()).isLessThanOrEqualTo(250);
        // A busy machine may spend the whole budget before it has timed anything.
        assumeTrue(!tuning.readings().isEmpty(), "the machine is too busy to time anything");
        assertThat(tuning.readings().csv())
                .containsPattern("table,set,.*eager")
                .containsPattern("table,set,.*rendezvous");
        assertThat(RecordingReader.read(
                        new TextFile("saved.csv", tuning.readings().csv())))
                .singleElement()
                .satisfies(saved -> assertThat(saved.of(SEND, Measurement.Phase.SEARCH))
                        .hasSize(tuning.readings().searchPoints()));
    }

    @Test
    void aLauncherStartsBothEndsOfUcx() throws InterruptedException {
        assumeInstalled("ucx_perftest");
        assumeMpich();
        Rig rig = BRIEF.withLauncher("mpiexec -hosts 127.0.0.1 -n 2");

        try (ScratchDirectory scratch = new ScratchDirectory(rig)) {
            Benchmark.Run run = new Perftest(SHARED_MEMORY, rig, scratch)
                    .run(SEND, Settings.of("UCX_RNDV_THRESH", "0"), List.of(), MINUTE);

            assertThat(run.nanos()).as(run.outcome().complaint()).hasSize(1);
            assertThat(run.table().orElseThrow().at(1 << 20)).contains("rendezvous");
        }
    }

    @Test
    void theStridedBenchmarkBuildsMovesTheRightBytesAndSeesItsSetting() throws InterruptedException {
        assumeMpich();
        Scenario put = Scenario.of(Library.MPICH);
        List<Shape> shapes =
                List.of(new Shape(8192, 1000, Shape.Striding.ORIGIN), new Shape(8192, 2048, Shape.Striding.BOTH));

        try (ScratchDirectory scratch = new ScratchDirectory(BRIEF)) {
            Benchmark.Run run = new StridedRma(TuneRequest.of(put), BRIEF, scratch)
                    .run(put, Settings.of(StridedRmaSearch.DENSITY, "1500"), shapes, MINUTE);

            assertThat(run.nanos()).as(run.outcome().complaint()).containsOnlyKeys(shapes);
            assertThat(run.table().orElseThrow().starts()).containsOnlyKeys(0L, 1500L);
        }
    }
}
