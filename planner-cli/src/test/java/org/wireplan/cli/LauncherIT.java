package org.wireplan.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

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
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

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
        Path maven = Files.writeString(folder.resolve("mvn"), """
                #!/bin/sh
                echo built | tee -a ../builds
                echo half >planner-cli/target/wireplan.jar
                sleep 1
                cp "$REAL_JAR" planner-cli/target/wireplan.jar
                """);
        Files.setPosixFilePermissions(maven, PosixFilePermissions.fromString("rwxr-xr-x"));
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
    void theArchiveRunsReadOnlyWithNoCacheAndCompletesProfileNames() throws Exception {
        Path archive;
        try (DirectoryStream<Path> found =
                Files.newDirectoryStream(ROOT.resolve("planner-cli/target"), "wireplan-*.tar.gz")) {
            archive = found.iterator().next();
        }
        Map<String, String> environment = Map.of("ARCHIVE", archive.toString(), "XDG_CACHE_HOME", "/dev/null/none");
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
    void theFirstRunSavesAClassDataArchiveAndLeavesNothingElse() throws Exception {
        Map<String, String> environment = Map.of(
                "SCRIPT", ROOT.resolve(SCRIPT).toString(),
                "WIREPLAN_JAR", ROOT.resolve("planner-cli/target/wireplan.jar").toString(),
                "XDG_CACHE_HOME", folder.resolve("cache").toString());

        shell("mkdir work && cd work && sh \"$SCRIPT\"" + PLAN, environment).succeeded();

        assertThat(folder.resolve("work")).isEmptyDirectory();
        assertThat(folder.resolve("cache/wireplan").toFile().listFiles())
                .singleElement()
                .matches(archive -> archive.length() > 0, "is not empty");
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
