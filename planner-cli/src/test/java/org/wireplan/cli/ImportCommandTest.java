package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.UcxLane;

class ImportCommandTest {
    private static final Path SAMPLES = Path.of(System.getProperty("wireplan.root"), "samples", "devices");
    private static final Path UCX = SAMPLES.resolve("ucx-1.22-shm-tcp.txt");

    @TempDir
    Path folder;

    @Test
    void theProfileIsNamedAfterItsFileAndTheAnswerListsTheDevices() {
        Path out = folder.resolve("node.yaml");
        Cli run = Cli.run("import --transport posix,cma --format json -o", out, UCX)
                .succeeded();
        assertThat(run.json().get("devices").findValuesAsText("transport"))
                .containsExactly("self", "tcp", "sysv", "posix", "cma");
        ProfileDocument profile = Profiles.load(out.toString());
        assertThat(profile.name()).isEqualTo("node");
        assertThat(profile.ucxLanes()).map(UcxLane::transport).containsExactly("posix", "cma");
    }

    @Test
    void withAFormatAndNoFileItAnswersInThatFormat() {
        String dump = System.getProperty("wireplan.root") + "/samples/devices/ucx-1.22-shm-tcp.txt";

        assertThat(Cli.run("import --format json", dump).succeeded().json().get("devices"))
                .isNotEmpty();
    }

    @Test
    void inAPipeOnlyTheProfileGoesToStandardOutput() throws IOException {
        String dump = Files.readString(SAMPLES.resolve("libfabric-2.6-tcp.txt"));
        Cli run = Cli.piping(dump, "import - --set link.bandwidth=25Gb/s").succeeded();
        assertThat(run.err()).contains("no link speed");
        assertThat(Cli.piping(run.out(), "profiles show -").succeeded().prose())
                .contains("link.bandwidth 3.125 GB/s set");
    }

    @Test
    void aFileIsReplacedOnlyWithForceAndNeverByAFailedImport() throws IOException {
        Path out = Files.writeString(folder.resolve("out.yaml"), "mine");
        assertThat(Cli.run("import -o", out, UCX).refusal()).contains("--force");
        assertThat(Cli.run("import --force --device nope -o", out, UCX).refusal())
                .contains("--device");
        assertThat(out).hasContent("mine");
        Cli.run("import --force -o", out, UCX).succeeded();
        assertThat(Profiles.load(out.toString()).description()).contains("posix on memory");
    }
}
