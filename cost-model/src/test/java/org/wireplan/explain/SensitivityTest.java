package org.wireplan.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Planner;
import org.wireplan.profile.Key;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Provenance;

class SensitivityTest {
    private static final ProfileDocument TEXTBOOK = Profiles.load("textbook");

    /** Two imaginary protocols: one takes link.latency, 1,000 ns, and the other 11 times nic.post, 1,100 ns. */
    private static final Question RACE = machine -> {
        double wire = machine.link().latency().at(1);
        double cpu = 11 * machine.nic().post().at(1);
        return Optional.of(new Outcome(Math.min(wire, cpu), List.of(wire <= cpu ? "wire" : "cpu")));
    };

    private static final Question LATENCY =
            machine -> Optional.of(new Outcome(machine.link().latency().at(1), List.of("wire")));

    private static ProfileDocument latency(double nanos, Provenance provenance) {
        return TEXTBOOK.with(Key.LINK_LATENCY, nanos, provenance);
    }

    @Test
    void itFindsTheGainOfEachValueAndWhereTheChoiceChanges() {
        List<Sensitivity.Parameter> found =
                Sensitivity.of(RACE, TEXTBOOK).orElseThrow().parameters();
        assertThat(found).extracting(each -> each.setting().key()).containsExactly(Key.LINK_LATENCY, Key.NIC_POST);
        assertThat(found.get(0).gain()).isCloseTo(0.5, within(1e-9));
        assertThat(found.get(0).below()).isEmpty();
        assertThat(found.get(0).above().orElseThrow().factor()).isCloseTo(1.1, within(0.002));
        assertThat(found.get(1).gain()).isCloseTo(0.45, within(1e-9));
        assertThat(found.get(1).below().orElseThrow().factor()).isCloseTo(1 / 1.1, within(0.002));
        assertThat(found.get(1).below().orElseThrow().to()).isEqualTo("cpu");
    }

    @Test
    void aChoiceHangsOnlyOnEstimatesThatAreNearAFlip() {
        assertThat(Sensitivity.of(RACE, latency(1000, Provenance.GIVEN))
                        .orElseThrow()
                        .decisiveEstimates())
                .extracting(DecisiveEstimate::key)
                .containsExactly(Key.NIC_POST);
        assertThat(Sensitivity.of(RACE, latency(500, Provenance.GIVEN))
                        .orElseThrow()
                        .decisiveEstimates())
                .isEmpty();
    }

    @Test
    void aSmallGapIsTooCloseToCallOnlyIfItRestsOnEstimates() {
        // The winner's 1,000 ns could be 1,250 ns, and the loser's 1,100 ns could be 880 ns.
        Doubt doubt = Doubt.of(LATENCY, TEXTBOOK, latency(1100, Provenance.estimate("a guess")));
        assertThat(doubt.nanos()).isCloseTo(Math.hypot(250, 220), within(1e-6));
        assertThat(doubt.tooCloseToCall()).isTrue();
        assertThat(doubt.keys()).containsExactly(Key.LINK_LATENCY);
        assertThat(Doubt.of(LATENCY, TEXTBOOK, latency(1300, Provenance.GIVEN)).tooCloseToCall())
                .isFalse();
        assertThat(Doubt.of(LATENCY, latency(1000, Provenance.GIVEN), latency(1001, Provenance.GIVEN))
                        .nanos())
                .isZero();
    }

    @Test
    void estimatesThatBothSidesShareCancel() {
        Question put = Question.of(Planner.on(TEXTBOOK.profile()), Operation.of(OperationKind.PUT, 8));
        assertThat(Doubt.of(put, TEXTBOOK, TEXTBOOK.with(List.of("nic.post=200ns")))
                        .tooCloseToCall())
                .isFalse();
    }

    @Test
    void machinesAreRankedWithTheDoubtBetweenNeighbours() {
        List<ProfileDocument> machines =
                List.of(latency(5000, Provenance.GIVEN), TEXTBOOK, latency(1100, Provenance.GIVEN));
        assertThat(Standing.rank(LATENCY, machines))
                .extracting(Standing::machine, Standing::tooCloseToCall)
                .containsExactly(tuple(1, false), tuple(2, true), tuple(0, false));
    }
}
