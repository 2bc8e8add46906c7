package org.wireplan.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.wireplan.input.TextFile;
import org.wireplan.knob.Knob;
import org.wireplan.knob.KnobSetting;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Table;
import org.wireplan.plan.Tables;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;

class LibraryPolicyTest {
    private static final HardwareProfile TEXTBOOK = Profiles.load("textbook").profile();
    private static final Operation PUT = Operation.of(OperationKind.PUT, 4096);

    @ParameterizedTest
    @MethodSource("withRules")
    void everyDefaultAndTrialIsInTheKnobsOwnSyntax(Library library) {
        for (Knob<?> knob : library.knobs()) {
            Stream.concat(Stream.of(knob.defaultValue()), knob.trials().stream())
                    .forEach(value -> assertThat(
                                    library.policy().with(knob.name(), value).settings())
                            .containsEntry(knob.name(), value));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ucx   | UCX_RNDV_TRESH            | 1       | Did you mean UCX_RNDV_THRESH?
            ucx   | ZCOPY_THRESH              | 1       | Did you mean UCX_ZCOPY_THRESH?
            ucx   | UCX_RNDV_THRESH           | 16KiB   | not a size as UCX writes it
            ucx   | UCX_RNDV_THRESH           | intar:8k | Did you mean inter?
            ucx   | UCX_BCOPY_BW              | 0MBps   | cannot be zero
            ucx   | ucx_version               | 1.13    | Write 1.19, 1.20 or later
            mpich | MPICH_CH4_IOV_DENSITY_MIN | 16k     | with no unit
            bgq   | --with-bgq-mr             | basik   | Did you mean basic?
            gasnet | GASNETE_GETPUT_MEDIUM_LONG_THRESHOLD | 65457 | must not be over max_medium, 65456
            """)
    void refusesWhatTheLibraryWouldNotTake(String library, String name, String value, String message) {
        assertThatThrownBy(() -> Library.parse(library).policy().with(name, value))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            16kb               | REMOTE | 16384
            intra:1K,inter:2M  | REMOTE | 2097152
            intra:1K,inter:2M  | NODE   | 1024
            inter:300,4k       | NODE   | 4096
            """)
    void readsUcxsThresholdsAsUcxDoes(String value, Peer peer, long firstRendezvous) {
        Planner planner = Planner.on(TEXTBOOK).with(Library.UCX.policy().with("UCX_RNDV_THRESH", value));
        Table table =
                Tables.overSize(planner, Operation.of(OperationKind.SEND, 0).withPeer(peer), 0.5);

        assertThat(table.at(firstRendezvous - 1).protocol()).startsWith("egr/");
        assertThat(table.at(firstRendezvous).protocol()).startsWith("rndv/");
    }

    @Test
    void aFileMayHoldOtherVariablesButNoSlips() {
        LibraryPolicy policy =
                Library.UCX.policy().with(KnobSetting.read(new TextFile("env", "OMP_NUM_THREADS=4\nUCX_TM_THRESH=1K")));

        assertThat(policy.notes(TEXTBOOK)).singleElement().asString().contains("UCX_TM_THRESH, OMP_NUM_THREADS");
        assertThatThrownBy(() -> policy.with(KnobSetting.read(new TextFile("env", "\nUCX_ZCOPY_TRESH=1"))))
                .hasMessageContainingAll("env:2", "UCX_ZCOPY_THRESH");
    }

    @ParameterizedTest
    @MethodSource("withRules")
    void aJobsOwnVariablesAreNoSlips(Library library) {
        String job =
                "PWD=/home\nMAIL=/var/mail\nWINDOW=0\nSIZE=1024\nBUILD=release\nCUDA_VERSION=12\nGPUS_PER_NODE=4\n";
        LibraryPolicy policy = library.policy().with(KnobSetting.read(new TextFile("env", job)));

        assertThat(policy.settings()).isEmpty();
        assertThat(policy.notes(TEXTBOOK))
                .last()
                .asString()
                .contains("passed over: PWD, MAIL, WINDOW, SIZE, BUILD and 2 more");
    }

    @Test
    void aFilesVariableThatLacksOnlyItsPrefixIsASlip() {
        assertThatThrownBy(() -> Library.UCX.policy().with(KnobSetting.read(new TextFile("env", "RNDV_THRESH=8k"))))
                .hasMessageContaining("Did you mean UCX_RNDV_THRESH?");
    }

    @Test
    void aJavaCallersErrorNamesNoFlag() {
        assertThatThrownBy(() -> Library.UCX.policy().with("UCX_RNDV_THRESH", "big"))
                .hasMessageStartingWith("UCX_RNDV_THRESH: ");
    }

    @Test
    void ucxSaysWhenItsDevicesCannotBeChosen() {
        assertThat(Library.UCX.policy().with("UCX_NET_DEVICES", "eth0").notes(TEXTBOOK))
                .singleElement()
                .asString()
                .contains("UCX_NET_DEVICES", "no effect");
    }

    @Test
    void mpichNamesTheRuleWithItsFigures() {
        Plan plan = plan(Library.MPICH.policy(), PUT.withTargetLayout(Layout.strided(8, 16)));

        assertThat(plan.rule().orElseThrow())
                .startsWith("target density 8 B is under MPIR_CVAR_CH4_IOV_DENSITY_MIN, 16384");
    }

    @Test
    void aLibrarysHeadersReplaceTheProfiles() {
        Plan plan = plan(Library.GASNET.policy(), PUT);

        // Copy 214.8, post, fetch, 4,120 B on the wire, latency, handler, copy; then post, 12 B, latency, handler.
        double expected = 214.8 + 100 + 400 + 412 + 1000 + 200 + 214.8 + 100 + 1.2 + 1000 + 200;
        assertThat(plan.best().orElseThrow().timeNanos()).isCloseTo(expected, within(1e-6));
        // The fastest is a write from the user's buffer.
        assertThat(plan.regret()).isCloseTo(expected / (100 + 400 + 409.6 + 1000 + 1000 + 50) - 1, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"1, 170, 256, 63", "4, 42, 64, 15", "32, 5, 8, 1", "64, 2, 4, 0"})
    void blueGeneSharesOutItsContextsAndThreads(String ppn, int transmit, int receive, int threads) {
        LibraryPolicy policy = Library.BGQ.policy().with("ppn", ppn).with("progress", "auto");

        assertThat(policy.notes(TEXTBOOK).get(0))
                .contains(" " + transmit + " transmit", " " + receive + " receive", " " + threads + " progress");
        assertThat(plan(policy, PUT).best().isPresent()).isEqualTo(threads > 0);
    }

    private static Plan plan(LibraryPolicy policy, Operation op) {
        return Planner.on(TEXTBOOK).with(policy).plan(op);
    }

    static Stream<Library> withRules() {
        return Stream.of(Library.values()).filter(Library::hasRules);
    }
}
