package org.wireplan.cost;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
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
    private final Horizon horizon;
    private final Tally tally;
    private final Path begin;
    private final @Nullable Backlog backlog;

    Pipelines(Pipeline pipeline, Durations time, Tally tally, Path begin, @Nullable Backlog backlog) {
        this.pipeline = pipeline;
        this.time = time;
        this.horizon = time.horizon();
        this.tally = tally;
        this.begin = begin;
        this.backlog = backlog;
    }

    Timing time(Stretch stretch) {
        Fragments fragments = Fragments.of(stretch, pipeline.cut(), horizon);
        if (fragments instanceof Fragments.Listed listed) {
            return listed(listed.spans());
        }
        Fragments.Run run = (Fragments.Run) fragments;
        Chain full = stage(run.full());
        Window window = window(full);
        Boundaries uneven = run.uneven();
        if (window.size() > 1 && !(pipeline.body() instanceof Striped) && full.turns.comesBackTwice()) {
            return ordered(uneven == null ? new Boundaries(stretch, pipeline.cut()) : uneven, window, Horizon.STEPS);
        }
        if (window.size() > 1 && window.size() <= NARROW_WINDOW && uneven != null) {
            return ordered(uneven, window, Fragments.SAMPLE);
        }
        Chain last = run.last() == null ? full : stage(run.last());
        tally.add(full, run.fullCount());
        tally.add(last, Line.ONE);
        return new RunPipeline(run, full, last, window, begin, horizon).time(backlog);
    }

    private Timing listed(List<Span> spans) {
        if (spans.size() == 1) {
            Chain only = stage(spans.get(0));
            tally.add(only, Line.ONE);
            return Pass.through(only, begin, backlog, horizon);
        }
        Function<Span, Chain> chains = remembering();
        IntFunction<Chain> tallied = i -> {
            Chain chain = chains.apply(spans.get(i));
            tally.add(chain, Line.ONE);
            return chain;
        };
        return inOrder(spans.size(), tallied, window(chains.apply(spans.get(0))));
    }

    private Timing ordered(Boundaries boundaries, Window window, int leastFragments) {
        int windows = Math.max(ORDERED_WINDOWS, leastFragments / window.size());
        // Ending within a window puts the line through the middle of the window's steps.
        int longer = (int) Math.min(MOST_ORDERED, (long) windows * window.size() + window.size() / 2);
        int shorter = (int) Math.max(longer / 2L, longer - (long) windows / 2 * window.size());
        Fragments fragments = Fragments.walked(boundaries, longer, horizon);
        if (fragments instanceof Fragments.Listed listed) {
            return listed(listed.spans());
        }
        Fragments.Run run = (Fragments.Run) fragments;
        Chain mean = stage(run.full());
        tally.add(mean, run.fullCount().plus(1));
        Function<Span, Chain> chains = remembering();
        IntFunction<Chain> leading = i -> chains.apply(boundaries.mean(i, i + 1));
        return new Extrapolated(
                inOrder(shorter, leading, window),
                inOrder(longer, leading, window),
                run.fullCount().plus(1.0 - longer).over(longer - shorter),
                Pass.through(mean, begin, backlog, horizon),
                run.fullCount().plus(1),
                horizon);
    }

    private Timing inOrder(int count, IntFunction<Chain> chains, Window window) {
        return OrderedPipeline.time(count, chains, window, begin, backlog, time);
    }

    private Window window(Chain chain) {
        return Window.of(pipeline.window(), chain, time.machine().nic().queueDepth());
    }

    private Chain stage(Span span) {
        return Stager.stage(pipeline.body(), span, time);
    }

    /** Stages fragments, and those that are alike only once. */
    private Function<Span, Chain> remembering() {
        Map<Span, Chain> staged = new HashMap<>();
        return span -> {
            if (staged.size() == MOST_ORDERED) {
                staged.clear();
            }
            return staged.computeIfAbsent(span, this::stage);
        };
    }
}
