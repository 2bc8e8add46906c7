package org.wireplan.validate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.profile.HardwareProfile;

/**
 * Executes every candidate of many operations, and sets the times beside the predictions. It is immutable, and its
 * result does not depend on the number of threads.
 *
 * <pre>{@code boolean holds = Validator.of(planner).run(Sweep.STANDARD).passes(Limits.STANDARD);}</pre>
 */
public final class Validator {
    /** Hears of each finished case, on whichever thread ran it. */
    public interface Listener {
        void done(int cases, int of);
    }

    /** What became of one plan: no case if nothing could be executed. */
    private record Outcome(Plan plan, Optional<Case> executed, List<Skipped> skipped) {}

    private final Planner planner;
    private final HardwareProfile machine;
    private final int threads;
    private final Listener listener;
    private final ToDoubleFunction<Candidate> prediction;

    private Validator(
            Planner planner,
            HardwareProfile machine,
            int threads,
            Listener listener,
            ToDoubleFunction<Candidate> prediction) {
        this.planner = planner;
        this.machine = machine;
        this.threads = threads;
        this.listener = listener;
        this.prediction = prediction;
    }

    /** Executes on the planner's own machine, on every core. What measurements have corrected is no matter here. */
    public static Validator of(Planner planner) {
        int cores = Runtime.getRuntime().availableProcessors();
        return new Validator(
                planner.with(planner.machine().withoutFit()),
                planner.machine().withoutFit(),
                cores,
                (cases, of) -> {},
                Candidate::timeNanos);
    }

    /** Executes on another machine than the one planned for, and skips what only one of them can do. */
    public Validator on(HardwareProfile other) {
        return new Validator(planner, other.withoutFit(), threads, listener, prediction);
    }

    public Validator withThreads(int count) {
        return new Validator(planner, machine, count, listener, prediction);
    }

    public Validator reportingTo(Listener other) {
        return new Validator(planner, machine, threads, other, prediction);
    }

    /** Lets a test show that a wrong formula is caught. */
    Validator predictingBy(ToDoubleFunction<Candidate> formula) {
        return new Validator(planner, machine, threads, listener, formula);
    }

    public Validation run(Sweep sweep) {
        List<Skipped> skipped = new ArrayList<>();
        List<Operation> situations = possible(sweep.situations(), skipped);
        List<Operation> operations = new ArrayList<>();
        Parallel.map(situations.size(), threads, i -> sweep.sized(situations.get(i), i, planner))
                .forEach(operations::addAll);
        return run(operations, skipped);
    }

    public Validation run(List<Operation> operations) {
        List<Skipped> skipped = new ArrayList<>();
        return run(possible(operations, skipped), skipped);
    }

    private List<Operation> possible(List<Operation> operations, List<Skipped> skipped) {
        List<Operation> possible = new ArrayList<>();
        for (Operation op : operations) {
            Skipped.situation(op, planner.machine())
                    .or(() -> Skipped.situation(op, machine))
                    .ifPresentOrElse(skipped::add, () -> possible.add(op));
        }
        return possible;
    }

    private Validation run(List<Operation> operations, List<Skipped> skipped) {
        AtomicInteger done = new AtomicInteger();
        List<Outcome> outcomes = Parallel.map(operations.size(), threads, i -> {
            Outcome outcome = examine(planner.plan(operations.get(i)));
            listener.done(done.incrementAndGet(), operations.size());
            return outcome;
        });
        List<Case> cases = outcomes.stream()
                .flatMap(outcome -> outcome.executed().stream())
                .toList();
        skipped.addAll(Skipped.impossible(outcomes.stream()
                .filter(outcome ->
                        outcome.executed().isEmpty() && outcome.skipped().isEmpty())
                .map(Outcome::plan)
                .toList()));
        outcomes.forEach(outcome -> skipped.addAll(outcome.skipped()));
        Set<Object> listed = new HashSet<>();
        skipped.removeIf(each -> !listed.add(each.what()));
        List<Operation> leftOut = outcomes.stream()
                .filter(outcome -> outcome.executed().isEmpty())
                .map(outcome -> outcome.plan().operation())
                .toList();
        return new Validation(cases, leftOut, skipped);
    }

    private Outcome examine(Plan plan) {
        List<Trial> own = new ArrayList<>();
        List<Skipped> skipped = new ArrayList<>();
        Optional<Trial> imposed = Optional.empty();
        for (Candidate candidate : plan.candidates()) {
            Trial trial = execute(plan.operation(), candidate, machine);
            if (!trial.verified()
                    && !machine.equals(planner.machine())
                    && execute(plan.operation(), candidate, planner.machine()).verified()) {
                skipped.add(Skipped.schedule(trial, machine));
                continue;
            }
            boolean isImposed = plan.chosenBy() != Plan.ChosenBy.PLANNER
                    && plan.best().filter(candidate::equals).isPresent();
            if (isImposed) {
                imposed = Optional.of(trial);
            }
            if (!isImposed
                    || plan.chosenBy() != Plan.ChosenBy.POLICY
                    || candidate.variant().isPresent()) {
                own.add(trial);
            }
        }
        return new Outcome(
                plan,
                own.isEmpty() ? Optional.empty() : Optional.of(new Case(plan.operation(), own, imposed)),
                skipped);
    }

    private Trial execute(Operation op, Candidate candidate, HardwareProfile on) {
        Execution execution = Executor.run(op, candidate.schedule(), on);
        return new Trial(
                op,
                candidate.protocol(),
                candidate.price().method(),
                prediction.applyAsDouble(candidate),
                execution.timeNanos(),
                execution.problems());
    }
}
