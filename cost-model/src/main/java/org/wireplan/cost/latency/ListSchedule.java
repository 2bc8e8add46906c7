package org.wireplan.cost.latency;

import java.util.Arrays;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.PipelineWindow;
import org.wireplan.cost.graph.Resources;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;

/**
 * Times a bounded number of fragments one stage at a time, oldest first. It serves where no formula does: for fragments
 * of unequal size, and where a CPU comes back to a fragment so often that the order of its work depends on the times.
 */
final class ListSchedule {
    /** A stage that can start, at {@code nanos} for this size. The oldest comes first, and in a tie the earlier fragment's. */
    private record Ready(Path time, double nanos, Fragment fragment, int stage, ValidRange range)
            implements Comparable<Ready> {
        @Override
        public int compareTo(Ready other) {
            double lead = nanos - other.nanos;
            return lead > APART ? 1 : lead < -APART ? -1 : compareClosely(other);
        }

        private int compareClosely(Ready other) {
            int byTime = range.compareHere(time, other.time);
            if (byTime != 0) {
                return byTime;
            }
            return fragment.number == other.fragment.number
                    ? stage - other.stage
                    : fragment.number - other.fragment.number;
        }
    }

    /** Times that are this many nanoseconds apart are in the order of their values, whatever the rounding. */
    private static final double APART = 1e-2;

    /** Mostly few stages wait, and a sorted array serves those faster than a heap. The rest of a deep window overflows into one. */
    private static final class Waiting {
        /** The oldest is last, and all are older than those in the heap. */
        private final Ready[] oldest = new Ready[32];

        private final PriorityQueue<Ready> later = new PriorityQueue<>(1);
        private int count;

        boolean isEmpty() {
            return count == 0 && later.isEmpty();
        }

        Ready remove() {
            return count > 0 ? oldest[--count] : later.remove();
        }

        void add(Ready ready) {
            if (count == oldest.length) {
                later.add(oldest[0]);
                System.arraycopy(oldest, 1, oldest, 0, --count);
            }
            if (!later.isEmpty() && later.element().compareTo(ready) < 0) {
                later.add(ready);
                return;
            }
            int place = count++;
            for (; place > 0 && oldest[place - 1].compareTo(ready) < 0; place--) {
                oldest[place] = oldest[place - 1];
            }
            oldest[place] = ready;
        }
    }

    private final int count;
    private final IntFunction<StageGraph> graphs;
    private final PipelineWindow window;
    private final Path[] free;
    private final Path[] latestReady;
    private final ValidRange range;

    private final Waiting waiting = new Waiting();
    private int issued;
    private @Nullable Fragment last;

    private ListSchedule(
            int count,
            IntFunction<StageGraph> graphs,
            PipelineWindow window,
            @Nullable Backlog backlog,
            Durations time) {
        this.count = count;
        this.graphs = graphs;
        this.window = window;
        this.free = new Path[time.resources()];
        this.latestReady = new Path[free.length];
        this.range = time.range();
        Arrays.fill(latestReady, Path.ZERO);
        for (int resource = 0; resource < free.length; resource++) {
            free[resource] = backlog == null ? Path.ZERO : backlog.free(resource);
        }
    }

    static Timing time(
            int count,
            IntFunction<StageGraph> graphs,
            PipelineWindow window,
            Path begin,
            @Nullable Backlog backlog,
            Durations time) {
        ListSchedule pipeline = new ListSchedule(count, graphs, window, backlog, time);
        while (pipeline.issued < Math.min(count, window.size())) {
            pipeline.issue(begin, true);
        }
        while (!pipeline.waiting.isEmpty()) {
            pipeline.serve(pipeline.waiting.remove());
        }
        return Objects.requireNonNull(pipeline.last);
    }

    /** Only the order at one resource has an effect, so only that bounds the sizes for which the times hold. */
    private void serve(Ready next) {
        int resource = next.fragment().graph.get(next.stage()).resource();
        Path before = latestReady[resource];
        if (before.perByte() != next.time().perByte()) {
            range.compare(before, next.time());
        }
        latestReady[resource] = next.time();
        next.fragment().run(next.stage());
    }

    private void issue(Path begin, boolean hasCpu) {
        Fragment fragment = new Fragment(issued, graphs.apply(issued), begin);
        issued++;
        last = fragment;
        if (hasCpu) {
            fragment.run(0);
        } else {
            enqueue(begin, fragment, 0);
        }
    }

    private void enqueue(Path time, Fragment fragment, int stage) {
        waiting.add(new Ready(time, time.at(range.sizeBytes()), fragment, stage, range));
    }

    private final class Fragment implements Timing {
        private final int number;
        private final StageGraph graph;
        private final Path begin;
        private final Path[] ends;

        Fragment(int number, StageGraph graph, Path begin) {
            this.number = number;
            this.graph = graph;
            this.begin = begin;
            this.ends = new Path[graph.size()];
        }

        /** Times a stage, and all that follows it without having to queue. */
        void run(int index) {
            Stage stage = graph.get(index);
            boolean onCpu = Resources.isCpu(stage.resource());
            Path ready = end(stage.after());
            if (stage.alsoAfter() != Stage.START) {
                ready = range.later(ready, end(stage.alsoAfter()));
            }
            ends[index] = stage.kind() == Stage.Kind.DELAY ? ready.plus(stage) : occupy(stage, ready);
            for (int i : graph.followers(index)) {
                Stage next = graph.get(i);
                if (next.alsoAfter() != Stage.START && (end(next.after()) == null || end(next.alsoAfter()) == null)) {
                    continue;
                }
                if (next.kind() == Stage.Kind.DELAY || (onCpu && next.kind() == Stage.Kind.CONTINUING)) {
                    run(i);
                } else {
                    enqueue(ends[index], this, i);
                }
            }
            if (index == window.freedAt() && issued < count) {
                issue(ends[index], onCpu);
            }
        }

        /** Returns the stage's end. */
        private Path occupy(Stage stage, Path ready) {
            int resource = stage.resource();
            Path before = free[resource];
            if (stage.kind() == Stage.Kind.TRAILING) {
                Path end = ready.plus(stage);
                free[resource] = before.isZero() ? end : range.later(end, before.plus(stage.occupancy()));
                return free[resource];
            }
            Path start = before.isZero() ? ready : range.later(ready, before);
            free[resource] = start.plus(stage.occupancy());
            return stage.work() == CostKind.GAP ? start : free[resource];
        }

        @Override
        public StageGraph graph() {
            return graph;
        }

        @Override
        public Path end(int stage) {
            return stage == Stage.START ? begin : ends[stage];
        }

        @Override
        public Path free(int resource) {
            return free[resource];
        }
    }
}
