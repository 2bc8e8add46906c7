package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.wireplan.input.InputException;

/** Networks, hosts, cores and folders, with shell scripts in place of the benchmark and the launcher. */
@EnabledOnOs(OS.LINUX)
class WhereItRunsTest {
    private static final TuneRequest REQUEST = TuneRequest.of(Fixtures.SEND);
    private static final long MINUTE = 60_000_000_000L;

    @TempDir
    Path folder;

    private Rig rig(String perftest) throws IOException {
        return Rig.local()
                .withEnvironment(Map.of("PATH", folder + ":" + System.getenv("PATH"), "TMPDIR", folder.toString()))
                .withProgram(Fixtures.script(folder.resolve("perftest"), perftest));
    }

    private static Benchmark probed(Rig rig, List<String> output) throws InterruptedException {
        try (ScratchDirectory scratch = new ScratchDirectory(rig)) {
            Perftest perftest = new Perftest(REQUEST, rig, scratch);
            output.addAll(perftest.run(Fixtures.SEND, Settings.DEFAULTS, List.of(), MINUTE)
                    .outcome()
                    .lines());
            return perftest;
        }
    }

    @Test
    void aLocalBenchmarkSeesOnlyLoopbackAndRunsInTmpdir() throws Exception {
        assumeTrue(
                new ProcessBuilder("sh", "-c", "PATH=$PATH:/usr/sbin:/sbin unshare -rn ip link set lo up")
                                .start()
                                .waitFor()
                        == 0,
                "no network namespaces");
        List<String> output = new ArrayList<>();
        probed(rig("echo \"net $(readlink /proc/self/ns/net)\"; echo \"$@\"\n"), output);

        assertThat(output)
                .anyMatch(line -> line.startsWith("net net:"))
                .doesNotContain("net " + Files.readSymbolicLink(Path.of("/proc/self/ns/net")));
        assertThat(output).anyMatch(line -> line.contains("-b " + folder + "/.wireplan-tune-"));
    }

    @Test
    void withoutNamespacesItTakesAFlag() throws Exception {
        assumeTrue(
                NetworkInterface.networkInterfaces()
                        .flatMap(NetworkInterface::inetAddresses)
                        .anyMatch(address -> !address.isLoopbackAddress()),
                "this machine has no network");
        Fixtures.script(folder.resolve("unshare"), "exit 1\n");
        Rig rig = rig("echo ran\n");
        List<String> output = new ArrayList<>();

        assertThatThrownBy(() -> probed(rig, output))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--allow-open-ports");
        probed(rig.withOpenPorts(), output);
        assertThat(output).contains("ran");
    }

    @ParameterizedTest
    @CsvSource({"b, 'Rank 0 ran on a, and rank 1 on b.'", "a, 'Both ranks ran on a, so'"})
    void underALauncherTheHostsAreReported(String second, String note) throws Exception {
        Fixtures.script(folder.resolve("uname"), "echo $HOST\n");
        Path launcher = Fixtures.script(
                folder.resolve("launch"), "HOST=a PMI_RANK=0 \"$@\" &\nHOST=" + second + " PMI_RANK=1 \"$@\"; wait\n");
        Benchmark benchmark = probed(rig("echo '-P <0|1>'\n").withLauncher(launcher.toString()), new ArrayList<>());

        assertThat(benchmark.hosts()).containsExactly("a", second);
        assertThat(benchmark.notes()).singleElement().asString().startsWith(note);
    }

    @Test
    void moreThanTwoRanksAreRefused() throws IOException {
        Path launcher = Fixtures.script(
                folder.resolve("launch"),
                "for r in 3 2 1 0; do SLURM_PROCID=$r SLURM_STEP_NUM_TASKS=4 \"$@\" & done; wait\n");
        Rig rig = rig("").withLauncher(launcher.toString());

        assertThatThrownBy(() -> Tuner.measure(REQUEST, rig, Progress.SILENT))
                .hasMessageContaining("started 4 ranks")
                .hasMessageContaining("--ntasks-per-node=1");
    }

    @Test
    void twoThreadsOfOneCoreCountOnce() throws IOException {
        for (int cpu = 0; cpu < 6; cpu++) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("cpu" + cpu + "/topology"))
                            .resolve("thread_siblings_list"),
                    cpu / 2 * 2 + "-" + (cpu / 2 * 2 + 1) + "\n");
        }

        assertThat(Cores.allowed(
                        Files.writeString(folder.resolve("status"), "Cpus_allowed_list:\t0-1,3,4-5\n"), folder))
                .containsExactly(0, 3, 4);
    }
}
