package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.wireplan.cost.PhaseModel;
import org.wireplan.cost.PlannedTraffic;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Schedule;
import org.wireplan.workload.Compute;
import org.wireplan.workload.Entry;
import org.wireplan.workload.Phase;
import org.wireplan.workload.Route;
import org.wireplan.workload.Workload;

/** Chooses a protocol for each entry of a phase, and prices it. */
record PhasePlanner(
        HardwareProfile machine,
        Workload workload,
        Function<Operation, Optional<Candidate>> bests,
        Consumer<String> notes) {
    /** Each trial prices a whole phase, so in a long one only this many entries are tried singly. */
    static final int MOST_TRIALS = 32;

    private record Choice(String entry, PlannedTraffic forLatency, PlannedTraffic forThroughput) {}

    private record Trial(List<PlannedTraffic> phase, PhaseModel.Estimate estimate) {}

    private record Path(String window, Route route) {}

    StepPlan.PhasePlan plan(Phase phase) {
        List<Choice> choices = new ArrayList<>();
        for (Entry entry : phase.entries()) {
            workload.operations(entry)
                    .forEach((op, routes) -> choices.add(new Choice(
                            entry.name(),
                            carried(op, beside(phase.compute(), op).withGoal(Goal.LATENCY), entry, routes),
                            carried(op, op.withGoal(Goal.THROUGHPUT), entry, routes))));
        }
        List<StepPlan.Share> shares = new ArrayList<>();
        List<PhaseModel.Estimate> estimates = new ArrayList<>();
        Map<PlannedTraffic, Double> aloneNanos = new HashMap<>();
        for (List<Choice> wave : waves(choices)) {
            Compute compute = estimates.isEmpty() ? phase.compute() : Compute.NONE;
            Trial fastest = fastest(wave, compute);
            List<PlannedTraffic> best = fastest.phase();
            double nanos = fastest.estimate().timeNanos() - compute.nanos();
            List<Double> alone = best.size() == 1 && compute.nanos() == 0
                    ? List.of(nanos)
                    : best.stream()
                            .map(each -> aloneNanos.computeIfAbsent(
                                    each,
                                    one -> price(List.of(one), Compute.NONE).timeNanos()))
                            .toList();
            double sum = alone.stream().mapToDouble(Double::doubleValue).sum();
            for (int i = 0; i < best.size(); i++) {
                double share = sum == 0 ? 0 : nanos * phase.repeat() * alone.get(i) / sum;
                shares.add(new StepPlan.Share(wave.get(i).entry(), best.get(i), alone.get(i), share, estimates.size()));
            }
            estimates.add(fastest.estimate());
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
            traffic.schedule().atomicDomain(traffic.op(), machine).ifPresent(domain -> {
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

    private Trial fastest(List<Choice> choices, Compute compute) {
        List<PlannedTraffic> forLatency =
                choices.stream().map(Choice::forLatency).toList();
        Trial best = faster(
                new Trial(forLatency, price(forLatency, compute)),
                choices.stream().map(Choice::forThroughput).toList(),
                compute);
        for (int i = 0; i < Math.min(choices.size(), MOST_TRIALS); i++) {
            Choice choice = choices.get(i);
            List<PlannedTraffic> changed = new ArrayList<>(best.phase());
            changed.set(i, changed.get(i).equals(choice.forLatency()) ? choice.forThroughput() : choice.forLatency());
            best = faster(best, changed, compute);
        }
        return best;
    }

    private Trial faster(Trial known, List<PlannedTraffic> phase, Compute compute) {
        if (phase.equals(known.phase())) {
            return known;
        }
        Trial trial = new Trial(phase, price(phase, compute));
        return trial.estimate().timeNanos() < known.estimate().timeNanos() * (1 - 1e-9) ? trial : known;
    }

    private PhaseModel.Estimate price(List<PlannedTraffic> phase, Compute compute) {
        PhaseModel.Estimate moving = PhaseModel.price(phase, compute.holdsCpuNanos(), workload, machine);
        double nanos = compute.overlap() == Compute.Overlap.NONE
                ? compute.nanos() + moving.timeNanos()
                : Math.max(compute.nanos(), moving.timeNanos());
        return new PhaseModel.Estimate(nanos, moving.busiest(), moving.busiestNanos());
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
                .orElseThrow()
                .schedule();
        return new PlannedTraffic(op.withGoal(Goal.LATENCY), schedule, entry.count(), routes);
    }
}
