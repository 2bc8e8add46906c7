package org.wireplan.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real scripts on the packaged program. */
@DisabledOnOs(OS.WINDOWS)
@Execution(ExecutionMode.CONCURRENT)
class LauncherIT {
    private static final Path ROOT = Path.of(System.getProperty("wireplan.root"));
    private static final String SCRIPT = "planner-cli/src/dist/bin/wireplan";
    private static final String PLAN = " plan put 4KiB --reuse 1 -p textbook";

    @TempDir
    Path folder;

    @Test
    void theLauncherWorksThroughALinkFromAnotherDirectoryInAnAsciiLocale() throws Exception {
        Files.createSymbolicLink(folder.resolve("wp"), ROOT.resolve("wireplan"));
        Files.writeString(folder.resolve("mine.yaml"), "extends: textbook\n");
        Cli run = shell(
                "./wp plan put 64 -p mine.yaml --set link.latency=2$(printf '\\302\\265')s", Map.of("LC_ALL", "C"));
        // The textbook's 2,169.6 ns, and 1,000 ns more each way.
        assertThat(run.succeeded().out()).startsWith("inject/write  4.17 us").doesNotContain("\033");
        assertThat(shell("./wp plan", Map.of()).refusal()).contains("OP is missing");
    }

    @Test
    void twoFirstRunsInAPathWithSpacesBuildOnceAndOnlyAChangedSourceBuildsAgain() throws Exception {
        Path clone = folder.resolve("a clone");
        Files.createDirectories(clone.resolve("planner-cli/src/main"));
        Files.createDirectories(clone.resolve(SCRIPT).getParent());
        for (String file : List.of("wireplan", SCRIPT, "pom.xml", "planner-cli/pom.xml")) {
            Files.copy(ROOT.resolve(file), clone.resolve(file), COPY_ATTRIBUTES);
        }
        // Stands in for Maven, and is slow to finish the jar.
        script(folder.resolve("mvn"), """
                echo built | tee -a ../builds
                echo half >planner-cli/target/wireplan.jar
                sleep 1
                cp "$REAL_JAR" planner-cli/target/wireplan.jar
                """);

        Map<String, String> environment = Map.of(
                "PATH",
                folder + ":" + System.getenv("PATH"),
                "REAL_JAR",
                ROOT.resolve("planner-cli/target/wireplan.jar").toString());
        String version = "'a clone/wireplan' --version";

        Cli first = shell(version + " & sleep 0.5; " + version + "; wait; " + version, environment);
        assertThat(first.out().lines()).hasSize(3).allMatch(line -> line.matches("wireplan \\d.*"));
        assertThat(first.err()).containsOnlyOnce("Building");
        assertThat(folder.resolve("builds")).hasContent("built");

        Files.writeString(clone.resolve("planner-cli/src/main/New.java"), "");
        assertThat(shell(version, environment).succeeded().err()).contains("Building");
    }

