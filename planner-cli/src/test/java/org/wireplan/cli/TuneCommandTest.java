package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class TuneCommandTest {
    private static final Path SWEEP = Path.of(
            System.getProperty("wireplan.root"), "validation/src/test/resources/org/wireplan/tune/ucx-sweep.csv");
    private static final String PUTS = "tune --for ucx --op put --transport posix,cma";

    @TempDir
    Path folder;

    @Test
    void savedMeasurementsGiveSettingsThatAreNotCalledConfirmed() {
        JsonNode json =
                Cli.run(PUTS + " --format json --from", SWEEP).succeeded().json();

        assertThat(json.get("settings").toString()).isEqualTo("{\"UCX_ZCOPY_THRESH\":\"inf\"}");
        assertThat(json.get("gain").asDouble()).isGreaterThan(2);
        assertThat(json.get("confirmed").toString()).isEqualTo("false");
    }

    @Test
    void noChangeIsAnAnswerLikeAnyOther() {
        Cli run = Cli.run("tune --for ucx --transport posix -o - --from", SWEEP).succeeded();

        assertThat(run.out().lines()).isNotEmpty().allMatch(line -> line.startsWith("#"));
        assertThat(run.err()).contains("no change is recommended");
    }

    @Test
    void theSettingsAndAProfileThatPlanCanUseAreWrittenOnce() throws IOException {
        Path script = folder.resolve("put.sh");
        Cli run = Cli.run(PUTS + " --from", SWEEP, "-o", script).succeeded();

        assertThat(Files.readAllLines(script)).endsWith("export UCX_ZCOPY_THRESH=inf");
        assertThat(run.out().lines()).allMatch(line -> line.length() <= 100);
        assertThat(Cli.run(PUTS + " --from", SWEEP, "-o", script).refusal()).contains("--force");
        // The sweep's tuned puts of 1 MiB take 34.9 us at the median.
        JsonNode plan = Cli.run("plan put 1MiB --goal delivery --format json -p", folder.resolve("put.yaml"))
                .succeeded()
                .json();
        assertThat(plan.at("/best/time_ns").asDouble()).isBetween(28_000.0, 42_000.0);
    }

    @Test
    void aDryRunPrintsTheLauncherWithItsWordsQuoted() {
        String out = Cli.run("tune --for mpich --dry-run --launcher", "srun -N2 -J 'a;b'")
                .succeeded()
                .out();

        assertThat(out).contains("mpicc -O2", "srun -N2 -J 'a;b' env MPIR_CVAR_CH4_IOV_DENSITY_MIN=1 ");
    }

    @Test
    void badFlagsAreNamedBeforeAnythingRuns() {
        assertThat(Cli.run("tune --for mpich --op memset --budget 1ms").refusal())
                .contains("--op: ", "--budget: ");
        assertThat(Cli.run("tune --for ucx --sizes 8=0").refusal()).contains("--sizes: ");
        assertThat(Cli.run("tune --for ucx --from x.csv --dry-run").refusal()).contains("--from runs nothing");
        assertThat(Cli.run("tune --for ucx -o", folder.resolve("x.csv")).refusal())
                .contains("a file each");
        assertThat(Cli.run("tune --for ucx").refusal()).contains("ucx_perftest is not on the PATH", "ucx-utils");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    @Timeout(60)
    void aSignalEndsTheBenchmarksAndKeepsTheMeasurements() throws Exception {
        // Nine probes, the pilot and one timed run, of two ends each, come before the hang.
        Path perftest = Files.writeString(folder.resolve("perftest"), """
                #!/bin/sh
                [ "$1" = -h ] && exit
                echo $$ >> "$0.pids"
                echo "$@" | grep -q 127.0.0 && echo >> "$0.runs" && [ $(wc -l < "$0.runs") -gt 11 ] && exec sleep 120
                echo '[1.0] [node:1 :0] | tagged message by ucp_tag_send* from host memory |'
                echo '[1.0] [node:1 :0] | 0..inf | eager | tcp/lo |'
                for i in 0 1 2 3 4 5 6 7 8 9; do echo "p$i,10,2.500,3.000,3.000,1,1,1,1"; done
                """);
        Files.setPosixFilePermissions(perftest, PosixFilePermissions.fromString("rwx------"));
        Path runs = Files.createFile(folder.resolve("perftest.runs"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(Main.class.getName(), "tune", "--for", "ucx", "--perftest", "./perftest", "-o", "t.sh"));
        Process wireplan = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("out").toFile())
                .start();
        try {
            while (wireplan.isAlive() && Files.size(runs) <= 11) {
                Thread.sleep(10);
            }
        } finally {
            wireplan.destroy();
        }
        wireplan.waitFor();

        assertThat(folder.resolve("out")).content().contains("interrupted");
        assertThat(folder.resolve("t.csv")).content().contains("tag_lat,search,default,,8,contiguous,8,1,2.5,");
        assertThat(folder.resolve("t.sh")).doesNotExist();
        assertThat(Files.readAllLines(folder.resolve("perftest.pids")))
                // An orphan that has ended stays a zombie, with no command, until the system removes it.
                .allMatch(pid -> ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(left -> left.info().command())
                        .isEmpty());
    }
}
