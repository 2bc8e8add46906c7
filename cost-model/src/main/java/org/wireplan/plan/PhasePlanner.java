package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.wireplan.cost.PhaseModel;
import org.wireplan.cost.PlannedTraffic;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Schedule;
import org.wireplan.workload.Compute;
import org.wireplan.workload.Entry;
import org.wireplan.workload.Phase;
import org.wireplan.workload.Route;

/** Chooses a protocol for each entry of a phase, and prices it. */
record PhasePlanner(PhaseModel model, Function<Operation, Optional<Schedule>> bests, Consumer<String> notes) {
    /** Each trial prices a whole phase, so in a long one only this many entries are tried singly. */
    static final int MOST_TRIALS = 32;

    private record Choice(String entry, PlannedTraffic forLatency, PlannedTraffic forThroughput) {}

    /** {@code nanos} has the phase's compute in it, and {@code movingNanos} has not. */
    private record Trial(List<PlannedTraffic> phase, double movingNanos, double nanos) {}

    private record Path(String window, Route route) {}

    StepPlan.PhasePlan plan(Phase phase) {
        List<Choice> choices = new ArrayList<>();
        for (Entry entry : phase.entries()) {
            model.workload().operations(entry).forEach((op, routes) -> {
                PlannedTraffic forLatency =
                        carried(op, beside(phase.compute(), op).withGoal(Goal.LATENCY), entry, routes);
                choices.add(new Choice(
                        entry.name(),
                        forLatency,
                        isLone(phase) ? forLatency : carried(op, op.withGoal(Goal.THROUGHPUT), entry, routes)));
            });
        }
        List<StepPlan.Share> shares = new ArrayList<>();
        List<PhaseModel.Estimate> estimates = new ArrayList<>();
        Map<PlannedTraffic, Double> aloneNanos = new HashMap<>();
        for (List<Choice> wave : waves(choices)) {
            Compute compute = estimates.isEmpty() ? phase.compute() : Compute.NONE;
            Trial fastest = fastest(wave, compute);
            List<PlannedTraffic> best = fastest.phase();
            double nanos = fastest.nanos() - compute.nanos();
            List<Double> alone = best.size() == 1 && compute.nanos() == 0
                    ? List.of(nanos)
                    : best.stream()
                            .map(each -> aloneNanos.computeIfAbsent(
                                    each, one -> model.timeNanos(model.distinct(List.of(one)), 0)))
                            .toList();
            double sum = alone.stream().mapToDouble(Double::doubleValue).sum();
            for (int i = 0; i < best.size(); i++) {
                double share = sum == 0 ? 0 : nanos * phase.repeat() * alone.get(i) / sum;
                Choice choice = wave.get(i);
                shares.add(new StepPlan.Share(
                        choice.entry(),
                        best.get(i).along(choice.forLatency().routes()),
                        alone.get(i),
                        share,
                        estimates.size()));
            }
            PhaseModel.Estimate moving = model.estimate(best, fastest.movingNanos());
            estimates.add(new PhaseModel.Estimate(fastest.nanos(), moving.busiest(), moving.busiestNanos()));
        }
        PhaseModel.Estimate busiest = estimates.stream()
                .max(Comparator.comparingDouble(PhaseModel.Estimate::busiestNanos))
                .orElseThrow();
        double nanos =
                estimates.stream().mapToDouble(PhaseModel.Estimate::timeNanos).sum();
        return new StepPlan.PhasePlan(
                phase, new PhaseModel.Estimate(nanos, busiest.busiest(), busiest.busiestNanos()), shares);
    }

    /** An origin that switches domains on a window first waits for all that is under way. Only a library does switch. */
    private List<List<Choice>> waves(List<Choice> choices) {
        List<List<Choice>> waves = new ArrayList<>(List.of(new ArrayList<>()));
        Map<Path, AtomicDomain> underWay = new HashMap<>();
        for (Choice choice : choices) {
            PlannedTraffic traffic = choice.forLatency();
            traffic.schedule().atomicDomain(traffic.op(), model.machine()).ifPresent(domain -> {
                String window = traffic.op().elements().window().name();
                List<Path> paths = traffic.routes().stream()
                        .map(route -> new Path(window, route))
                        .toList();
                if (paths.stream().anyMatch(path -> underWay.getOrDefault(path, domain) != domain)) {
                    notes.accept(choice.entry() + " switches to atomics by " + domain.actor()
                            + ", so it waits for the entries before it.");
                    waves.add(new ArrayList<>());
                    underWay.clear();
                }
                paths.forEach(path -> underWay.put(path, domain));
            });
            waves.get(waves.size() - 1).add(choice);
        }
        return waves;
    }

    /** Its phase has the routes of the distinct nodes alone. */
    private Trial fastest(List<Choice> choices, Compute compute) {
        List<PlannedTraffic> forLatency =
                model.distinct(choices.stream().map(Choice::forLatency).toList());
        List<PlannedTraffic> forThroughput = IntStream.range(0, choices.size())
                .mapToObj(i ->
                        choices.get(i).forThroughput().along(forLatency.get(i).routes()))
                .toList();
        Trial best = faster(trial(forLatency, compute), forThroughput, compute);
        for (int i = 0; choices.size() > 1 && i < Math.min(choices.size(), MOST_TRIALS); i++) {
            List<PlannedTraffic> changed = new ArrayList<>(best.phase());
            changed.set(i, (changed.get(i).equals(forLatency.get(i)) ? forThroughput : forLatency).get(i));
            best = faster(best, changed, compute);
        }
        return best;
    }

    private Trial faster(Trial known, List<PlannedTraffic> phase, Compute compute) {
        if (phase.equals(known.phase())) {
            return known;
        }
        Trial trial = trial(phase, compute);
        return trial.nanos() < known.nanos() * (1 - 1e-9) ? trial : known;
    }

    private Trial trial(List<PlannedTraffic> phase, Compute compute) {
        double moving = model.timeNanos(phase, compute.holdsCpuNanos());
        return new Trial(
                phase,
                moving,
                compute.overlap() == Compute.Overlap.NONE
                        ? compute.nanos() + moving
                        : Math.max(compute.nanos(), moving));
    }

    /** One operation and nothing else is no stream. */
    private static boolean isLone(Phase phase) {
        Entry first = phase.entries().get(0);
        return phase.entries().size() == 1
                && first.count() == 1
                && first.routes().size() == 1
                && phase.compute().nanos() == 0;
    }

    /** The operation as it meets a target that computes. */
    private static Operation beside(Compute compute, Operation op) {
        TargetState target = op.conditions().target();
        return compute.holdsCpuNanos() > target.busyNanos() && op.kind() != OperationKind.BARRIER
                ? op.withTargetState(target.busyFor(compute.holdsCpuNanos()))
                : op;
    }

    private PlannedTraffic carried(Operation op, Operation planned, Entry entry, List<Route> routes) {
        Schedule schedule = bests.apply(op.kind().isCollective() ? op : planned)
                .or(() -> bests.apply(op.withGoal(Goal.LATENCY)))
                .orElseThrow();
        return new PlannedTraffic(op.withGoal(Goal.LATENCY), schedule, entry.count(), routes);
    }
}
