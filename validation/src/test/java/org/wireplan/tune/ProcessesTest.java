package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.wireplan.tune.Fixtures.SEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;

/** Starting and ending programs, with shell scripts in place of the benchmark. */
@EnabledOnOs(OS.LINUX)
@Timeout(60)
@Isolated
class ProcessesTest {
    private static final TuneRequest REQUEST = TuneRequest.of(SEND);
    private static final String HANG = "sleep 120 & echo $! >> \"$0.pids\"; echo $$ >> \"$0.pids\"; wait\n";

    @TempDir
    Path folder;

    private Rig rig(String body) throws IOException {
        return Rig.local()
                .withEnvironment(Map.of("PATH", System.getenv("PATH"), "UCX_TLS", "tcp"))
                .withProgram(Fixtures.script(folder.resolve("perftest"), "[ \"$1\" = -h ] && exit\n" + body));
    }

    private List<String> pids() throws IOException {
        Path file = folder.resolve("perftest.pids");
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }

    private void assertNoneSurvives() throws IOException {
        assertThat(pids())
                .isNotEmpty()
                .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(process -> process.info().command())
                        .isEmpty());
    }

    @Test
    void aProgramThatIgnoresRequestsToEndIsKilledWithItsChildren() throws Exception {
        Rig rig = rig("trap '' TERM\n" + HANG);
        Command command = new Command(
                Settings.DEFAULTS, List.of(rig.program().orElseThrow().toString()));

        try (Child child = new Child(command, rig.environment(), folder.resolve("log"))) {
            while (pids().size() < 2) {
                assertThat(child.await(10_000_000)).isFalse();
            }
        }

        assertNoneSurvives();
    }

    @Test
    void aHangIsEndedAtTheLimit() throws IOException {
        Rig rig = rig("exec sleep 120\n").withRunLimit(Duration.ofMillis(100));

        assertThatThrownBy(() -> Tuner.measure(REQUEST, rig, Progress.SILENT))
                .hasMessageContaining("hung, and was ended after 100 ms. (2 times)");
    }

    @Test
    void anInterruptEndsTheBenchmarkAndKeepsWhatWasMeasured() throws Exception {
        Rig rig = rig("""
                [ -e "$0.hang" ] && { %s }
                echo '[1.0] [node:1 :0] | tagged message by ucp_tag_send* from host memory |'
                echo '[1.0] [node:1 :0] | 0..inf | eager | tcp/lo |'
                for i in 0 1 2 3 4 5 6 7 8 9; do echo "p$i,10,2.500,3.000,3.000,1,1,1,1"; done
                """.formatted(HANG));
        int[] searches = {0};
        FutureTask<Tuning> task = new FutureTask<>(() -> Tuner.measure(REQUEST, rig, (step, fraction) -> {
            if (step.startsWith("timing") && ++searches[0] == 2) {
                assertThat(folder.resolve("perftest.hang").toFile().mkdir()).isTrue();
            }
        }));
        Thread thread = new Thread(task);
        thread.start();
        while (pids().size() < 2) {
            Thread.sleep(10);
        }

        thread.interrupt();
        Tuning tuning = task.get();

        assertNoneSurvives();
        assertThat(tuning.verdict()).isEqualTo(Tuning.Verdict.UNFINISHED);
        assertThat(tuning.readings().csv()).contains("search,default,,8,contiguous,8,1,2.5,");
        assertThat(tuning.readings().inherited()).isEqualTo(Map.of("UCX_TLS", "tcp"));
    }

    @Test
    void theLibrarysOwnErrorIsPassedOn() throws IOException {
        Rig rig = rig("echo '[1.0] [node:1 :0] ucp_context.c:1754 UCX  ERROR no usable transports'; exit 1\n");

        assertThatThrownBy(() -> Tuner.measure(REQUEST, rig, Progress.SILENT))
                .hasMessageContaining("failed: no usable transports");
    }

    @Test
    void aMissingProgramComesWithHowToInstallIt() {
        Rig rig = Rig.local().withEnvironment(Map.of("PATH", folder.toString()));

        assertThatThrownBy(() -> Tuner.measure(REQUEST, rig, Progress.SILENT))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("apt-get install ucx-utils");
        assertThatThrownBy(() -> Tuner.measure(TuneRequest.of(Scenario.of(Library.MPICH)), rig, Progress.SILENT))
                .hasMessageContaining("apt-get install mpich");
    }

    @Test
    void aLauncherIsSplitIntoWordsAndNothingInItIsExpanded() {
        assertThat(Rig.local()
                        .withLauncher(" srun  -J 'my job' --x=\"a b\" $HOME; ")
                        .launcher())
                .containsExactly("srun", "-J", "my job", "--x=a b", "$HOME;");
        assertThatThrownBy(() -> Rig.local().withLauncher("srun 'x")).hasMessageContaining("open quote");
    }

    @Test
    void aBuildWithMpiIsGivenNoServersAddress() {
        Rig rig = Rig.local()
                .withEnvironment(Map.of("UCX_NET_DEVICES", "mlx5_0:1"))
                .withLauncher("srun -N2");
        PerftestCommands commands = new PerftestCommands(Path.of("perftest"), rig, REQUEST.transport(), folder);

        assertThat(commands.launched(Settings.of("UCX_RNDV_THRESH", "0"), 1, 1, true)
                        .words())
                .startsWith("srun", "-N2", "env")
                .containsSubsequence("UCX_NET_DEVICES=mlx5_0:1", "UCX_RNDV_THRESH=0")
                .containsSequence("-", "perftest");
    }
}
