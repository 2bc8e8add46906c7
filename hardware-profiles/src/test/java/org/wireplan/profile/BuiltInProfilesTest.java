package org.wireplan.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.input.TextFile;

class BuiltInProfilesTest {
    static List<String> names() {
        return Profiles.builtInNames();
    }

    @ParameterizedTest
    @MethodSource("names")
    void everyValueHasASourceOrIsMarkedAsAnEstimate(String name) {
        ProfileDocument document = Profiles.load(name);
        assertThat(document.profile().name()).isEqualTo(name);
        assertThat(document.settings()).allSatisfy(setting -> {
            Provenance provenance = setting.provenance();
            assertThat(provenance.kind()).isNotIn(Provenance.Kind.GIVEN, Provenance.Kind.SET);
            if (provenance.kind() == Provenance.Kind.SOURCED) {
                assertThat(provenance.note()).containsPattern("https?://|own measurement");
            }
            if (provenance.kind() == Provenance.Kind.FITTED) {
                assertThat(provenance.note()).containsPattern("https?://|samples/measurements/");
            }
        });
    }

    @ParameterizedTest
    @MethodSource("names")
    void whatIsWrittenReadsBackEqual(String name) {
        ProfileDocument document = Profiles.load(name);
        assertThat(Profiles.read(new TextFile("saved.yaml", Profiles.write(document))))
                .isEqualTo(document);
    }

    @Test
    void theTextbookIsTheSpecificationsPlusAProgressThread() {
        Path file = Path.of(System.getProperty("wireplan.shared", ""), "profiles", "textbook.yaml");
        assumeTrue(Files.exists(file));
        assertThat(Profiles.load(file.toString())
                        .with(List.of("host.progress_thread.wakeup=5us"))
                        .profile())
                .isEqualTo(Profiles.load("textbook").profile());
    }
}
