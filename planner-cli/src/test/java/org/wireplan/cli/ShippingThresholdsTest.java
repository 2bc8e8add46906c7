package org.wireplan.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShippingThresholdsTest {
    private static final Path PROFILES = Path.of(System.getProperty("wireplan.root"), "samples/profiles");
    private static final Path DATASHEET = PROFILES.resolve("datasheet.yaml");

    @Test
    void checkNamesWhatIsZeroWhatIsOffAndWhatMatters() {
        JsonNode profile = Cli.run("profiles check --format json", DATASHEET)
                .succeeded()
                .json()
                .at("/profiles/0");

        assertThat(profile.get("zero"))
                .map(JsonNode::asText)
                .contains("nic.fetch", "nic.poll", "am.header")
                .doesNotContain("nic.gap");
        assertThat(profile.get("off"))
                .map(JsonNode::asText)
                .contains("host.buffers", "nic.zcopy", "am.unexpected_limit")
                .doesNotContain("nic.iov");
        assertThat(profile.get("missing").findValuesAsText("key")).contains("host.buffers", "nic.fetch", "nic.zcopy");
    }

    @Test
    void aSingleMessageNeedsNoBounceBuffers() {
        for (String operation : List.of(
                "send 0", "send 200 --protocol inject/send", "send 8KiB --protocol zcopy/eager", "fetch-atomic")) {
            Cli.run("run " + operation + " -p", DATASHEET).succeeded();
        }
        assertThat(Cli.run("plan send 8 --protocol pack/eager -p", DATASHEET).prose())
                .contains("has no host.buffers");
    }

    @Test
    void aTableSaysWhatItsProfileLeavesOut() {
        assertThat(Cli.run("table send -p", DATASHEET).prose())
                .contains("leaves out host.buffers, nic.fetch, nic.zcopy, am.unexpected_limit.");
        assertThat(Cli.run("table send -p", PROFILES.resolve("new-nic.yaml")).prose())
                .startsWith("send: inject/send up to 220 B, then pack/eager")
                .doesNotContain("leaves out");
    }

    @Test
    void theStarterProfileSends() {
        for (String size : List.of("0", "8", "1GiB")) {
            Cli.run("plan send " + size + " -p", PROFILES.resolve("minimal.yaml"))
                    .succeeded();
        }
    }

    @Test
    void theHeaderBoundsEagerSendsAndWarnsOfHoles() {
        Cli bare = Cli.run("export --for c-header --op send,get -p", DATASHEET).succeeded();
        Cli buffered = Cli.run("export --for c-header --op send --reuse 1 --set host.buffers.count=8 -p", DATASHEET);

        assertThat(bare.err())
                .contains("Warning: no send from 241 B with blocks of 8 B: the profile has no host.buffers.");
        assertThat(bare.out())
                .contains(" * Warning: no send from 241 B", "WIREPLAN_ZCOPY_READ")
                .doesNotContain("EMULATION");
        assertThat(buffered.out())
                .contains("eager sends end at a default of 64 KiB")
                .doesNotContain("Warning: no")
                .doesNotContainPattern("UINT64_MAX, \\w+EAGER");
    }

    @Test
    void theHeaderHoldsThePlannersOwnChoicesAndSaysWhatShapedThem() {
        String export = "export --for c-header --op put -p textbook --reuse 1 --set 'thresholds=[{op: put, use: am}]'";

        assertThat(Cli.run(export).out())
                .contains("WIREPLAN_PUT_INJECT_WRITE_MAX", "--reuse 1", "thresholds=[{op: put, use: am}]");
        assertThat(Cli.run(export + " --pins").out())
                .contains("thresholds force some choices")
                .doesNotContain("INJECT_WRITE");
        assertThat(Cli.run(export + " --pins --robust").refusal()).contains("cannot go with");
        assertThat(Cli.run("export --for ucx --robust").refusal()).contains("--robust is for --for c-header");
    }

    @Test
    void aGainInsideTheProfilesErrorIsNoAdvice() {
        assertThat(Cli.run("export --for ucx -p ib-edr --op send").out())
                .contains("Keep the defaults")
                .doesNotContain("\nexport");
    }
}