    @Test
    void theArchiveRunsReadOnlyAndCompletesProfileNames() throws Exception {
        Path archive;
        try (DirectoryStream<Path> found =
                Files.newDirectoryStream(ROOT.resolve("planner-cli/target"), "wireplan-*[0-9].[0-9].tar.gz")) {
            archive = found.iterator().next();
        }
        Map<String, String> environment = Map.of("ARCHIVE", archive.toString());
        Cli run = shell(
                "mkdir 'o p' && cd 'o p' && tar xzf \"$ARCHIVE\" && mv wireplan-* top && chmod -R a-w . && "
                        + "top/bin/wireplan" + PLAN + "; status=$?; chmod -R u+w .; exit $status",
                environment);
        assertThat(run.succeeded().out()).startsWith("pack/write  3.17 us");
        assertThat(run.err()).isEmpty();
        assertThat(folder.resolve("o p/top/share/man/man1/wireplan.1"))
                .content()
                .contains(".SS wireplan plan OP SIZE", "\\-\\-origin\\-layout");

        assertThat(completions("wireplan val")).containsExactly("validate");
        assertThat(completions("wireplan plan put --goa")).containsExactly("--goal");
        assertThat(completions("wireplan plan fetch")).containsExactly("fetch-atomic");
        assertThat(completions("wireplan plan put -p text")).containsExactly("textbook");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theArchiveWithItsOwnRuntimePlansValidatesAndReportsReadOnlyWithNoJavaOnThePath() throws Exception {
        Files.writeString(folder.resolve("steps"), """
      set -e
      mkdir 'o p' tools home
      tar xzf "$TARGET"/wireplan-*-linux-"$(uname -m)".tar.gz -C 'o p' --strip-components=1
      chmod -R a-w 'o p'
      trap "$(command -v chmod) -R u+w 'o p'" EXIT
      ln -s "$(command -v dirname)" tools
      export PATH="$PWD/tools" JAVA_HOME=/nowhere HOME="$PWD/home"
      'o p/bin/wireplan' --version
      WIREPLAN_JAVA_OPTS=-Xlog:class+load:file=classes 'o p/bin/wireplan' plan put 4KiB --reuse 1 -p textbook
      'o p/bin/wireplan' validate -p textbook --op put --goal latency --max-size 4KiB
      printf 'size;time (\\265s)\\n8;1,5\\n64;1,6\\n512;1,9\\n' | 'o p/bin/wireplan' diagnose -
      'o p/bin/wireplan' run put 80MiB -p textbook
      'o p/bin/wireplan' report textbook --op fetch-atomic -o page.html
      """);
        Cli run = shell(
                "sh steps", Map.of("TARGET", ROOT.resolve("planner-cli/target").toString()));

        assertThat(run.succeeded().out())
                .matches("(?s)wireplan \\d.*")
                .contains("pack/write  3.17 us", "Evidence: simulation", "every byte verified");
        assertThat(folder.resolve("page.html")).content().contains("uPlot", "\"textbook\"");
        assertThat(folder.resolve("classes")).content().contains("org.wireplan.cli.Main source: shared objects file");
        assertThat(folder.resolve("home")).isEmptyDirectory();
    }

    @Test
    void aCloneStartsFromTheBuildsClassDataArchive() throws Exception {
        Cli run = wireplan("WIREPLAN_JAVA_OPTS=-Xlog:class+load \"$WIREPLAN\" --version");
        assertThat(run.succeeded().out()).contains("org.wireplan.cli.Main source: shared objects file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "WIREPLAN_JAVA_OPTS"})
    void aSitesCollectorIsKept(String variable) throws Exception {
        assertThat(wireplan(variable + "=-XX:+UseG1GC \"$WIREPLAN\"" + PLAN)
                        .succeeded()
                        .out())
                .startsWith("pack/write");
    }

    @Test
    void javasOwnErrorsStayOutOfTheResults() throws Exception {
        Cli run = wireplan("WIREPLAN_JAVA_OPTS=-Xmx1k \"$WIREPLAN\"" + PLAN);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("heap");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0_402", "11.0.22"})
    void anOldJavaIsNamed(String version) throws Exception {
        script(
                Files.createDirectories(folder.resolve("old/bin")).resolve("java"),
                "echo 'openjdk version \"" + version + "\"' >&2");
        Files.writeString(folder.resolve("old/release"), "JAVA_VERSION=\"" + version + "\"\n");
        assertThat(wireplan("JAVA_HOME=$PWD/old \"$WIREPLAN\"" + PLAN).refusal())
                .contains("Java 17 or later", "old/bin/java", version);
    }

    @Test
    void aWrapperAroundARecentJavaIsAskedForItsVersion() throws Exception {
        script(folder.resolve("java"), "exec '" + System.getProperty("java.home") + "/bin/java' \"$@\"");
        assertThat(wireplan("JAVA_HOME= PATH=$PWD:$PATH \"$WIREPLAN\"" + PLAN)
                        .succeeded()
                        .out())
                .startsWith("pack/write");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void underALimitOnAddressSpaceItRunsOrSaysWhatIsShort() throws Exception {
        assertThat(wireplan("ulimit -v 2097152; \"$WIREPLAN\"" + PLAN)
                        .succeeded()
                        .out())
                .startsWith("pack/write");
        assertThat(wireplan("ulimit -v 4194304; \"$WIREPLAN\" run put 400MiB")
                        .succeeded()
                        .out())
                .contains("every byte verified");
        assertThat(wireplan("ulimit -v 2097152; \"$WIREPLAN\" run put 1GiB").refusal())
                .contains("off-heap", "ulimit -v");
    }

    @Test
    void aLockThatIsHeldIsNamedAndTheWaitForItEnds() throws Exception {
        Path target = Files.createDirectories(folder.resolve("clone/planner-cli/target"));
        Files.copy(ROOT.resolve("wireplan"), folder.resolve("clone/wireplan"), COPY_ATTRIBUTES);
        script(folder.resolve("sleep"), "");
        // To this user, the lock is another's, whose process cannot be signalled.
        script(folder.resolve("id"), "echo 54321");
        Files.createSymbolicLink(target.resolve("build.lock"), Path.of("999999999"));
        Cli run = shell("PATH=$PWD:$PATH clone/wireplan --version", Map.of());
        assertThat(run.refusal()).containsOnlyOnce("Waiting for the build").contains("build.lock is still held");
        assertThat(target.resolve("build.lock")).isSymbolicLink();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aSlowCommandShowsThatItWorksOnATerminalAndWipesThatWhenItIsStopped() throws Exception {
        // It waits for its input for as long as the test likes.
        script(folder.resolve("session"), """
      mkfifo slow
      "$WIREPLAN" diagnose slow &
      tries=0
      until grep -qs 'diagnose . [0-9]* s' screen || [ $((tries += 1)) -gt 600 ]; do sleep 0.1; done
      kill $!
      wait $!
      echo "status $?"
      """);
        Cli run = wireplan(
                "command -v script >/dev/null || exit 77; TERM=xterm script -qfec ./session screen </dev/null");
        assumeTrue(run.status() != 77, "needs util-linux's script");
        assertThat(run.out()).containsPattern("\rwireplan diagnose . \\d+ s\r\033\\[Kstatus 143");
    }

    @Test
    void theManualsJavaCommandRunsASampleFromSource() throws Exception {
        String command = Files.readAllLines(ROOT.resolve("docs/library.md")).stream()
                .filter(line -> line.startsWith("java "))
                .findFirst()
                .orElseThrow();

        Cli run = shell("cd \"$ROOT\" && \"$JAVA_HOME\"/bin/" + command, Map.of("ROOT", ROOT.toString()));

        assertThat(run.succeeded().out()).contains("pack/write takes ", "64 B go by inject/write");
    }

    private List<String> completions(String line) throws Exception {
        Files.writeString(folder.resolve("complete"), """
                source 'o p/top/share/bash-completion/completions/wireplan'
                COMP_WORDS=($COMP_LINE) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_wireplan
                printf '%s\\n' "${COMPREPLY[@]}"
                """);
        return shell("bash complete", Map.of("COMP_LINE", line)).out().lines().toList();
    }

    private static void script(Path file, String body) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(file, "#!/bin/sh\n" + body + "\n"), PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private Cli wireplan(String command) throws IOException, InterruptedException {
        return shell(command, Map.of("WIREPLAN", ROOT.resolve("wireplan").toString()));
    }

    private Cli shell(String command, Map<String, String> environment) throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).as(command).isTrue();
        } finally {
            process.destroy();
        }
        return new Cli(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
