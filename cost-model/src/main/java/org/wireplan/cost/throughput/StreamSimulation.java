package org.wireplan.cost.throughput;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Resources;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.schedule.Milestone;

/** Puts the stages of a short stream of operations in order, at one size, and finds the time between completions. */
final class StreamSimulation {
    /** The lengths of the stream and of its unmeasured start, in multiples of the operations under way. */
    private static final int ROUNDS = 8;

    private static final int WARM_UP = 2;
    private static final int LEAST_FRAGMENTS = 48;
    private static final int DEEP = 64;

    private final ReadyQueue queue = new ReadyQueue();
    private final double[] free;

    /** For each NIC, when its latest descriptor was ready for the wire. */
    private final double[] fetched;

    private final List<Credits> windows = new ArrayList<>();
    private final int[] freeSlots;
    private final List<ArrayDeque<ReadyQueue.Job>> refused = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    private final List<Double> completions = new ArrayList<>();
    private final int completingLeg;
    private final int completingStage;

    StreamSimulation(List<Leg> legs, long sizeBytes, int queueDepth, int resources) {
        free = new double[resources];
        fetched = new double[resources];
        freeSlots = new int[] {queueDepth, queueDepth};
        int completing = legs.size() - 1;
        for (Leg leg : legs) {
            completing = leg.last().stageAt(Milestone.COMPLETE) == Stage.START ? completing : windows.size();
            windows.add(new Credits(leg, windows.size(), sizeBytes, queue, this::launch));
        }
        completingLeg = completing;
        StageGraph last = legs.get(completing).last();
        int marked = last.stageAt(Milestone.COMPLETE);
        completingStage = marked == Stage.START ? last.finished : marked;
    }

    /** The slope of a least-squares line through the completions, which come in bursts. */
    double periodNanos(int underWay) {
        for (int i = 0; i < underWay; i++) {
            begin(0);
        }
        int fragments = windows.stream()
                .mapToInt(credits -> credits.leg.fragments().size())
                .sum();
        int count = Math.max(
                ROUNDS * underWay / (fragments > ROUNDS || underWay > DEEP ? 2 : 1), LEAST_FRAGMENTS / fragments);
        while (completions.size() < count) {
            if (!queue.next()) {
                return 0;
            }
        }
        int first = count * WARM_UP / ROUNDS;
        double middle = (first + count - 1) / 2.0;
        double rise = 0;
        double run = 0;
        for (int i = first; i < count; i++) {
            rise += (i - middle) * completions.get(i);
            run += (i - middle) * (i - middle);
        }
        return rise / run;
    }

    private void begin(double nanos) {
        queue.when(nanos, windows.get(0).joining());
    }

    private void launch(Credits credits, StageGraph graph, Task first, boolean isLast) {
        new Fragment(credits, graph, isLast).ready(first, queue.now());
    }

    private final class Fragment {
        private final Credits credits;
        private final StageGraph graph;
        private final boolean isLast;

        /** For each stage that waits for two, when the first of them ended. */
        private @Nullable Map<Task, Double> halfReady;

        Fragment(Credits credits, StageGraph graph, boolean isLast) {
            this.credits = credits;
            this.graph = graph;
            this.isLast = isLast;
        }

        void ready(Task task, double nanos) {
            int resource = task.stage.resource();
            if (resource == Resources.NONE || resource == Resources.RECEIVE) {
                ended(task, nanos + task.nanos);
            } else if (!Resources.isCpu(resource)) {
                queue.at(inPostedOrder(task, nanos), new Queueing(task));
            } else if (task.stage.kind() == Stage.Kind.CONTINUING) {
                queue.onCpu(resource, nanos, new Working(task));
            } else {
                queue.afreshOnCpu(resource, nanos, new Working(task));
            }
        }

        private void ended(Task task, double nanos) {
            if (task.freesSlotOf != Resources.NONE) {
                queue.when(nanos, new Freeing(task.freesSlotOf));
            }
            for (Task next : task.followers) {
                if (next.stage.alsoAfter() == Stage.START) {
                    ready(next, nanos);
                } else {
                    join(next, nanos);
                }
            }
            if (task.index == graph.finished && credits.leg.window() > 0) {
                queue.when(nanos, credits.leaving());
            }
            if (isLast) {
                goOn(task.index, nanos);
            }
        }

        private void join(Task task, double nanos) {
            halfReady = halfReady == null ? new HashMap<>() : halfReady;
            Double other = halfReady.put(task, nanos);
            if (other != null) {
                ready(task, Math.max(other, nanos));
            }
        }

        private void goOn(int stage, double nanos) {
            Credits next = credits.index + 1 < windows.size() ? windows.get(credits.index + 1) : null;
            if (next != null && stage == graph.stageAt(next.leg.waitsFor())) {
                queue.onCpu(next.cpu, nanos, next.joining());
            }
            if (credits.index == completingLeg && stage == completingStage) {
                completions.add(nanos);
                begin(nanos);
            }
        }

        /** Takes its turn at something that is no CPU. */
        private final class Queueing extends ReadyQueue.Job {
            private final Task task;

            Queueing(Task task) {
                this.task = task;
            }

            @Override
            void run() {
                int resource = task.stage.resource();
                if (task.stage.kind() == Stage.Kind.TRAILING) {
                    free[resource] = later(queue.now() + task.nanos, free[resource] + task.occupancyNanos);
                    ended(task, free[resource]);
                } else {
                    double start = later(queue.now(), free[resource]);
                    free[resource] = start + task.occupancyNanos;
                    ended(task, start + task.nanos);
                }
            }
        }

        /** Has a CPU. A post that finds no slot runs again when it is handed one. */
        private final class Working extends ReadyQueue.Job {
            private final Task task;
            private boolean wasRefused;

            Working(Task task) {
                this.task = task;
            }

            @Override
            void run() {
                int cpu = task.stage.resource();
                int blocking = cpu == credits.cpu ? 1 : 0;
                if (wasRefused) {
                    credits.block(-blocking);
                    ended(task, queue.spend(task.nanos));
                    credits.open();
                } else if (task.stage.work() != CostKind.POST || takeSlot(cpu)) {
                    ended(task, queue.spend(task.nanos));
                } else {
                    wasRefused = true;
                    credits.block(blocking);
                    refused.get(cpu).add(this);
                }
            }
        }
    }

    /** An inline descriptor does not reach the wire before an earlier one that is still being fetched. */
    private double inPostedOrder(Task task, double nanos) {
        if (task.nic == Resources.NONE) {
            return nanos;
        }
        fetched[task.nic] = later(fetched[task.nic], nanos);
        return fetched[task.nic];
    }

    private boolean takeSlot(int cpu) {
        boolean found = freeSlots[cpu] > 0;
        freeSlots[cpu] -= found ? 1 : 0;
        return found;
    }

    private final class Freeing extends ReadyQueue.Job {
        private final int cpu;

        Freeing(int cpu) {
            this.cpu = cpu;
        }

        @Override
        void run() {
            ReadyQueue.Job retry = refused.get(cpu).poll();
            if (retry == null) {
                freeSlots[cpu]++;
            } else {
                queue.onCpu(cpu, queue.now(), retry);
            }
        }
    }

    private static double later(double a, double b) {
        return a < b ? b : a;
    }
}
