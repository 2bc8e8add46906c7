package org.wireplan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every other test has the library on the class path, where reflection and resources are open to all. */
class ModulePathTest {
    private static final Pattern LIBRARY = Pattern.compile(
            "/(hardware-profiles|protocols|cost-model|executor|policies|validation)/(target|\\d[^/]*)/[^/]+$"
                    + "|/(jackson|snakeyaml|jspecify|commons|juniversalchardet|plexus-utils)-[^/]*\\.jar$");

    @Test
    void diagnoseRunsOnTheModulePath() throws Exception {
        Map<Boolean, String> paths = Stream.of(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .collect(partitioningBy(LIBRARY.asPredicate(), joining(File.pathSeparator)));
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "--module-path=" + paths.get(true),
                        "--add-modules=org.wireplan.validation",
                        "--add-exports=org.wireplan.profiles/org.wireplan.words=ALL-UNNAMED",
                        "--class-path=" + paths.get(false),
                        Main.class.getName(),
                        "diagnose",
                        System.getProperty("wireplan.root") + "/samples/measurements/ucx-shm.csv",
                        "--peer=node")
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes(), UTF_8);

        assertThat(java.waitFor()).as(output).isZero();
        assertThat(output).contains("UCX_");
    }
}
