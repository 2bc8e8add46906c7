package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.wireplan.cost.PhaseModel;
import org.wireplan.input.InputException;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Schedule;
import org.wireplan.workload.Entry;
import org.wireplan.workload.Phase;
import org.wireplan.workload.Workload;

/** Plans a step: one atomicity domain for each window, and within those each phase. */
final class WorkloadPlanner {
    /** Entries whose atomics may meet, and the domains that can carry them all. */
    private record Shared(List<Entry> entries, List<AtomicDomain> domains) {}

    /** A domain for each shared window, and the phases that follow from them. */
    private record Trial(List<AtomicDomain> domains, List<StepPlan.PhasePlan> phases) {
        double timeNanos() {
            return phases.stream().mapToDouble(StepPlan.PhasePlan::timeNanos).sum();
        }
    }

    /** From this many sizes of one operation on, a sweep over them is quicker than a plan of each. */
    private static final int MANY_SIZES = 200;

    private final Planner planner;
    private final Workload workload;
    private final Map<Operation, Optional<Schedule>> bests = new HashMap<>();
    private final Map<Operation, SortedSet<Long>> sizesByShape = new HashMap<>();
    private final Map<Phase, StepPlan.PhasePlan> phasePlans = new HashMap<>();
    private final List<Shared> windows = new ArrayList<>();
    private final List<Plan> impossible = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    WorkloadPlanner(Planner planner, Workload workload) {
        this.planner = planner;
        this.workload = workload.placed().map(planner::prepared);
    }

    StepPlan plan() {
        Set<Operation> operations = workload.counts().keySet();
        operations.stream()
                .filter(op -> op.batch() == 1 && !op.kind().isAmongAll())
                .forEach(op -> sizesByShape
                        .computeIfAbsent(shape(op), first -> new TreeSet<>())
                        .add(op.sizeBytes()));
        sizesByShape.values().removeIf(sizes -> sizes.size() < MANY_SIZES);
        impossible.addAll(failing(operations.stream().map(WorkloadPlanner::checked)));
        if (impossible.isEmpty() && planner.machine().nic().isOwnAtomicDomain()) {
            SharedWindows.of(workload).forEach(planner.policy().isPresent() ? this::followLibrary : this::findDomains);
        }
        if (!impossible.isEmpty()) {
            return new StepPlan(workload, List.of(), List.of(), impossible, List.copyOf(notes));
        }
        Trial best = fastest();
        List<StepPlan.WindowPlan> chosen = new ArrayList<>();
        for (int i = 0; i < windows.size(); i++) {
            List<Entry> entries = windows.get(i).entries();
            chosen.add(new StepPlan.WindowPlan(
                    entries.get(0)
                            .op()
                            .withAtomicDomain(best.domains().get(i))
                            .elements()
                            .window(),
                    entries.stream().map(Entry::name).distinct().toList()));
        }
        return new StepPlan(workload, best.phases(), chosen, List.of(), List.copyOf(notes));
    }

    private void findDomains(List<Entry> entries) {
        List<AtomicDomain> allowed = Stream.of(AtomicDomain.values())
                .filter(domain -> entries.stream()
                        .allMatch(entry -> Objects.requireNonNullElse(
                                        entry.op().elements().window().domain(), domain)
                                == domain))
                .toList();
        if (allowed.isEmpty()) {
            throw new InputException("The entries on "
                    + entries.get(0).op().elements().window().describe() + " ask for both atomicity domains.");
        }
        List<AtomicDomain> able = allowed.stream()
                .filter(domain -> failing(entries, domain).isEmpty())
                .toList();
        if (able.isEmpty()) {
            notes.add("Neither the NIC nor a CPU can apply all the atomics on "
                    + entries.get(0).op().elements().window().describe() + ", and the two must not meet.");
            allowed.stream()
                    .map(domain -> failing(entries, domain))
                    .min(Comparator.comparingInt(List::size))
                    .ifPresent(impossible::addAll);
        }
        windows.add(new Shared(entries, able));
    }

