package org.wireplan.tune;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import org.wireplan.input.InputException;
import org.wireplan.tune.Chooser.Option;
import org.wireplan.tune.Measurement.Phase;
import org.wireplan.tune.Measurement.Trial;

/** The steps of a tuning on a real library: probe, search, choose, confirm, and look for side effects. */
final class LiveTuning {
    // The shares of the budget by which the search and the confirmation should end.
    private static final double SEARCH_ENDS = 0.35;
    private static final double CONFIRMATION_ENDS = 0.6;

    private static final double LAST_RUN_STARTS = 0.95;

    private static final int CONFIRMATION_ROUNDS = 12;
    private static final int SIDE_EFFECT_ROUNDS = 6;
    private static final int FINALISTS = 4;
    private static final int MOST_WORKLOAD_SIZES = 16;

    private final TuneRequest request;
    private final Scenario scenario;
    private final Rig rig;
    private final Progress progress;
    private final Recording recording;
    private final BenchmarkRunner runner;
    private final Random order = new Random(1);
    private Optional<Option> chosen = Optional.empty();
    private boolean searched;

    /** Whether some side effect could not be looked for. */
    private boolean harmIsOpen;

    LiveTuning(TuneRequest request, Rig rig, Benchmark benchmark, LongSupplier elapsedNanos, Progress progress) {
        this.request = request;
        this.scenario = request.scenario();
        this.rig = rig;
        this.progress = progress;
        this.recording = new Recording(request.transport().orElse("auto"));
        this.runner = new BenchmarkRunner(benchmark, rig, recording, elapsedNanos);
    }

    /** Both ends poll, so each needs a core to itself. {@code load} is the system's load average before the start. */
    void warnIfBusy(double load, int cpus) {
        if (rig.isLocal() && (cpus < 2 || load > cpus - 1)) {
            runner.report(String.format(
                    Locale.ROOT,
                    "The benchmarks need two idle cores, and this machine had %d with a load of %.1f. Expect noise.",
                    cpus,
                    load));
        }
    }

    /** An interrupt ends the measuring, and the result is what had been measured by then. */
    Tuning tune() {
        try {
            measure();
        } catch (InterruptedException e) {
            runner.report("The tuning was interrupted.");
            harmIsOpen = true;
            Thread.currentThread().interrupt();
        }
        recording.ranOn(runner.hosts());
        Findings findings = findings();
        return chosen.map(option -> findings.confirmed(findings.chooser().orElseThrow(), option, harmIsOpen))
                .orElseGet(() -> findings.withoutProposal(searched));
    }

    private void measure() throws InterruptedException {
        probeDefaults();
        probeForcings();
        search();
        chosen = choose();
        searched = runner.spent() < 1;
        if (chosen.isEmpty()) {
            return;
        }
        Settings settings = chosen.get().settings();
        SortedSet<Shape> shapes = freshShapes(chosen.get().table());
        confirm(scenario, settings, shapes, CONFIRMATION_ROUNDS, SEARCH_ENDS, CONFIRMATION_ENDS);
        if (findings()
                .confirmation(scenario, settings)
                .filter(PairedComparison::showsAGain)
                .isEmpty()) {
            return;
        }
        List<Scenario> others = scenario.sideEffectsOf(settings);
        for (int i = 0; i < others.size(); i++) {
            double start = runner.spent();
            // The other goal gets twice the time of each other operation, and a little is kept in hand.
            checkForHarm(
                    others.get(i),
                    settings,
                    shapes,
                    start,
                    start
                            + (LAST_RUN_STARTS - start)
                                    * (i == 0 ? 2.0 / (others.size() + 1) : 1.0 / (others.size() - i)));
        }
    }

    /** An operation whose protocols stay as they were needs no timing, and nor does one that the library cannot do. */
    private void checkForHarm(Scenario other, Settings settings, SortedSet<Shape> shapes, double from, double to)
            throws InterruptedException {
        if (other.op() != scenario.op()) {
            Optional<ProtocolRanges> before = runner.probe(other, Settings.DEFAULTS);
            if (before.isEmpty() ? runner.spent() < 1 : before.equals(runner.probe(other, settings))) {
                return;
            }
        }
        confirm(other, settings, shapes, SIDE_EFFECT_ROUNDS, from, to);
        if (findings().confirmation(other, settings).isEmpty()) {
            runner.report("Too few rounds were completed to say what the settings do to " + other + ".");
            harmIsOpen = true;
        }
    }

    private void probeDefaults() throws InterruptedException {
        progress.at("reading protocols", 0);
        Optional<ProtocolRanges> table = runner.probe(scenario, Settings.DEFAULTS);
        if (table.isEmpty()) {
            table = runner.probe(scenario, Settings.DEFAULTS);
        }
        if (table.isEmpty()) {
            List<String> problems = new ArrayList<>(List.of("The benchmark does not run with the library's defaults."));
            problems.addAll(runner.notes());
            problems.add(
                    rig.isLocal()
                            ? "Only loopback and shared memory are used. For another device, pass --allow-open-ports and name it in UCX_NET_DEVICES or FI_TCP_IFACE."
                            : "The launcher must start two ranks that both see the working directory.");
            throw new InputException(problems);
        }
        recording.add(scenario, Settings.DEFAULTS, table.get());
    }

