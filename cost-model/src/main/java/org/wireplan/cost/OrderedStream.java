package org.wireplan.cost;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wireplan.schedule.Milestone;

/** Puts the stages of a short stream of operations in order, at one size, and finds the time between completions. */
final class OrderedStream {
    /** The lengths of the stream and of its unmeasured start, in multiples of the operations under way. */
    private static final int ROUNDS = 8;

    private static final int WARM_UP = 2;
    private static final int LEAST_FRAGMENTS = 48;

    private final Agenda agenda = new Agenda();
    private final double[] free;

    /** For each NIC, when its latest descriptor was ready for the wire. */
    private final double[] fetched;

    private final List<Gate> gates = new ArrayList<>();
    private final int[] freeSlots;
    private final List<ArrayDeque<Agenda.Job>> refused = List.of(new ArrayDeque<>(), new ArrayDeque<>());
    private final List<Double> completions = new ArrayList<>();
    private final int completingLeg;
    private final int completingStage;

    OrderedStream(List<Leg> legs, long sizeBytes, int queueDepth, int resources) {
        free = new double[resources];
        fetched = new double[resources];
        freeSlots = new int[] {queueDepth, queueDepth};
        int completing = legs.size() - 1;
        for (Leg leg : legs) {
            completing = leg.last().stageAt(Milestone.COMPLETE) == Stage.START ? completing : gates.size();
            gates.add(new Gate(leg, gates.size(), sizeBytes, agenda, this::launch));
        }
        completingLeg = completing;
        Chain last = legs.get(completing).last();
        int marked = last.stageAt(Milestone.COMPLETE);
        completingStage = marked == Stage.START ? last.finished : marked;
    }

    /** The slope of a least-squares line through the completions, which come in bursts. */
    double periodNanos(int underWay) {
        for (int i = 0; i < underWay; i++) {
            begin(0);
        }
        int fragments =
                gates.stream().mapToInt(gate -> gate.leg.fragments().size()).sum();
        int count = Math.max(ROUNDS * underWay / (fragments > ROUNDS ? 2 : 1), LEAST_FRAGMENTS / fragments);
        while (completions.size() < count) {
            if (!agenda.next()) {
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
        agenda.when(nanos, gates.get(0).joining());
    }

    private void launch(Gate gate, Chain chain, Task first, boolean isLast) {
        new Fragment(gate, chain, isLast).ready(first, agenda.now());
    }

    private final class Fragment {
        private final Gate gate;
        private final Chain chain;
        private final boolean isLast;

        /** For each stage that waits for two, when the first of them ended. */
        private @Nullable Map<Task, Double> halfReady;

        Fragment(Gate gate, Chain chain, boolean isLast) {
            this.gate = gate;
            this.chain = chain;
            this.isLast = isLast;
        }

        void ready(Task task, double nanos) {
            int resource = task.stage.resource();
            if (resource == Resources.NONE || resource == Resources.RECEIVE) {
                ended(task, nanos + task.nanos);
            } else if (!Resources.isCpu(resource)) {
                agenda.at(inPostedOrder(task, nanos), new Queueing(task));
            } else if (task.stage.kind() == Stage.Kind.CONTINUING) {
                agenda.onCpu(resource, nanos, new Working(task));
            } else {
                agenda.afreshOnCpu(resource, nanos, new Working(task));
            }
        }

        private void ended(Task task, double nanos) {
            if (task.freesSlotOf != Resources.NONE) {
                agenda.when(nanos, new Freeing(task.freesSlotOf));
            }
            for (Task next : task.followers) {
                if (next.stage.alsoAfter() == Stage.START) {
                    ready(next, nanos);
                } else {
                    join(next, nanos);
                }
            }
            if (task.index == chain.finished && gate.leg.window() > 0) {
                agenda.when(nanos, gate.leaving());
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
            Gate next = gate.index + 1 < gates.size() ? gates.get(gate.index + 1) : null;
            if (next != null && stage == chain.stageAt(next.leg.waitsFor())) {
                agenda.onCpu(next.cpu, nanos, next.joining());
            }
            if (gate.index == completingLeg && stage == completingStage) {
                completions.add(nanos);
                begin(nanos);
            }
        }

        /** Takes its turn at something that is no CPU. */
        private final class Queueing extends Agenda.Job {
            private final Task task;

            Queueing(Task task) {
                this.task = task;
            }

            @Override
            void run() {
                int resource = task.stage.resource();
                if (task.stage.kind() == Stage.Kind.TRAILING) {
                    free[resource] = later(agenda.now() + task.nanos, free[resource] + task.occupancyNanos);
                    ended(task, free[resource]);
                } else {
                    double start = later(agenda.now(), free[resource]);
                    free[resource] = start + task.occupancyNanos;
                    ended(task, start + task.nanos);
                }
            }
        }

        /** Has a CPU. A post that finds no slot runs again when it is handed one. */
        private final class Working extends Agenda.Job {
            private final Task task;
            private boolean wasRefused;

            Working(Task task) {
                this.task = task;
            }

            @Override
            void run() {
                int cpu = task.stage.resource();
                int blocking = cpu == gate.cpu ? 1 : 0;
                if (wasRefused) {
                    gate.block(-blocking);
                    ended(task, agenda.spend(task.nanos));
                    gate.open();
                } else if (task.stage.work() != Work.POST || takeSlot(cpu)) {
                    ended(task, agenda.spend(task.nanos));
                } else {
                    wasRefused = true;
                    gate.block(blocking);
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

    private final class Freeing extends Agenda.Job {
        private final int cpu;

        Freeing(int cpu) {
            this.cpu = cpu;
        }

        @Override
        void run() {
            Agenda.Job retry = refused.get(cpu).poll();
            if (retry == null) {
                freeSlots[cpu]++;
            } else {
                agenda.onCpu(cpu, agenda.now(), retry);
            }
        }
    }

    private static double later(double a, double b) {
        return a < b ? b : a;
    }
}
