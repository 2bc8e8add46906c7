package org.wireplan.cost.latency;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.PipelineWindow;
import org.wireplan.cost.graph.Resources;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageBuilder;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.graph.Stretch;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.operation.Role;
import org.wireplan.operation.TargetState;
import org.wireplan.schedule.Description;
import org.wireplan.schedule.FirstUse;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/** One operation on its way through a flow, alone on the machine. */
public final class CriticalPath {
    /** Which of a series of operations on the same buffers this is. */
    public enum Use {
        FIRST,
        LATER,
        /** Long after the target has stopped computing and has posted its receive. */
        IN_A_STREAM,
        /** The same, in a stream whose every operation has buffers that were never used. */
        FIRST_IN_A_STREAM;

        boolean isFirst() {
            return this == FIRST || this == FIRST_IN_A_STREAM;
        }

        boolean isStreamed() {
            return this == IN_A_STREAM || this == FIRST_IN_A_STREAM;
        }
    }

    /**
     * The item of a flow whose posting counts as the flow's, and the item that ends it.
     *
     * @param fragments those of the last item
     * @param window how many of them can be unfinished when the last is posted
     */
    private record Ends(Timing posting, Timing last, boolean handedOver, Line fragments, int window) {}

    private final Durations time;
    private final ValidRange range;
    private final Use use;
    private final Milestone goal;
    private final StageObserver[] observers;

    private @Nullable Backlog backlog;
    private Path reached = Path.ZERO;
    private @Nullable Stage lastStage;
    private Line fragments = Line.ZERO;
    private boolean registers;

    public CriticalPath(Flow flow, Durations time, Use use, Milestone goal, StageObserver... observers) {
        this.time = time;
        this.range = time.range();
        this.use = use;
        this.goal = goal;
        this.observers = observers;
        backlog = use.isStreamed() ? null : atTheTarget(time.op().conditions().target());
        follow(flow, Stretch.payload(time.op()), Path.ZERO);
    }

    /** When it reaches its goal. */
    public Path reached() {
        return reached;
    }

    /** Whether it does so as a wire sends its last byte, or as the sender learns of that. */
    public boolean endsOnTheWire() {
        return lastStage != null && (lastStage.work() == CostKind.WIRE || endsWithACompletion());
    }

    public boolean endsWithACompletion() {
        return lastStage != null && lastStage.work() == CostKind.COMPLETION;
    }

    public boolean endsOnCpuOf(Role role) {
        return lastStage != null && lastStage.resource() == Resources.cpu(role);
    }

    /** Whether a later use would skip something. */
    public boolean registers() {
        return registers;
    }

    private void add(StageGraph graph, Line times) {
        fragments = fragments.plus(times);

        for (StageObserver each : observers) {
            each.add(graph, times);
        }
    }

    private static @Nullable Backlog atTheTarget(TargetState target) {
        double busy = target.progressThread() ? 0 : target.busyNanos();
        double late = target.lateReceiveNanos().orElse(0);
        if (busy == 0 && late == 0) {
            return null;
        }
        return resource -> resource == Resources.RECEIVE
                ? Path.of(CostKind.LATE_RECEIVE, late)
                : resource == Resources.cpu(Role.TARGET) ? Path.of(CostKind.TARGET_BUSY, busy) : Path.ZERO;
    }

    private Ends follow(Flow flow, Stretch stretch, Path begin) {
        if (flow instanceof Then then) {
            return sequence(then, stretch, begin);
        }
        if (flow instanceof FirstUse firstUse) {
            registers = true;
            return use.isFirst() ? follow(firstUse.body(), stretch, begin) : skipped(flow, begin);
        }
        if (flow instanceof Part part) {
            return follow(part.body(), stretch.part(part.fromByte(), part.toByte(), range), begin);
        }
        if (flow instanceof Description description) {
            return follow(description.body(), Stretch.description(description.bytes()), begin);
        }
        fragments = Line.ZERO;
        Timing item = item(flow, stretch, begin);
        return new Ends(item, item, item.graph().handedOver, fragments, window(flow, item.graph()));
    }

    private int window(Flow item, StageGraph last) {
        return item instanceof Pipeline pipeline && !last.occupancy.comesBackTwice()
                ? PipelineWindow.of(
                                pipeline.window(), last, time.machine().nic().queueDepth())
                        .size()
                : 1;
    }

    private Ends sequence(Then then, Stretch stretch, Path begin) {
        Ends first = follow(then.first(), stretch, begin);
        if (use.isFirst() || !(then.first() instanceof FirstUse)) {
            for (StageObserver each : observers) {
                each.waitFor(then.until());
            }
        }
        Stage awaited = lastStage;
        Path firstReached = reached;
        Path moment = moment(first, then.until());
        Ends next = follow(then.next(), stretch, moment);
        boolean handedOver = first.handedOver() || then.next().starter() != then.starter();
        boolean goesStraightOn =
                then.until() == Until.POSTED && time.machine().nic().queueDepth() > 1 && !handedOver;
        if (goesStraightOn
                && awaited != null
                && isLastPoll(awaited, first)
                && range.compare(moment, firstReached) <= 0) {
            // The CPU goes straight on to the next post, so a completion that is back sooner has to wait.
            Line unpolled = range.min(first.fragments(), Line.of(first.window()));
            Path polled = next.posting().end(next.posting().graph().posted).plus(awaited, unpolled);
            Stage own = lastStage;
            if (own != null && !next.handedOver() && isLastPoll(own, next)) {
                polled = polled.plus(own);
            }
            reached = range.later(reached, polled);
        }
        return handedOver ? new Ends(first.posting(), next.last(), true, next.fragments(), next.window()) : next;
    }

    private static boolean isLastPoll(Stage stage, Ends ends) {
        return stage.work() == CostKind.POLL && ends.last().graph().stages().contains(stage);
    }

    private Ends skipped(Flow flow, Path begin) {
        Timing nothing = Pass.through(new StageGraph(flow.starter(), time.resources()), begin, backlog, range);
        return new Ends(nothing, nothing, false, Line.ONE, 1);
    }

    /** A pipeline, or a lone step. */
    private Timing item(Flow flow, Stretch stretch, Path begin) {
        for (StageObserver each : observers) {
            each.open(flow, begin, backlog);
        }
        Timing timing;
        if (flow instanceof Pipeline pipeline) {
            timing = new Pipelines(pipeline, time, this::add, begin, backlog).time(stretch);
        } else {
            StageGraph graph = StageBuilder.stage(flow, stretch.extent(range), time);
            add(graph, Line.ONE);
            timing = Pass.through(graph, begin, backlog, range);
        }
        for (StageObserver each : observers) {
            each.close(flow, timing);
        }
        int marked = timing.graph().stageAt(goal);
        if (marked != Stage.START) {
            reached = reached.isZero() ? timing.end(marked) : range.later(reached, timing.end(marked));
            lastStage = timing.graph().get(marked);
        }
        backlog = timing;
        return timing;
    }

    private Path moment(Ends ends, Until until) {
        Timing timing = until == Until.POSTED ? ends.posting() : ends.last();
        StageGraph graph = timing.graph();
        // With a queue of one, nothing more can be posted until this descriptor has left it.
        boolean queueIsFull = time.machine().nic().queueDepth() == 1 && !graph.slots.isEmpty();
        return timing.end(
                until == Until.POSTED && queueIsFull ? graph.slots.get(0).freed() : graph.stageAt(until));
    }
}