    /** A library that lacks a protocol uses another in silence, so each forcing is checked against its table. */
    private void probeForcings() throws InterruptedException {
        Shape large = request.space().searchShapes(0).last();
        List<String> unavailable = new ArrayList<>();
        for (SearchSpace.Forcing forcing : runner.forcings(scenario)) {
            runner.probe(scenario, forcing.settings()).ifPresent(table -> {
                if (table.at(large).contains(forcing.sign())) {
                    recording.add(scenario, forcing.settings(), table);
                } else {
                    unavailable.add(forcing.settings().toString());
                }
            });
        }
        if (!unavailable.isEmpty()) {
            runner.report(
                    "Left out, as the protocol that they ask for did not run: " + String.join("; ", unavailable) + ".");
        }
    }

    private void search() throws InterruptedException {
        long largest = request.sizes().keySet().stream().max(Long::compare).orElse(0L);
        SearchPlan plan =
                SearchPlan.of(recording.tables(scenario), request.space().searchShapes(largest));
        double lastTook = 0;
        for (int repeat = 1; repeat <= plan.repeats(); repeat++) {
            double start = runner.spent();
            if (repeat > 2 && start + lastTook > SEARCH_ENDS) {
                return;
            }
            progress.at("timing protocols", SEARCH_ENDS * repeat / (plan.repeats() + 1));
            for (Map.Entry<Settings, List<Shape>> batch :
                    shuffled(plan.batches().entrySet())) {
                runner.time(
                        new Trial(scenario, Phase.SEARCH, batch.getKey(), false, repeat), shuffled(batch.getValue()));
            }
            lastTook = runner.spent() - start;
        }
    }

    /** The best few by their expected tables are priced again by the tables that the library really gives them. */
    private Optional<Option> choose() throws InterruptedException {
        Optional<Chooser> chooser = findings().chooser();
        if (chooser.isEmpty()) {
            return Optional.empty();
        }
        List<Option> finalists = new ArrayList<>();
        for (Option option : chooser.get().ranked().stream().limit(FINALISTS).toList()) {
            runner.probe(scenario, option.settings())
                    .ifPresent(table -> finalists.add(new Option(option.settings(), table)));
        }
        return chooser.get().rank(finalists).stream().findFirst();
    }

    /** A workload's own sizes, or else new ones, with at least one in every range of either table. */
    private SortedSet<Shape> freshShapes(ProtocolRanges tuned) {
        SortedSet<Shape> fresh = request.space().freshShapes();
        if (!request.sizes().isEmpty() && request.sizes().size() <= MOST_WORKLOAD_SIZES) {
            SortedSet<Shape> own = new TreeSet<>();
            fresh.forEach(shape -> request.sizes()
                    .keySet()
                    .forEach(size -> own.add(shape.series().at(size))));
            return own;
        }
        List<Long> starts = new ArrayList<>(tuned.starts().keySet());
        findings()
                .table(scenario, Settings.DEFAULTS)
                .ifPresent(table -> starts.addAll(table.starts().keySet()));
        return SearchPlan.covering(fresh, starts);
    }

    /** The runs of a round take turns to go first. How many rounds there are never depends on the results. */
    private void confirm(Scenario what, Settings settings, SortedSet<Shape> shapes, int rounds, double from, double to)
            throws InterruptedException {
        double lastTook = 0;
        for (int round = 1; round <= rounds && !runner.hasGivenUpOn(what, settings); round++) {
            double start = runner.spent();
            if (round > PairedRounds.FEWEST && start + lastTook > to) {
                return;
            }
            progress.at("confirming " + what, from + (to - from) * (round - 1) / rounds);
            List<Trial> trials = new ArrayList<>(List.of(
                    new Trial(what, Phase.CONFIRM, Settings.DEFAULTS, false, round),
                    new Trial(what, Phase.CONFIRM, settings, false, round),
                    new Trial(what, Phase.CONFIRM, Settings.DEFAULTS, true, round)));
            trials.removeIf(trial -> trial.control() && !what.equals(scenario));
            Collections.rotate(trials, round);
            List<Shape> inOrder = shuffled(shapes);
            for (Trial trial : trials) {
                runner.time(trial, inOrder);
            }
            lastTook = runner.spent() - start;
        }
    }

    private Findings findings() {
        return new Findings(request, recording, rig.inherited(), runner.notes());
    }

    private <T> List<T> shuffled(Collection<T> items) {
        List<T> list = new ArrayList<>(items);
        Collections.shuffle(list, order);
        return list;
    }
}
