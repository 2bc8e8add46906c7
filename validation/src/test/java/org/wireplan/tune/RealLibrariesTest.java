package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.wireplan.tune.Fixtures.SEND;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.input.TextFile;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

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

    @ParameterizedTest
    @CsvSource({
        "ompi_info, OPEN_MPI, OMPI_MCA_pml=ob1, OMPI_MCA_btl_sm_eager_limit=16464, eager",
        "ompi_info, OPEN_MPI, OMPI_MCA_pml=ucx OMPI_MCA_pml_ucx_tls=any OMPI_MCA_pml_ucx_devices=any UCX_TLS=tcp, UCX_RNDV_THRESH=4096, rendezvous",
        "mpivars, MPICH, MPIR_CVAR_CH4_CMA_ENABLE=1, MPIR_CVAR_CH4_IPC_CMA_P2P_THRESHOLD=65536, shm_rndv"
    })
    void anMpisSendsAreTimedInTheLayerThatCarriesThem(
            String program, Library library, String stack, String setting, String protocol)
            throws InterruptedException {
        Optional<Path> found = Stream.of(System.getenv()
                        .getOrDefault("WIREPLAN_TEST_PREFIXES", "")
                        .split(":"))
                .map(prefix -> Path.of(prefix, "bin", program))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent(), program + " is not under WIREPLAN_TEST_PREFIXES");
        Rig rig = BRIEF.withProgram(found.get().resolveSibling("mpicc"))
                .withEnvironment(Settings.parse(stack)
                        .with("PATH", System.getenv("PATH"))
                        .with("HOME", System.getProperty("user.home"))
                        .variables());
        Scenario send = new Scenario(library, OperationKind.SEND, Goal.THROUGHPUT);
        List<Shape> shapes = List.of(Shape.contiguous(8), Shape.contiguous(12_000));
        try (ScratchDirectory scratch = new ScratchDirectory(rig)) {
            Benchmark.Run run = new MpiTransfers(TuneRequest.of(send), rig, scratch)
                    .run(send, Settings.parse(setting), shapes, MINUTE);

            assertThat(run.nanos()).as(run.outcome().complaint()).containsOnlyKeys(shapes);
            assertThat(run.table().orElseThrow().at(12_000)).contains(protocol);
        }
    }
}
