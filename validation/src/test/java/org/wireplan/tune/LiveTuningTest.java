package org.wireplan.tune;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.wireplan.tune.Fixtures.SEND;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.tune.Tuning.Verdict;

class LiveTuningTest {
    private final ModelUcx tooEarly = new ModelUcx(1024, 1);

    @Test
    void theThresholdMovesToTheCrossoverAndNothingElseIsSet() {
        Tuning tuning = tooEarly.tune(Rig.local());

        assertThat(tuning.verdict()).isEqualTo(Verdict.CONFIRMED);
        assertThat(tuning.settings()).containsOnlyKeys("UCX_RNDV_THRESH");
        assertThat(Long.parseLong(tuning.settings().get("UCX_RNDV_THRESH"))).isBetween(40_000L, 49_152L);
        assertThat(tuning.sideEffects()).extracting(PairedComparison::scenario).containsExactly(SEND.otherGoal());
        assertThat(tuning.notes()).singleElement().asString().contains("did not run", "put_zcopy");
        assertThat(tuning.script()).contains("\nexport UCX_RNDV_THRESH=4");
    }

    @Test
    void eachProtocolsCostIsRecovered() {
        assertThat(tooEarly.tune(Rig.local()).readings().costs())
                .filteredOn(cost -> cost.protocol().equals("rendezvous"))
                .singleElement()
                .satisfies(cost -> {
                    assertThat(cost.fixedNanos()).isCloseTo(31000, withinPercentage(5));
                    assertThat(cost.nanosPerUnit()).isCloseTo(0.25, withinPercentage(5));
                });
    }

    @Test
    void theConfirmationTakesTurnsOnSizesThatTheSearchNeverTimed() {
        Tuning tuning = tooEarly.tune(Rig.local());
        List<Shape> fresh = tuning.comparison().orElseThrow().rows().stream()
                .map(PairedComparison.Row::shape)
                .toList();
        List<ModelUcx.Call> timed =
                tooEarly.calls.stream().filter(call -> !call.shapes().isEmpty()).toList();
        List<ModelUcx.Call> search = timed.stream()
                .takeWhile(call -> !call.shapes().containsAll(fresh))
                .toList();

        assertThat(search)
                .flatExtracting(ModelUcx.Call::shapes)
                .hasSizeBetween(50, 250)
                .doesNotContainAnyElementsOf(fresh);
        assertThat(timed.subList(search.size(), search.size() + 9))
                .extracting(call -> call.settings().isDefault())
                .containsExactly(true, true, false, false, true, true, true, false, true);
    }

    @Test
    void noiseAloneIsNotRecommended() {
        List<Tuning> tunings = IntStream.range(0, 30)
                .mapToObj(seed -> {
                    ModelUcx wellTuned = new ModelUcx(300_000, seed);
                    wellTuned.rendezvousPerByte = 0.9;
                    wellTuned.noise = 0.5;
                    return wellTuned.tune(Rig.local());
                })
                .toList();

        assertThat(tunings)
                .as("searches that noise misled")
                .anyMatch(tuning -> tuning.proposal().isPresent());
        assertThat(tunings).allMatch(tuning -> tuning.settings().isEmpty() && tuning.gain() == 1);
    }

    @Test
    void aHangIsReportedAndTheRestGoesOn() {
        tooEarly.hangs = call -> tooEarly.calls.size() == 12;

        Tuning tuning = tooEarly.tune(Rig.local());

        assertThat(tuning.confirmed()).isTrue();
        assertThat(tuning.notes()).anyMatch(note -> note.contains("hung, and was ended after 15"));
    }

    @Test
    void settingsThatAlwaysHangAreDroppedAndNoVerdictRestsOnTheGap() {
        ModelUcx allEager = new ModelUcx(1L << 40, 1);
        allEager.hangs = call -> !call.shapes().isEmpty()
                && call.settings().get("UCX_RNDV_THRESH").equals("0");

        Tuning tuning = allEager.tune(Rig.local());

        assertThat(allEager.calls).filteredOn(allEager.hangs).hasSize(2);
        assertThat(tuning.verdict()).isEqualTo(Verdict.UNFINISHED);
    }

    @Test
    void defaultsThatDoNotRunAreAnError() {
        tooEarly.hangs = call -> true;

        assertThatThrownBy(() -> tooEarly.tune(Rig.local()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("hung");
    }

    @Test
    void aBudgetTooSmallToConfirmIsKeptAndRecommendsNothing() {
        Tuning tuning = tooEarly.tune(Rig.local().withBudget(Duration.ofSeconds(5)));

        assertThat(tooEarly.clock).isLessThanOrEqualTo(5_000_000_000L);
        assertThat(tuning.verdict()).isEqualTo(Verdict.UNFINISHED);
        assertThat(tuning.proposal()).isPresent();
        assertThat(tuning.settings()).isEmpty();
    }

    @Test
    void theSavedFileGivesTheSameAnswer() {
        Tuning live = tooEarly.tune(Rig.local());

        Tuning saved = Tuner.fromSaved(
                TuneRequest.of(SEND), new TextFile("saved.csv", live.readings().csv()));

        assertThat(saved.script()).isEqualTo(live.script());
    }

    @Test
    void theSearchAloneIsEnoughToTuneFrom() {
        Tuning live = tooEarly.tune(Rig.local());
        String search = live.readings().csv().replaceAll("(?m)^.*,confirm,.*\n", "");

        Tuning saved = Tuner.fromSaved(TuneRequest.of(SEND), new TextFile("saved.csv", search));

        assertThat(saved.verdict()).isEqualTo(Verdict.HELD_OUT);
        assertThat(saved.settings()).isEqualTo(live.settings());
    }
}
