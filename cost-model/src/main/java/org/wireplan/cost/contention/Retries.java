package org.wireplan.cost.contention;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Extent;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageBuilder;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.latency.Pass;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.profile.AtomicOp;
import org.wireplan.schedule.Enclosing;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Retry;
import org.wireplan.schedule.Then;

/**
 * Compare-and-swap loops that meet on one word. In each round one succeeds and the others try again, so n loops make
 * n(n + 1) / 2 attempts. Every operand is taken to change the word, which is the worst case.
 */
public final class Retries {
    private final Durations time;
    private final ValidRange range;
    private final int ranks;
    private final boolean loops;
    private final boolean collide;

    /** One attempt from start to end, and the least time between two of different origins. */
    private Path attempt = Path.ZERO;

    private Path spacing = Path.ZERO;

    Retries(Flow flow, Durations time, Sharing sharing) {
        this.time = time;
        this.range = time.range();
        this.ranks = time.op().conditions().ranks();
        Retry retry = time.op().kind().reduces() ? find(flow) : null;
        this.loops = retry != null;
        this.collide = loops && ranks > 1 && time.op().elements().op() != AtomicOp.NO_OP;
        if (retry != null && collide) {
            measure(
                    StageBuilder.stage(
                            retry.body(), Extent.contiguous(Line.of(time.op().unitBytes())), time),
                    sharing);
        }
    }

    /** When the last origin is done, from when it would be {@code alone}, and {@code queued} with no failure. */
    Path last(Path alone, Path queued) {
        if (!collide) {
            return queued;
        }
        double failures = ranks * (ranks - 1.0) / 2;
        if (time.op().elements().op() == AtomicOp.CSWAP) {
            // The winner's value fails the others' comparisons, so their second attempts change nothing.
            return range.later(queued.plus(spacing.times(ranks - 1.0)), queued.plus(attempt));
        }
        // A round of few loops lasts as long as an attempt, and one of many as long as they queue.
        double few = spacing.fixed() == 0 ? ranks : Math.min(ranks, Math.floor(attempt.fixed() / spacing.fixed()) + 1);
        Path rounds = attempt.plus(spacing)
                .times(few - 1)
                .plus(spacing.times((ranks * (ranks + 1.0) - few * (few + 1)) / 2 + (ranks - few)));
        return range.later(alone.plus(rounds), queued.plus(spacing.times(failures)));
    }

    /**
     * In a stream an origin runs one loop at a time, so that its operations keep their order. For each origin to get
     * one further takes a round each, and one more for their reads.
     */
    Path period(Path queued, Path latency) {
        Path period = loops && ranks > 1 ? range.later(queued, latency) : queued;
        if (!collide || time.op().elements().op() == AtomicOp.CSWAP) {
            return period;
        }
        return range.later(period, range.later(attempt, spacing.times(ranks)).times(ranks + 1.0));
    }

    public static boolean areIn(Flow flow) {
        return find(flow) != null;
    }

    private void measure(StageGraph graph, Sharing sharing) {
        int rails = time.machine().link().rails();
        attempt = Pass.alone(graph, range).end(graph.completed);
        for (Stage stage : graph.stages()) {
            for (Facility facility : Facility.of(stage, rails)) {
                int users = sharing.users(facility);
                attempt = range.later(attempt, stage.occupancy());
                if (users > 1) {
                    spacing = range.later(spacing, stage.occupancy().times((double) users / ranks));
                }
            }
        }
    }

    private static @Nullable Retry find(Flow flow) {
        if (flow instanceof Retry retry) {
            return retry;
        }
        if (flow instanceof Then then) {
            Retry first = find(then.first());
            return first == null ? find(then.next()) : first;
        }
        return flow instanceof Enclosing enclosing ? find(enclosing.body()) : null;
    }
}
