package org.wireplan.cost.latency;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.Breakdown;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;

/**
 * When each stage of one fragment starts and ends: the longest path to it. Only the times are kept. When a breakdown is
 * asked for, the pass is made once more, and notes what each stage has waited for.
 */
public final class Pass implements Timing {
    /**
     * An earlier fragment, put off by {@code delay}. This one gets to each queue at least {@code turns} turns later.
     *
     * @param also another that it must stay behind
     */
    record Ahead(
            Pass fragment, Path delay, Line turns, @Nullable Ahead also) {}

    /**
     * How the other fragments of a pipeline hold this one up.
     *
     * @param stage where its CPU comes back to it no sooner than {@code cpuWork} after its start, or {@link Stage#START}
     */
    record Others(@Nullable Ahead ahead, int stage, Path cpuWork) {}

    private final StageGraph graph;
    private final Path begin;
    private final @Nullable Backlog backlog;
    private final @Nullable Others others;
    private final ValidRange range;

    /** For each stage, the fixed part of its start and then the part per byte. */
    private final double[] starts;

    /** If they are noted, what the stages have waited for, where that was not the end of the stage before. */
    private final @Nullable Path @Nullable [] waits;

    private Pass(
            StageGraph graph,
            Path begin,
            @Nullable Backlog backlog,
            @Nullable Others others,
            ValidRange range,
            boolean notes) {
        this.graph = graph;
        this.begin = begin;
        this.backlog = backlog;
        this.others = others;
        this.range = range;
        starts = new double[2 * graph.size()];
        waits = notes ? new Path[graph.size()] : null;
        timeStages();
    }

    static Pass among(Others others, StageGraph graph, Path begin, @Nullable Backlog backlog, ValidRange range) {
        return new Pass(graph, begin, backlog, others, range, false);
    }

    /** The only fragment. */
    public static Pass through(StageGraph graph, Path begin, @Nullable Backlog backlog, ValidRange range) {
        return new Pass(graph, begin, backlog, null, range, false);
    }

    /** The same, from time zero on an idle machine. */
    public static Pass alone(StageGraph graph, ValidRange range) {
        return through(graph, Path.ZERO, null, range);
    }

    @Override
    public StageGraph graph() {
        return graph;
    }

    public Path start(int stage) {
        return new Traced(stage, Path.ZERO);
    }

    @Override
    public Path end(int stage) {
        return stage == Stage.START ? begin : new Traced(stage, graph.get(stage));
    }

    @Override
    public Path free(int resource) {
        return free(resource, graph.size());
    }

    /** When a resource is through its backlog and this fragment's first {@code stages}. */
    private Path free(int resource, int stages) {
        for (int i = stages - 1; i >= 0; i--) {
            Stage stage = graph.get(i);
            if (stage.resource() == resource) {
                Path freed = stage.work() == CostKind.GAP ? new Traced(i, stage.occupancy()) : end(i);
                return stage.waitsForResource() ? freed : range.later(free(resource, i), freed);
            }
        }
        return backlog == null ? Path.ZERO : backlog.free(resource);
    }

    private void timeStages() {
        boolean meetsBacklog = backlog != null || graph.hindersItself();
        double fixed = begin.fixed();
        double perByte = begin.perByte();
        for (int i = 0; i < graph.size(); i++) {
            Stage stage = graph.get(i);
            startAt(i, fixed, perByte);
            if (meetsBacklog) {
                waitForEarlierWork(i, stage);
            }
            if (others != null && (i == 0 || stage.waitsForResource())) {
                waitForOthers(others, i, stage);
            }
            fixed = fixed(i) + stage.fixed();
            perByte = perByte(i) + stage.perByte();
        }
    }

    private void waitForEarlierWork(int index, Stage stage) {
        if (stage.after() != index - 1) {
            Path fork = end(stage.after());
            startAt(index, fork.fixed(), fork.perByte());
        }
        if (stage.alsoAfter() != Stage.START) {
            waitUntil(index, end(stage.alsoAfter()));
        } else if (stage.waitsForResource()) {
            waitForResource(index, stage, free(stage.resource(), graph.hindersItself() ? index : 0));
        }
    }

    private void waitForOthers(Others others, int index, Stage stage) {
        Ahead ahead = others.ahead();
        if (ahead != null) {
            Path turn = ahead.fragment().graph.turnAt(index);
            if (turn != null) {
                for (Ahead each = ahead; each != null; each = each.also()) {
                    stayBehind(each, index, turn);
                }
            } else if (stage.kind() == Stage.Kind.TRAILING && ahead.turns().is(1)) {
                waitForResource(index, stage, ahead.fragment().end(index));
            }
        }
        if (index == others.stage()) {
            waitUntil(index, new Traced(0, others.cpuWork()));
        }
    }

    private void stayBehind(Ahead ahead, int index, Path turn) {
        Pass other = ahead.fragment();
        Line turns = turn.line().times(ahead.turns());
        double fixed = ahead.delay().fixed() + other.fixed(index) + turns.fixed();
        double perByte = ahead.delay().perByte() + other.perByte(index) + turns.perByte();
        if (putOff(index, fixed, perByte) && waits != null) {
            waits[index] = ahead.delay().plus(other.start(index)).plus(turn, ahead.turns());
        }
    }

    private void waitForResource(int index, Stage stage, Path free) {
        if (!free.isZero()) {
            boolean trails = stage.kind() == Stage.Kind.TRAILING;
            waitUntil(index, trails ? free.plus(stage.occupancy()).plus(stage, Line.of(-1)) : free);
        }
    }

    private void waitUntil(int index, Path moment) {
        if (putOff(index, moment.fixed(), moment.perByte()) && waits != null) {
            waits[index] = moment;
        }
    }

    /** Moves a stage's start to this time, if that is later. */
    private boolean putOff(int index, double fixed, double perByte) {
        boolean later = !range.leads(fixed(index) - fixed, perByte(index), perByte);
        if (later) {
            startAt(index, fixed, perByte);
        }
        return later;
    }

    private void startAt(int index, double fixed, double perByte) {
        starts[2 * index] = fixed;
        starts[2 * index + 1] = perByte;
    }

    private double fixed(int index) {
        return starts[2 * index];
    }

    private double perByte(int index) {
        return starts[2 * index + 1];
    }

    /** The way to the start of a stage, and then {@code rest}. */
    private final class Traced extends Path {
        private final int stage;
        private final Path rest;

        Traced(int stage, Path rest) {
            super(Pass.this.fixed(stage) + rest.fixed(), Pass.this.perByte(stage) + rest.perByte(), 0);
            this.stage = stage;
            this.rest = rest;
        }

        @Override
        public void addTo(Breakdown breakdown, Line times) {
            Pass noted = waits == null ? new Pass(graph, begin, backlog, others, range, true) : Pass.this;
            Path waited = Objects.requireNonNull(noted.waits)[stage];
            (waited == null ? noted.end(graph.get(stage).after()) : waited).addTo(breakdown, times);
            rest.addTo(breakdown, times);
        }
    }
}
