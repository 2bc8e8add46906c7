package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Profiles with parts left out, or with limits at their least. */
class SparseProfilesTest {
    private static final String NO_MESSAGES = """
        link: {latency: 600 ns, bandwidth: 400 Gb/s}
        nic: {post: 100 ns}
        host: {copy: {bandwidth: 20 GB/s}}
        """;

    @TempDir
    Path folder;

    @Test
    void noStepIsNegativeAmongManyRanksWithALateReceive() {
        JsonNode plan = Cli.run(
                        "plan send 16KiB --ranks 8 --origin-layout 64:256 --late-receive=20us -p textbook --format json")
                .succeeded()
                .json();

        assertThat(plan.findValues("breakdown"))
                .isNotEmpty()
                .allSatisfy(
                        breakdown -> assertThat(breakdown.findValues("time_ns")).allMatch(time -> time.asDouble() > 0));
    }

    @Test
    void aProtocolWhoseControlMessageDoesNotFitIsNotOffered() {
        Cli run = Cli.run("run put 8 --target-buffer unregistered -p textbook --set nic.max_message=7");

        assertThat(run.prose()).startsWith("No protocol can carry this put.").contains("nic.max_message");
    }

    @Test
    void theLimitThatRulesEverythingOutIsNamed() {
        assertThat(Cli.run("plan send 4KiB -p textbook --set nic.max_message=7").prose())
                .containsPattern("The commonest reason: [^.]* is over nic.max_message");
    }

    @Test
    void validateSweepsWhatAProfileCanDoAndListsTheRest() throws IOException {
        Cli run = Cli.run("validate --op put,send --max-size 4KiB --format json -p", saved("bare.yaml", NO_MESSAGES));

        assertThat(run.status()).as("no send, which --op named, was checked").isEqualTo(1);
        assertThat(run.json().get("cases").asInt()).isGreaterThan(20);
        assertThat(run.json().get("skipped").findValuesAsText("reason"))
                .contains(
                        "bare has no host.progress_thread.wakeup", "bare has no gpu section", "the profile has no am");
    }

    @Test
    void onAnotherMachineValidateSweepsWhatBothCanDo() throws IOException {
        Path bare = saved("bare.yaml", NO_MESSAGES);
        Path thread = saved("thread.yaml", "extends: bare.yaml\nhost: {progress_thread: {wakeup: 1 us}}\n");
        String sweep = "validate --op put --max-size 64 -p";

        for (Cli run : List.of(Cli.run(sweep, bare, "--on", thread), Cli.run(sweep, thread, "--on", bare))) {
            assertThat(run.succeeded().prose())
                    .contains("Skipped a progress thread: bare has no host.progress_thread.wakeup.");
        }
    }

    @ParameterizedTest
    @CsvSource({"nic.inject_limit=16B, inject/write", "nic.write=false, zcopy/write", "am.medium_limit=64B, am/medium"})
    void aScheduleThatOnlyThePlannersMachineCanRunIsSkipped(String change, String protocol) throws IOException {
        String[] value = change.split("[.=]", -1);
        Path lesser = saved("lesser.yaml", "extends: textbook\n%s: {%s: %s}\n".formatted((Object[]) value));

        JsonNode run = Cli.run(
                        "validate --op put --goal latency --max-size 1KiB -p textbook --format json --on", lesser)
                .json();

        assertThat(run.get("unverified").asInt()).isZero();
        assertThat(run.get("cases").asInt()).isPositive();
        assertThat(run.get("skipped").findValuesAsText("what")).contains(protocol + " on lesser");
    }

    private Path saved(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}
