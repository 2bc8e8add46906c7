package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.wireplan.profile.Key;
import org.wireplan.profile.Profiles;

class ProfilesCommandTest {
    @TempDir
    Path folder;

    @Test
    void theListHasEveryBuiltIn() {
        assertThat(Cli.run("profiles list --format json")
                        .succeeded()
                        .json()
                        .get("profiles")
                        .findValuesAsText("name"))
                .isEqualTo(Profiles.builtInNames());
    }

    @Test
    void checkNamesAPinThatCanNeverApply() {
        String profile = "extends: textbook\nthresholds: [{op: get, use: zcopy/write}, {op: put, use: zcopy}]\n";

        assertThat(Cli.piping(profile, "profiles check -").refusal())
                .contains("no protocol zcopy/write carries a get")
                .doesNotContain("carries a put");
    }

    @Test
    void showSaysWhereEachValueCameFromWithinAHundredColumns() {
        Cli show = Cli.run("profiles show slingshot-11 --set link.rails=2").succeeded();
        assertThat(show.prose())
                .contains("link.latency 1.63 us estimate [1]", "link.bandwidth 25 GB/s sourced [2]")
                .contains("link.rails 2 set", "default, as nic.inject_limit", "https://github.com/");
        assertThat(show.out().lines()).allMatch(line -> line.length() <= 100);
    }

    @Test
    void jsonGivesNumbersInNanosecondsAndBytes() {
        JsonNode values =
                Cli.run("profiles show -p textbook --format json").json().get("values");
        assertThat(values.get(0).get("key").asText()).isEqualTo("link.latency");
        assertThat(values.get(0).get("number").asDouble()).isEqualTo(1000);
        assertThat(values.get(1).get("number").asDouble()).isEqualTo(1e10);
    }

    @Test
    void aShownProfileCanBeSavedAndPipedBack() {
        String yaml = Cli.run("profiles show efa --set nic.write=true -o -")
                .succeeded()
                .out();
        assertThat(Cli.piping(yaml, "profiles check -").succeeded().prose()).contains("is valid", "1 set by hand");
    }

    @Test
    void checkReportsEveryFileAtOnce() throws IOException {
        Path one = Files.writeString(folder.resolve("one.yaml"), "extends: efa\nlink: {latncy: 1 us}\n");
        Path two = Files.writeString(folder.resolve("two.yaml"), "extends: efa\n\nlink: {bandwidth: 100}\n");
        assertThat(Cli.run("profiles check efa", one, two).refusal())
                .contains("one.yaml:2:", "Did you mean link.latency?", "two.yaml:3:", "has no unit");
    }

    @Test
    void aProfileMustBeNamedOnceAndCheckNeedsOne() {
        assertThat(Cli.run("profiles show efa -p shm").refusal()).contains("Name the profile once");
        assertThat(Cli.run("profiles check").refusal()).contains("Name the profile to check");
    }

    @Test
    void theSchemaDescribesKeys() {
        assertThat(Cli.run("profiles schema")
                        .succeeded()
                        .json()
                        .at("/properties/link/properties/mtu/description")
                        .asText())
                .isEqualTo("Payload per packet. Default: 4 KiB.");
    }

    @Test
    void theManualHasTheCurrentListOfKeys() throws IOException {
        String table = Cli.run("profiles schema --format markdown").succeeded().out();
        assertThat(table.lines()).hasSize(Key.values().length + 2);
        assertThat(Files.readString(Path.of(System.getProperty("wireplan.root"), "docs", "profiles.md")))
                .contains(table);
    }
}
