package org.wireplan.tune;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.wireplan.units.Times;

/** Runs a benchmark within the budget, records what it measures, and keeps a list of what went wrong. */
final class BenchmarkRunner {
    /** Settings that fail this often in a row are not run again. */
    private static final int STRIKES = 2;

    private final Benchmark benchmark;
    private final Rig rig;
    private final Recording recording;
    private final LongSupplier elapsedNanos;
    private final Map<Map.Entry<Scenario, Settings>, Integer> strikes = new HashMap<>();
    private final Map<String, Integer> troubles = new LinkedHashMap<>();

    BenchmarkRunner(Benchmark benchmark, Rig rig, Recording recording, LongSupplier elapsedNanos) {
        this.benchmark = benchmark;
        this.rig = rig;
        this.recording = recording;
        this.elapsedNanos = elapsedNanos;
    }

    /** The share of the budget that is used. */
    double spent() {
        return (double) elapsedNanos.getAsLong() / rig.budget().toNanos();
    }

    /** Asks the library which protocols these settings select. Nothing is timed. */
    Optional<ProtocolRanges> probe(Scenario scenario, Settings settings) throws InterruptedException {
        return run(scenario, settings, List.of()).flatMap(Benchmark.Run::table);
    }

    void time(Measurement.Trial trial, List<Shape> shapes) throws InterruptedException {
        Optional<Benchmark.Run> run = run(trial.scenario(), trial.settings(), shapes);
        run.flatMap(Benchmark.Run::table).ifPresent(table -> {
            recording.add(trial.scenario(), trial.settings(), table);
            run.orElseThrow()
                    .nanos()
                    .forEach((shape, nanos) -> recording.add(new Measurement(trial, shape, table.at(shape), nanos)));
        });
    }

    boolean hasGivenUpOn(Scenario scenario, Settings settings) {
        return strikes.getOrDefault(Map.entry(scenario, settings), 0) >= STRIKES;
    }

    void report(String trouble) {
        troubles.merge(trouble, 1, Integer::sum);
    }

    List<SearchSpace.Forcing> forcings(Scenario scenario) {
        return benchmark.forcings(scenario);
    }

    List<String> hosts() {
        return benchmark.hosts();
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(benchmark.notes());
        troubles.forEach((trouble, count) -> notes.add(count == 1 ? trouble : trouble + " (" + count + " times)"));
        return notes;
    }

    private Optional<Benchmark.Run> run(Scenario scenario, Settings settings, List<Shape> shapes)
            throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        long left = rig.budget().toNanos() - elapsedNanos.getAsLong();
        if (left <= 0 || hasGivenUpOn(scenario, settings)) {
            return Optional.empty();
        }
        long limit = rig.runLimitNanos();
        Benchmark.Run run = benchmark.run(scenario, settings, shapes, Math.min(left, limit));
        ScratchDirectory.Outcome outcome = run.outcome();
        String which = "A run of " + scenario + " with " + settings.label();
        if (outcome.ended() && run.table().isPresent() && run.nanos().size() >= shapes.size()) {
            strikes.remove(Map.entry(scenario, settings));
            return Optional.of(run);
        }
        if (outcome.ended()) {
            report(which + " failed: " + outcome.complaint());
        } else if (left < limit) {
            report(which + " was still going when the budget ran out.");
        } else {
            report(which + " hung, and was ended after " + Times.format((double) limit) + ".");
        }
        strikes.merge(Map.entry(scenario, settings), 1, Integer::sum);
        return Optional.of(run);
    }
}
