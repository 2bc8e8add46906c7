package org.wireplan.cost.latency;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Boundaries;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Extent;
import org.wireplan.cost.graph.Fragments;
import org.wireplan.cost.graph.PipelineWindow;
import org.wireplan.cost.graph.StageBuilder;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.graph.Stretch;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Striped;

/** Times the fragments of one pipeline, by the cheapest method that fits them. */
final class Pipelines {
    /** Where fragments must be put in order, this many windows of them are, and the rest is in proportion. */
    private static final int ORDERED_WINDOWS = 10;

    private static final int MOST_ORDERED = 1024;
    /** A window this narrow waits for its largest fragment, so a mean one would flatter it. */
    private static final int NARROW_WINDOW = 4;

    private final Pipeline pipeline;
    private final Durations time;
    private final ValidRange range;
    private final StageObserver observer;
    private final Path begin;
    private final @Nullable Backlog backlog;

    Pipelines(Pipeline pipeline, Durations time, StageObserver observer, Path begin, @Nullable Backlog backlog) {
        this.pipeline = pipeline;
        this.time = time;
        this.range = time.range();
        this.observer = observer;
        this.begin = begin;
        this.backlog = backlog;
    }

    Timing time(Stretch stretch) {
        Fragments fragments = Fragments.of(stretch, pipeline.cut(), range);
        if (fragments instanceof Fragments.Listed listed) {
            return listed(listed.extents());
        }
        Fragments.Run run = (Fragments.Run) fragments;
        StageGraph full = stage(run.full());
        PipelineWindow window = window(full);
        Boundaries uneven = run.uneven();
        if (!(pipeline.body() instanceof Striped) && full.occupancy.comesBackTwice()) {
            return ordered(uneven == null ? new Boundaries(stretch, pipeline.cut()) : uneven, window, ValidRange.STEPS);
        }
        if (window.size() > 1 && window.size() <= NARROW_WINDOW && uneven != null) {
            return ordered(uneven, window, Fragments.SAMPLE);
        }
        StageGraph last = run.last() == null ? full : stage(run.last());
        observer.add(full, run.fullCount());
        observer.add(last, Line.ONE);
        return new UniformPipeline(run, full, last, window, begin, range).time(backlog);
    }

    private Timing listed(List<Extent> extents) {
        if (extents.size() == 1) {
            StageGraph only = stage(extents.get(0));
            observer.add(only, Line.ONE);
            return Pass.through(only, begin, backlog, range);
        }
        Function<Extent, StageGraph> graphs = remembering();
        IntFunction<StageGraph> observed = i -> {
            StageGraph graph = graphs.apply(extents.get(i));
            observer.add(graph, Line.ONE);
            return graph;
        };
        return inOrder(extents.size(), observed, window(graphs.apply(extents.get(0))));
    }

    private Timing ordered(Boundaries boundaries, PipelineWindow window, int leastFragments) {
        int windows = Math.max(ORDERED_WINDOWS, leastFragments / window.size());
        // Ending within a window puts the line through the middle of the window's steps.
        int longer = (int) Math.min(MOST_ORDERED, (long) windows * window.size() + window.size() / 2);
        int shorter = (int) Math.max(longer / 2L, longer - (long) windows / 2 * window.size());
        Fragments fragments = Fragments.walked(boundaries, longer, range);
        if (fragments instanceof Fragments.Listed listed) {
            return listed(listed.extents());
        }
        Fragments.Run run = (Fragments.Run) fragments;
        StageGraph mean = stage(run.full());
        observer.add(mean, run.fullCount().plus(1));
        Function<Extent, StageGraph> graphs = remembering();
        IntFunction<StageGraph> leading = i -> graphs.apply(boundaries.mean(i, i + 1));
        return new Extrapolated(
                inOrder(shorter, leading, window),
                inOrder(longer, leading, window),
                run.fullCount().plus(1.0 - longer).over(longer - shorter),
                Pass.through(mean, begin, backlog, range),
                run.fullCount().plus(1),
                range);
    }

    private Timing inOrder(int count, IntFunction<StageGraph> graphs, PipelineWindow window) {
        return ListSchedule.time(count, graphs, window, begin, backlog, time);
    }

    private PipelineWindow window(StageGraph graph) {
        return PipelineWindow.of(pipeline.window(), graph, time.machine().nic().queueDepth());
    }

    private StageGraph stage(Extent extent) {
        return StageBuilder.stage(pipeline.body(), extent, time);
    }

    /** Stages fragments, and those that are alike only once. */
    private Function<Extent, StageGraph> remembering() {
        Map<Extent, StageGraph> staged = new HashMap<>();
        return extent -> {
            if (staged.size() == MOST_ORDERED) {
                staged.clear();
            }
            return staged.computeIfAbsent(extent, this::stage);
        };
    }
}
