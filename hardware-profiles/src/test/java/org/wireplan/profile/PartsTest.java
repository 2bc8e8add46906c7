package org.wireplan.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.wireplan.input.TextFile;

class PartsTest {
    @TempDir
    Path folder;

    static List<String> parts() {
        return Part.builtInNames();
    }

    @ParameterizedTest
    @MethodSource("parts")
    void aPartHasOnlyItsOwnKeysAndSaysWhereEachComesFrom(String name) {
        assertThat(Profiles.part(name).settings()).isNotEmpty().allSatisfy(setting -> {
            assertThat(setting.key().path())
                    .matches(Part.of(name).orElseThrow() == Part.GPU ? "gpu\\..*" : "(host|node)\\..*");
            assertThat(setting.provenance().kind())
                    .isIn(Provenance.Kind.SOURCED, Provenance.Kind.FITTED, Provenance.Kind.ESTIMATE);
        });
    }

    @ParameterizedTest
    @MethodSource("parts")
    void aPartLeavesNothingOfTheOneThatItReplaces(String name) {
        ProfileDocument direct = Profiles.load("slingshot-11").withPart(name);

        for (String earlier : Part.of(name).orElseThrow().names()) {
            assertThat(Profiles.load("slingshot-11").withPart(earlier).withPart(name))
                    .isEqualTo(direct);
        }
        assertThat(direct.name()).isEqualTo("slingshot-11");
        assertThat(direct.profile().link())
                .isEqualTo(Profiles.load("slingshot-11").profile().link());
        assertThat(direct.settings()).containsAll(Profiles.part(name).settings());
        assertThat(Profiles.read(new TextFile("saved.yaml", Profiles.write(direct))))
                .isEqualTo(direct);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[ib-hdr, grace, a100]", "[grace, a100, ib-hdr]", "\n  - ib-hdr\n  - A100\n  - Grace"})
    void extendsTakesAFabricAndItsPartsInAnyOrder(String list) {
        assertThat(Profiles.read(new TextFile("mine.yaml", "extends: " + list)).settings())
                .isEqualTo(Profiles.load("ib-hdr")
                        .withPart("grace")
                        .withPart("a100")
                        .settings());
    }

    @Test
    void laterFilesOfAListWinAndTwoMayShareABase() throws IOException {
        Files.writeString(folder.resolve("a.yaml"), "extends: textbook\nlink: {rails: 2, hops: 2}");
        Files.writeString(folder.resolve("b.yaml"), "link: {rails: 4}");
        Path both = Files.writeString(folder.resolve("c.yaml"), "extends: [textbook, a.yaml, b.yaml]");

        Link link = Profiles.load(both.toString()).profile().link();

        assertThat(List.of(link.rails(), link.hops())).containsExactly(4, 2);
    }

    @Test
    void aCycleThroughAListIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("a.yaml"), "extends: [textbook, a.yaml]");

        assertThatThrownBy(() -> Profiles.load(file.toString())).hasMessageContaining("cycle");
    }

    @Test
    void aFileIsLaidOverAMachineWhichKeepsItsName() throws IOException {
        Path file = Files.writeString(folder.resolve("host.yaml"), "name: x\nhost: {per_message: 45 ns}");

        HardwareProfile machine =
                Profiles.load("textbook").withPart(file.toString()).profile();

        assertThat(machine.name()).isEqualTo("textbook");
        assertThat(machine.am().handler().at(8)).isEqualTo(200 + 45);
    }

    @Test
    void aPartIsNoMachine() {
        assertThatThrownBy(() -> Profiles.load("h100")).hasMessageContaining("--with h100");
        assertThatThrownBy(() -> Profiles.load("ib-hdr").withPart("h10")).hasMessageContaining("h100");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "message_rate: 200 M/s | Use nic.gap: 5 ns",
                "message_rate: 250 Mpps | Use nic.gap: 4 ns",
                "message_rate: 100000000 | Use nic.gap: 10 ns",
                "message_rate: 200 | Use nic.gap, which is 1 /",
                "inline: 220 | Use nic.inject_limit: 220.",
                "max_sge: 30 | Use nic.iov.origin: 30."
            })
    void aDatasheetsWordPointsToTheKeyWithItsValue(String line, String advice) {
        assertThatThrownBy(() -> Profiles.read(new TextFile("nic.yaml", "extends: textbook\nnic: {" + line + "}")))
                .hasMessageContaining(advice);
    }
}
