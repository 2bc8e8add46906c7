package org.wireplan.tune;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Ratio;
import org.wireplan.advice.Recommendation;
import org.wireplan.tune.Measurement.Phase;
import org.wireplan.tune.Tuning.Verdict;

/** Draws the verdict from a recording. A live tuning and the file that it saved both end here, so they agree. */
record Findings(TuneRequest request, Recording recording, Settings inherited, List<String> notes) {

    /** Nothing if the defaults or their times are missing. */
    Optional<Chooser> chooser() {
        Map<Settings, ProtocolRanges> tables = recording.tables(request.scenario());
        List<Measurement> points = recording.of(request.scenario(), Phase.SEARCH);
        return points.isEmpty() || !tables.containsKey(Settings.DEFAULTS)
                ? Optional.empty()
                : Optional.of(new Chooser(request.space(), points, tables, request.sizes()));
    }

    /** Whether every protocol that some setting selects at a timed size has a time there. */
    private boolean timedEverySetting() {
        List<Measurement> points = recording.of(request.scenario(), Phase.SEARCH);
        MeasuredPredictor costs = new MeasuredPredictor(points);
        return recording.tables(request.scenario()).values().stream()
                .allMatch(table -> points.stream()
                        .map(Measurement::shape)
                        .allMatch(shape -> Double.isFinite(costs.nanos(table, shape))));
    }

    /** For a search that found no promising settings. That means something only if it was repeated. */
    Tuning withoutProposal(boolean finished) {
        int repeats = PairedRounds.byRepeat(recording.of(request.scenario(), Phase.SEARCH))
                .size();
        Verdict verdict = finished && repeats > 1 && timedEverySetting() ? Verdict.NOTHING_TO_GAIN : Verdict.UNFINISHED;
        return new Tuning(
                request.scenario(),
                verdict,
                Optional.empty(),
                List.of(),
                Optional.empty(),
                List.of(),
                readings(),
                notes);
    }

    /** Judges settings by the recording's confirmation rounds. */
    Tuning confirmed(Chooser chooser, Chooser.Option option, boolean harmIsOpen) {
        List<PairedComparison> sideEffects = request.scenario().sideEffectsOf(option.settings()).stream()
                .flatMap(other -> confirmation(other, option.settings()).stream())
                .toList();
        Optional<PairedComparison> comparison = confirmation(request.scenario(), option.settings());
        return judge(
                chooser,
                option,
                comparison,
                sideEffects,
                harmIsOpen && !request.allowLoss() ? Verdict.UNFINISHED : Verdict.CONFIRMED);
    }

    Tuning judge(
            Chooser chooser,
            Chooser.Option option,
            Optional<PairedComparison> comparison,
            List<PairedComparison> sideEffects,
            Verdict ifItGains) {
        ProtocolRanges defaults = table(request.scenario(), Settings.DEFAULTS).orElseThrow();
        Recommendation proposal = new Recommendation(
                option.settings().variables(),
                Ratio.exactly(chooser.predictedGain(option)),
                Basis.INFERENCE,
                sideEffects.stream().map(PairedComparison::effect).toList(),
                Optional.empty());
        boolean loses = !request.allowLoss()
                && !Tuning.losses(request.scenario(), sideEffects).isEmpty();
        Verdict verdict = comparison
                .map(result ->
                        !result.showsAGain() ? Verdict.WITHIN_NOISE : loses ? Verdict.LOSES_ELSEWHERE : ifItGains)
                .orElse(Verdict.UNFINISHED);
        return new Tuning(
                request.scenario(),
                verdict,
                Optional.of(proposal),
                ProtocolChange.between(defaults, option.table()),
                comparison,
                sideEffects,
                readings(),
                notes);
    }

    Optional<PairedComparison> confirmation(Scenario scenario, Settings settings) {
        PairedRounds rounds = PairedRounds.of(recording.of(scenario, Phase.CONFIRM).stream()
                .filter(point -> point.trial().settings().isDefault()
                        || point.trial().settings().equals(settings))
                .toList());
        return table(scenario, Settings.DEFAULTS)
                .flatMap(before -> table(scenario, settings)
                        .flatMap(after -> rounds.compare(scenario, before, after, request.sizes())));
    }

    Optional<ProtocolRanges> table(Scenario scenario, Settings settings) {
        return Chooser.tableOf(settings, request.space(), recording.tables(scenario));
    }

    private Readings readings() {
        return new Readings(request.scenario(), recording, inherited);
    }
}
