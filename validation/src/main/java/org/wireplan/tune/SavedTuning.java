package org.wireplan.tune;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.input.TextFile;
import org.wireplan.tune.Measurement.Phase;
import org.wireplan.tune.Tuning.Verdict;

/** Tunes from a file. With nothing to run, each repeat in turn is left out of the choice and scores it. */
final class SavedTuning {
    private final TuneRequest request;
    private final List<String> notes = new ArrayList<>();
    private final Recording recording;
    private final Findings findings;

    SavedTuning(TuneRequest request, TextFile file) {
        this.request = request;
        this.recording = select(RecordingReader.read(file), file.name());
        this.findings = new Findings(request, recording, Settings.DEFAULTS, notes);
    }

    Tuning tune() {
        Chooser chooser = minding(findings.chooser().orElseThrow());
        Optional<Chooser.Option> confirmed = alreadyConfirmed();
        if (confirmed.isPresent()) {
            notes.add("The file holds a confirmation, so its settings and figures are reported.");
            return findings.confirmed(chooser, confirmed.get(), false);
        }
        Optional<Chooser.Option> best = chooser.best();
        if (best.isEmpty()) {
            return findings.withoutProposal(true);
        }
        List<PairedComparison> sideEffects = sideEffects(best.get().settings());
        List<String> untimed = request.scenario().sideEffectsOf(best.get().settings()).stream()
                .filter(other -> sideEffects.stream()
                        .noneMatch(effect -> effect.scenario().equals(other)))
                .map(Scenario::toString)
                .toList();
        if (!untimed.isEmpty()) {
            notes.add("The settings also act on what the file does not time: " + String.join(", ", untimed) + ".");
        }
        Optional<PairedComparison> heldOut =
                score(request.scenario(), best.get().table(), this::chosenWithout);
        return findings.judge(chooser, best.get(), heldOut, sideEffects, Verdict.HELD_OUT);
    }

    private List<PairedComparison> sideEffects(Settings settings) {
        return request.scenario().sideEffectsOf(settings).stream()
                .flatMap(other ->
                        findings.table(other, settings).flatMap(table -> score(other, table, unused -> table)).stream())
                .toList();
    }

    private Chooser minding(Chooser chooser) {
        return request.allowLoss()
                ? chooser
                : chooser.minding(settings -> Tuning.losses(request.scenario(), sideEffects(settings)));
    }

    /** The settings that a live tuning confirmed, unless a workload now asks another question. */
    private Optional<Chooser.Option> alreadyConfirmed() {
        return recording.of(request.scenario(), Phase.CONFIRM).stream()
                .map(point -> point.trial().settings())
                .filter(settings -> !settings.isDefault() && request.sizes().isEmpty())
                .findFirst()
                .filter(settings ->
                        findings.confirmation(request.scenario(), settings).isPresent())
                .flatMap(settings ->
                        findings.table(request.scenario(), settings).map(table -> new Chooser.Option(settings, table)));
    }

    private ProtocolRanges chosenWithout(int repeat) {
        List<Measurement> others = recording.of(request.scenario(), Phase.SEARCH).stream()
                .filter(point -> point.trial().repeat() != repeat)
                .toList();
        return minding(new Chooser(request.space(), others, recording.tables(request.scenario()), request.sizes()))
                .best()
                .map(Chooser.Option::table)
                .orElse(findings.table(request.scenario(), Settings.DEFAULTS).orElseThrow());
    }

    private Optional<PairedComparison> score(
            Scenario scenario, ProtocolRanges shown, IntFunction<ProtocolRanges> tableFor) {
        Map<Integer, List<Measurement>> repeats = PairedRounds.byRepeat(recording.of(scenario, Phase.SEARCH));
        Optional<ProtocolRanges> defaults = findings.table(scenario, Settings.DEFAULTS);
        if (defaults.isEmpty() || repeats.size() < PairedRounds.FEWEST) {
            return Optional.empty();
        }
        List<PairedRounds.Round> rounds = new ArrayList<>();
        repeats.forEach((repeat, points) -> {
            List<Measurement> control =
                    points.stream().filter(point -> point.trial().control()).toList();
            List<Measurement> rest =
                    points.stream().filter(point -> !point.trial().control()).toList();
            rounds.add(new PairedRounds.Round(
                    MeasuredPredictor.timesUnder(rest, defaults.get()),
                    MeasuredPredictor.timesUnder(rest, tableFor.apply(repeat)),
                    MeasuredPredictor.timesUnder(control, defaults.get())));
        });
        return new PairedRounds(rounds).compare(scenario, defaults.get(), shown, request.sizes());
    }

    private Recording select(List<Recording> all, String file) {
        Scenario scenario = request.scenario();
        List<Recording> fitting = all.stream()
                .filter(one -> !one.of(scenario, Phase.SEARCH).isEmpty())
                .filter(one ->
                        request.transport().map(name -> isNamed(one, name)).orElse(true))
                .toList();
        if (fitting.isEmpty()) {
            throw new InputException(file + " has no measurements of " + scenario.libraryName() + " " + scenario
                    + request.transport().map(name -> " over " + name).orElse("") + ". It has:"
                    + all.stream().map(SavedTuning::contents).collect(joining()));
        }
        Recording chosen = Collections.min(fitting, Comparator.comparingDouble(this::logTimeOfDefaults));
        if (!chosen.tables(scenario).containsKey(Settings.DEFAULTS)) {
            throw new InputException(file + " has no rows of the variant \"default\" for " + scenario + " over "
                    + chosen.transport() + ", so there is nothing to compare with.");
        }
        if (fitting.size() > 1) {
            notes.add("The file has several transports, and " + chosen.transport() + " is the fastest. Choose with"
                    + " --transport: "
                    + fitting.stream().map(Recording::transport).collect(joining(" or ")) + ".");
        }
        return chosen;
    }

    private double logTimeOfDefaults(Recording one) {
        ProtocolRanges defaults = one.tables(request.scenario()).get(Settings.DEFAULTS);
        Map<Shape, Double> times = defaults == null
                ? Map.of()
                : MeasuredPredictor.timesUnder(one.of(request.scenario(), Phase.SEARCH), defaults);
        return times.isEmpty()
                ? Double.POSITIVE_INFINITY
                : Mix.over(times.keySet(), Map.of()).logTime(shape -> times.getOrDefault(shape, 0.0));
    }

    /** The order in a list of transports means nothing, and a libfabric provider may go without its netmod. */
    private static boolean isNamed(Recording one, String name) {
        return Stream.of(name, "ofi_" + name).map(SavedTuning::parts).anyMatch(parts(one.transport())::equals);
    }

    private static List<String> parts(String transports) {
        return Stream.of(transports.toLowerCase(Locale.ROOT).split(","))
                .sorted()
                .toList();
    }

    private static String contents(Recording one) {
        return "\n  " + one.transport() + ": "
                + one.scenarios().stream()
                        .filter(scenario -> !one.of(scenario, Phase.SEARCH).isEmpty())
                        .map(scenario -> scenario.libraryName() + " " + scenario)
                        .collect(joining(", "));
    }
}
