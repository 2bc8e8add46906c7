package org.wireplan.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.wireplan.cost.PhaseModel;
import org.wireplan.cost.PlannedTraffic;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Schedule;
import org.wireplan.workload.Entry;
import org.wireplan.workload.Phase;
import org.wireplan.workload.Route;
import org.wireplan.workload.Workload;

/** Chooses a protocol for each entry of a workload, and prices the phases. */
final class WorkloadPlanner {
    /** Each trial prices a whole phase, so in a long one only this many entries are tried singly. */
    private static final int MOST_TRIALS = 32;

    private record Choice(String entry, PlannedTraffic forLatency, PlannedTraffic forThroughput) {}

    private record Trial(List<PlannedTraffic> phase, PhaseModel.Estimate estimate) {}

    private final Planner planner;
    private final Workload workload;
    private final Map<Operation, Plan> plans = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    WorkloadPlanner(Planner planner, Workload workload) {
        this.planner = planner;
        this.workload = workload.map(planner::prepared);
    }

    StepPlan plan() {
        List<Plan> impossible = workload.counts().keySet().stream()
                .map(op -> plan(checked(op), Goal.LATENCY))
                .filter(plan -> plan.best().isEmpty())
                .distinct()
                .toList();
        return new StepPlan(
                workload,
                impossible.isEmpty()
                        ? workload.phases().stream().map(this::plan).toList()
                        : List.of(),
                impossible,
                List.copyOf(notes));
    }

    private StepPlan.PhasePlan plan(Phase phase) {
        List<Choice> choices = new ArrayList<>();
        for (Entry entry : phase.entries()) {
            workload.operations(entry)
                    .forEach((op, routes) -> choices.add(new Choice(
                            entry.name(),
                            carried(op, Goal.LATENCY, entry, routes),
                            carried(op, Goal.THROUGHPUT, entry, routes))));
        }
        Trial fastest = fastest(choices);
        List<PlannedTraffic> best = fastest.phase();
        PhaseModel.Estimate estimate = fastest.estimate();
        List<Double> alone = best.size() == 1
                ? List.of(estimate.timeNanos())
                : best.stream().map(each -> price(List.of(each)).timeNanos()).toList();
        double sum = alone.stream().mapToDouble(Double::doubleValue).sum();
        List<StepPlan.Share> shares = new ArrayList<>();
        for (int i = 0; i < best.size(); i++) {
            double share = sum == 0 ? 0 : estimate.timeNanos() * phase.repeat() * alone.get(i) / sum;
            shares.add(new StepPlan.Share(choices.get(i).entry(), best.get(i), alone.get(i), share));
        }
        return new StepPlan.PhasePlan(phase, estimate, shares);
    }

    private Trial fastest(List<Choice> choices) {
        List<PlannedTraffic> forLatency =
                choices.stream().map(Choice::forLatency).toList();
        Trial best = faster(
                new Trial(forLatency, price(forLatency)),
                choices.stream().map(Choice::forThroughput).toList());
        for (int i = 0; i < Math.min(choices.size(), MOST_TRIALS); i++) {
            Choice choice = choices.get(i);
            List<PlannedTraffic> changed = new ArrayList<>(best.phase());
            changed.set(i, changed.get(i).equals(choice.forLatency()) ? choice.forThroughput() : choice.forLatency());
            best = faster(best, changed);
        }
        return best;
    }

    private Trial faster(Trial known, List<PlannedTraffic> phase) {
        if (phase.equals(known.phase())) {
            return known;
        }
        Trial trial = new Trial(phase, price(phase));
        return trial.estimate().timeNanos() < known.estimate().timeNanos() * (1 - 1e-9) ? trial : known;
    }

    private PhaseModel.Estimate price(List<PlannedTraffic> phase) {
        return PhaseModel.price(phase, workload, planner.machine());
    }

    private PlannedTraffic carried(Operation op, Goal goal, Entry entry, List<Route> routes) {
        Schedule schedule = plan(op, goal)
                .best()
                .or(() -> plan(op, Goal.LATENCY).best())
                .orElseThrow()
                .schedule();
        return new PlannedTraffic(op.withGoal(Goal.LATENCY), schedule, entry.count(), routes);
    }

    private Plan plan(Operation op, Goal goal) {
        return plans.computeIfAbsent(op.withGoal(goal), this::choose);
    }

    /** A program has its barriers whether or not its library's policy does. */
    private Plan choose(Operation op) {
        Plan plan = planner.plan(op);
        if (op.kind() != OperationKind.BARRIER
                || plan.best().isPresent()
                || planner.policy().isEmpty()) {
            return plan;
        }
        notes.add("The " + planner.policy().get().name() + " policy has no barrier, so the planner chose one.");
        return planner.withoutPolicy().plan(op);
    }

    private static Operation checked(Operation op) {
        if (op.goal() == Goal.LOCAL || op.goal() == Goal.DELIVERY) {
            throw new InputException("A step lasts until its operations are complete, so its goal is latency or "
                    + "throughput, not " + op.goal() + ".");
        }
        if (op.conditions().uses() > 1) {
            throw new InputException("A step's buffers are either registered or not, so it takes no reuse count.");
        }
        return op;
    }
}
