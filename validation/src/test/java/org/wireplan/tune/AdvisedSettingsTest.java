package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.knob.Knob;
import org.wireplan.knob.KnobSetting;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Profiles;

/** Every setting that diagnose, tune or export can print is one that the library's policy takes. */
class AdvisedSettingsTest {
    static Stream<Library> libraries() {
        return Stream.of(Library.values()).filter(Library::hasRules);
    }

    @ParameterizedTest
    @MethodSource("libraries")
    void isTakenByThePolicyOrPassedOverWithANote(Library library) {
        List<String> settings = new ArrayList<>();
        library.remedies().forEach(remedy -> settings.add(remedy.assignment(8192)));
        library.knobs().forEach(knob -> knob.trials().forEach(value -> settings.add(knob.name() + "=" + value)));
        for (OperationKind op : SearchSpace.OPERATIONS.getOrDefault(library, List.of())) {
            SearchSpace space = SearchSpace.of(library, op);
            space.thresholds().forEach(threshold -> settings.add(threshold.name() + "=8192"));
            space.forcings(op)
                    .forEach(forcing -> settings.addAll(
                            List.of(forcing.settings().toString().split(" "))));
        }

        assertThat(settings).isNotEmpty().allSatisfy(text -> {
            KnobSetting setting = KnobSetting.parse(text, "--knob");
            LibraryPolicy policy = library.policy().with(List.of(setting));
            assertThat(policy.settings().containsKey(setting.name()))
                    .isNotEqualTo(policy.notes(Profiles.load("textbook").profile()).stream()
                            .anyMatch(note -> note.matches("Not modelled.*" + setting.name() + "\\.")));
        });
    }

    @Test
    void aLibraryListsTheKnobOfTheOneBeneathItAndNoCopy() {
        Knob<?> threshold = Library.UCX.remedies().get(0).knob();

        assertThat(Library.OPEN_MPI.remedies())
                .filteredOn(remedy -> remedy.knob().name().equals("UCX_RNDV_THRESH"))
                .singleElement()
                .satisfies(
                        remedy -> assertThat(remedy.knob()).isSameAs(threshold),
                        remedy -> assertThat(remedy.applies()).isEqualTo("over UCX"));
    }

    @Test
    void aLibraryWithoutRulesHasNoPolicy() {
        assertThatThrownBy(() -> Library.parse("impi").policy())
                .hasMessage(
                        "Wireplan does not know how intel-mpi chooses. It can follow ucx, mpich, bgq, gasnet, open-mpi or libfabric.");
    }
}
