package org.wireplan.step;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.wireplan.executor.Execution;
import org.wireplan.executor.Executor;
import org.wireplan.executor.RunOptions;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Profiles;
import org.wireplan.workload.Entry;
import org.wireplan.workload.Phase;
import org.wireplan.workload.Route;
import org.wireplan.workload.Workload;

/** Seeded phases and many-rank operations: strided, both ways, several ranks to a node, late receives and fan-ins. */
final class RandomCrowds {
    record Outcome(String what, double predictedNanos, double executedNanos, boolean verified) {
        double error() {
            return Math.abs(predictedNanos / executedNanos - 1);
        }
    }

    private static final List<HardwareProfile> MACHINES = Profiles.builtInNames().stream()
            .map(name -> Profiles.load(name).profile())
            .toList();

    private final Random random;
    private final HardwareProfile machine;

    private RandomCrowds(long seed) {
        random = new Random(seed * 0xD1B54A32D192ED03L);
        machine = MACHINES.get(random.nextInt(MACHINES.size()));
    }

    /** A phase for an even seed, and an operation from many origins for an odd one. */
    static Outcome run(long seed) {
        RandomCrowds crowds = new RandomCrowds(seed);
        return seed % 2 == 0 ? crowds.phase() : crowds.incast();
    }

    private Outcome incast() {
        Operation op = operation().withRanks(2 + (int) Math.pow(62, random.nextDouble()), pick(1, 1, 2, 4, 8));
        op = op.withGoal(pick(Goal.LATENCY, Goal.LATENCY, Goal.LATENCY, Goal.DELIVERY, Goal.LOCAL));
        op = rarely(8) ? op.withPeer(Peer.NODE) : op;
        if (op.kind() == OperationKind.SEND && rarely(2)) {
            op = op.withTargetState(op.conditions().target().receivingLate(pick(0, 5_000, 20_000)));
        }
        Plan plan = Planner.on(machine).plan(op);
        Candidate best = plan.best().orElseThrow();
        Execution run = Executor.run(plan.operation(), best.schedule(), machine);
        return new Outcome(
                machine.name() + " " + best.protocol() + " " + describe(op),
                best.timeNanos(),
                run.timeNanos(),
                run.verified());
    }

    private Outcome phase() {
        int ranks = 2 + (int) Math.pow(30, random.nextDouble());
        List<Entry> entries = new ArrayList<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            entries.add(new Entry("entry " + i, operation(), pick(1, 1, 1, 2, 5, 20), routes(ranks)));
        }
        Workload workload =
                new Workload("step", "", ranks, pick(1, 1, 2, 4), List.of(new Phase("phase", 1, entries)), List.of());
        StepRun run = StepRun.of(StepPlan.of(Planner.on(machine), workload), machine, RunOptions.DEFAULT);
        String what = run.plan().shares().stream()
                .map(share -> share.carried().count() + " x "
                        + share.carried().routes().size() + " x "
                        + share.carried().schedule().protocol() + " "
                        + describe(share.carried().op()))
                .collect(Collectors.joining(
                        "; ", machine.name() + " " + ranks + "/" + workload.ranksPerNode() + ": ", ""));
        return new Outcome(
                what, run.plan().timeNanos(), run.timeNanos(), run.execution().verified());
    }

    private List<Route> routes(int ranks) {
        List<Route> routes = new ArrayList<>();
        int shape = random.nextInt(ranks <= 8 ? 4 : 3);
        int distance = 1 + random.nextInt(ranks - 1);
        for (int rank = 0; rank < ranks; rank++) {
            for (int other = 0; other < ranks; other++) {
                boolean linked = switch (shape) {
                    case 0 -> other == (rank + distance) % ranks;
                    case 1 -> other == 0;
                    case 2 -> rank == 0;
                    default -> true;
                };
                if (linked && other != rank) {
                    routes.add(new Route(rank, other));
                }
            }
        }
        if (shape < 3 && rarely(3)) {
            List.copyOf(routes)
                    .forEach(
                            route -> routes.add(new Route(/* origin= */ route.target(), /* target= */ route.origin())));
        }
        return routes;
    }

    private Operation operation() {
        OperationKind kind = pick(
                OperationKind.PUT,
                OperationKind.GET,
                OperationKind.SEND,
                OperationKind.SEND,
                OperationKind.SEND,
                OperationKind.FETCH_ATOMIC);
        Operation op = Operation.of(kind, 8);
        if (kind != OperationKind.FETCH_ATOMIC) {
            op = op.withSize((long) Math.pow(256 << 10, random.nextDouble()));
            op = rarely(3) ? op.withOriginLayout(layout()) : op;
            op = rarely(4) ? op.withTargetLayout(layout()) : op;
            op = machine.gpu() != null && rarely(3) ? op.withMemory(Memory.GPU, Memory.GPU) : op;
            op = rarely(10) ? op.withReuse(1) : op;
        }
        return rarely(8) ? op.withTargetState(TargetState.READY.busyFor(10_000)) : op;
    }

    private Layout layout() {
        long block = pick(64, 64, 256, 1000, 4096);
        return Layout.strided(block, 4 * block);
    }

    private static String describe(Operation op) {
        return op.kind() + " " + op.sizeBytes() + " " + op.origin() + " " + op.target() + " " + op.conditions();
    }

    private boolean rarely(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... values) {
        return values[random.nextInt(values.length)];
    }
}
