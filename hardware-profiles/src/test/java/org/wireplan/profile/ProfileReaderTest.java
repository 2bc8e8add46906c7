package org.wireplan.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;

class ProfileReaderTest {
    private static final String MINIMAL = """
            link: {latency: 1 usec, bandwidth: 100 Gbps}
            nic: {post: 100 ns}
            host:
              copy: {bandwidth: 10 GB/s}
            """;

    @TempDir
    Path folder;

    private static ProfileDocument read(String text) {
        return Profiles.read(new TextFile("cluster.yaml", text));
    }

    @Test
    void fourKeysMakeAProfileAndTheRestAreMarkedAsDefaults() {
        ProfileDocument document = read(MINIMAL);
        assertThat(document.name()).isEqualTo("cluster");
        assertThat(document.settings())
                .filteredOn(setting -> setting.provenance().kind() != Provenance.Kind.DEFAULT)
                .hasSize(4);
        assertThat(document.profile().link().bandwidth()).isEqualTo(BySize.of(12.5));
        assertThat(document.profile().am()).isNull();
    }

    @Test
    void aFileAsPeopleSaveItReadsTheSame() {
        String saved = "\uFEFF# ours\n---\n"
                + MINIMAL.replace("link", "LINK").replace("  ", "\u00a0\u00a0").replace("\n", "\r\n") + "---\n";
        assertThat(read(saved)).isEqualTo(read(MINIMAL));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            nic: {inject_limt: 1}            | nic.inject_limt is not a key. Did you mean nic.inject_limit?
            inject_limit: 1                  | Did you mean nic.inject_limit?
            link: {hops: 1, hops: 2}         | link.hops is given twice
            {link: {hops: 1}, link.hops: 2}  | link.hops is given twice
            link: {bandwidth: 100}           | link.bandwidth: "100" has no unit
            link: {bandwidth: 0 GB/s}        | link.bandwidth: a bandwidth cannot be zero
            link: {latency: -1 us}           | link.latency: "-1 us" is negative
            link: {latency: 2 h}             | from zero to one hour
            link: {mtu: 0}                   | link.mtu: it cannot be zero
            link: {mtu: 99999999999999999999}| too large
            link: {rails: 65}                | The most is 64
            link: {rails: 1.5}               | not a count
            link: 5                          | link: expected keys
            link: {latency: [{up_to: 1, value: 1 us}]} | the last band must
            link: {latency: [{value: 1 us}, {value: 2 us}]} | larger than the one before
            nic: {driven_by: magic}          | not hardware or cpu
            nic.atomics.types.double: [bxor] | bxor needs an integer type
            gpu: {direct: {bandwidth: 1 GB/s}} | gpu.copy.launch is missing
            thresholds: [{op: put, use: zcpy}] | Did you mean zcopy?
            thresholds: [{op: put}]          | thresholds.use is missing
            thresholds: [{op: put, use: am, from: 2, to: 1}] | from (2 B) is over to (1 B)
            ucx: [{transport: tcp}]          | a lane needs
            sources: {link.latncy: x}        | Did you mean link.latency?
            format: 2                        | format 2 is later
            {name: &a x, description: *a}    | *a is a YAML alias
            link: {latency: 1 us             | not valid YAML
            """)
    void aMistakeNamesItsLineAndCause(String yaml, String message) {
        String text =
                yaml.startsWith("{") ? "\n{extends: textbook, " + yaml.substring(1) : "extends: textbook\n" + yaml;
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(InputException.class)
                .hasMessageMatching("(?s)cluster.yaml:2: .*")
                .hasMessageContaining(message);
    }

    @Test
    void allMistakesComeAtOnceInOrderAndOnlyOnce() {
        assertThatThrownBy(() -> read("link:\n  latncy: 1 us\n  bandwidth: 100\nnic:\n  post: 1 ns\nhost:\n  copy:\n"))
                .isInstanceOfSatisfying(
                        InputException.class,
                        e -> assertThat(e.problems())
                                .map(problem -> problem.replaceFirst("(:\\d+: \\S+).*", "$1"))
                                .containsExactly(
                                        "cluster.yaml:2: link.latncy",
                                        "cluster.yaml:3: link.bandwidth:",
                                        "cluster.yaml:7: host.copy.bandwidth"));
    }

    @Test
    void inputPastTheLimitsIsRefused() {
        assertThatThrownBy(() -> read("# nothing\n")).hasMessageContaining("is empty");
        assertThatThrownBy(() -> read("a: " + "[".repeat(60) + "]".repeat(60))).hasMessageContaining("50 levels");
        assertThatThrownBy(() -> read("a: " + "x".repeat(200_000))).hasMessageContaining("100,000 characters");
        assertThatThrownBy(() -> read("- 1\n".repeat(100_001))).hasMessageContaining("100,000 values");
        assertThatThrownBy(() -> read(MINIMAL + "---\n" + MINIMAL)).hasMessageContaining("second YAML document");
        assertThatThrownBy(() -> Profiles.load("ib-edrr")).hasMessageContaining("Did you mean ib-edr?");
    }

    @Test
    void extendsMergesDeeplyAndAChangedValueLosesTheOldSource() throws IOException {
        Files.createDirectory(folder.resolve("site"));
        Files.writeString(folder.resolve("base.yaml"), "extends: ib-edr\nlink: {bandwidth: 5 GB/s}\n");
        Path child = Files.writeString(folder.resolve("site/ours.yaml"), "extends: ../base.yaml\nnic: {iov: null}\n");
        ProfileDocument ours = Profiles.load(child.toString());
        assertThat(ours.name()).isEqualTo("ours");
        assertThat(ours.profile().nic().iov()).isNull();
        assertThat(ours.setting(Key.LINK_BANDWIDTH)).contains(new Setting(Key.LINK_BANDWIDTH, 5, Provenance.GIVEN));
        assertThat(ours.setting(Key.LINK_MTU)).isEqualTo(Profiles.load("ib-edr").setting(Key.LINK_MTU));
    }

    @Test
    void aCycleIsNamedAndNothingElseIsBlamed() throws IOException {
        Path one = Files.writeString(folder.resolve("one.yaml"), "extends: two.yaml\n");
        Files.writeString(folder.resolve("two.yaml"), "extends: ./one.yaml\n");
        assertThatThrownBy(() -> Profiles.load(one.toString()))
                .isInstanceOfSatisfying(
                        InputException.class,
                        e -> assertThat(e.problems())
                                .singleElement()
                                .asString()
                                .contains("two.yaml:1: extends: there is a cycle"));
    }

    @Test
    void aDamagedFileGivesAProfileOrAnInputError() {
        String clean = TextFile.read("f", getClass().getResourceAsStream("format-1.yaml"))
                .text();
        String noise = ":-[]{}&*!|>'\"#%@, \n\t09e.?\u0085\uFFFE";
        Random random = new Random(3);
        int refused = 0;
        for (int round = 0; round < 400; round++) {
            StringBuilder text = new StringBuilder(round % 7 == 0 ? clean.toUpperCase(Locale.ROOT) : clean);
            for (int edit = random.nextInt(3); edit >= 0; edit--) {
                text.setCharAt(random.nextInt(text.length()), noise.charAt(random.nextInt(noise.length())));
            }
            try {
                assertThat(read(text.substring(0, round % 3 == 0 ? random.nextInt(text.length()) : text.length()))
                                .profile())
                        .isNotNull();
            } catch (InputException e) {
                assertThat(e).hasMessageStartingWith("cluster.yaml");
                refused++;
            }
        }
        assertThat(refused).isBetween(100, 399);
    }

    @ParameterizedTest
    @ValueSource(strings = {"am:", "am:\n  # header: 8 B", "nic: {write: }", "link:\n  latency:", "thresholds:"})
    void whatIsLeftEmptyKeepsWhatIsInherited(String empty) {
        assertThat(Profiles.values(Profiles.read(new TextFile("p", "extends: textbook\n" + empty + "\n"))))
                .isEqualTo(Profiles.values(Profiles.load("textbook")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "~"})
    void aWrittenNullRemoves(String word) {
        assertThat(Profiles.read(new TextFile("p", "extends: textbook\nam: " + word))
                        .profile()
                        .am())
                .isNull();
    }

    @Test
    void aWholeNumberMayHaveAnyOfYamlsForms() {
        assertThat(Profiles.values(Profiles.read(new TextFile(
                        "p",
                        "extends: textbook\nlink: {rails: 2.0, mtu: 0x1000, hops: 0o10}\nnic: {queue_depth: 1e3}"))))
                .containsAllEntriesOf(
                        Map.of("link.rails", "2", "link.mtu", "4 KiB", "link.hops", "8", "nic.queue_depth", "1000"));
        assertThatThrownBy(() -> Profiles.read(new TextFile("p", "extends: textbook\nlink: {rails: 2.5}")))
                .hasMessageContaining("is not a count");
    }
}