    /** A library whose NIC applies a window's remote atomics has it apply those within the node too. */
    private void followLibrary(List<Entry> entries) {
        List<Operation> operations = entries.stream()
                .flatMap(entry -> workload.operations(entry).keySet().stream())
                .toList();
        if (operations.stream().anyMatch(op -> op.peer() == Peer.REMOTE)
                && failing(entries, AtomicDomain.NIC).isEmpty()) {
            windows.add(new Shared(entries, List.of(AtomicDomain.NIC)));
        } else if (AtomicDomains.areMixed(planner, operations)) {
            notes.add(planner.policy().orElseThrow().name() + " uses both atomicity domains on "
                    + entries.get(0).op().elements().window().describe()
                    + ". Updates can be lost where two origins' atomics meet on a word.");
        }
    }

    private List<Plan> failing(List<Entry> entries, AtomicDomain domain) {
        return failing(entries.stream()
                .map(entry ->
                        new Entry(entry.name(), entry.op().withAtomicDomain(domain), entry.count(), entry.routes()))
                .flatMap(entry -> workload.operations(entry).keySet().stream()));
    }

    private List<Plan> failing(Stream<Operation> operations) {
        return operations
                .map(op -> op.withGoal(Goal.LATENCY))
                .distinct()
                .filter(op -> bestOf(op).isEmpty())
                .map(this::choose)
                .toList();
    }

    /** Tries each domain for all windows at once, and then the other for each alone. */
    private Trial fastest() {
        Trial best = trial(windows.stream().map(each -> each.domains().get(0)).toList());
        best = faster(
                best,
                windows.stream()
                        .map(each -> each.domains().get(each.domains().size() - 1))
                        .toList());
        for (int i = 0; i < Math.min(windows.size(), PhasePlanner.MOST_TRIALS); i++) {
            for (AtomicDomain domain : windows.get(i).domains()) {
                List<AtomicDomain> changed = new ArrayList<>(best.domains());
                changed.set(i, domain);
                best = faster(best, changed);
            }
        }
        return best;
    }

    private Trial faster(Trial known, List<AtomicDomain> domains) {
        Trial other = domains.equals(known.domains()) ? known : trial(domains);
        return other.timeNanos() < known.timeNanos() * (1 - 1e-9) ? other : known;
    }

    private Trial trial(List<AtomicDomain> domains) {
        IdentityHashMap<Entry, Operation> kept = new IdentityHashMap<>();
        for (int i = 0; i < windows.size(); i++) {
            for (Entry entry : windows.get(i).entries()) {
                kept.put(entry, entry.op().withAtomicDomain(domains.get(i)));
            }
        }
        Workload bound = workload.mapEntries(entry -> kept.getOrDefault(entry, entry.op()));
        PhasePlanner phases = new PhasePlanner(new PhaseModel(bound, planner.machine()), this::bestOf, notes::add);
        return new Trial(
                domains,
                bound.phases().stream()
                        .map(phase -> phasePlans.computeIfAbsent(phase, phases::plan))
                        .toList());
    }

    private Optional<Schedule> bestOf(Operation op) {
        SortedSet<Long> sizes = sizesByShape.isEmpty() || bests.containsKey(op) ? null : sizesByShape.get(shape(op));
        if (sizes != null && sizes.contains(op.sizeBytes())) {
            SizeSweep sweep = new SizeSweep(planner, op, protocol -> false, Contender.Care.EXACT);
            sizes.forEach(
                    size -> bests.put(op.withSize(size), sweep.choiceAt(size).map(Candidate::schedule)));
        }
        return bests.computeIfAbsent(
                op,
                each -> (each.kind().isAmongAll() ? choose(each).best() : planner.best(each)).map(Candidate::schedule));
    }

    private static Operation shape(Operation op) {
        return op.withSize(0).withGoal(Goal.LATENCY);
    }

    /** A program has its barriers and collectives whether or not its library's policy does. */
    private Plan choose(Operation op) {
        if (op.kind().isCollective()) {
            boolean lacks = planner.policy()
                    .filter(policy -> policy.collectives()
                            .map(own -> own.variants(op.kind()).isEmpty())
                            .orElse(true))
                    .isPresent();
            if (lacks) {
                notes.add("The " + planner.policy().orElseThrow().name() + " policy has no " + op.kind()
                        + ", so the planner chose one.");
            }
            return (lacks ? planner.withoutPolicy() : planner).shortList(op);
        }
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
