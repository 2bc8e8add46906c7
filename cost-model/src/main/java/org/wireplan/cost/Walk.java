package org.wireplan.cost;

import java.util.List;
import org.jspecify.annotations.Nullable;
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
final class Walk {
    /** Which of a series of operations on the same buffers this is. */
    enum Use {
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

    /** The item of a flow whose posting counts as the flow's, and the item that ends it. */
    private record Ends(Timing posting, Timing last, boolean handedOver) {}

    private final Durations time;
    private final Horizon horizon;
    private final Use use;
    private final Milestone goal;
    private final List<Tally> observers;

    private @Nullable Backlog backlog;
    private Path reached = Path.ZERO;
    private @Nullable Stage lastStage;
    private boolean registers;

    Walk(Flow flow, Durations time, Use use, Milestone goal, List<Tally> observers) {
        this.time = time;
        this.horizon = time.horizon();
        this.use = use;
        this.goal = goal;
        this.observers = observers;
        backlog = use.isStreamed() ? null : atTheTarget(time.op().conditions().target());
        walk(flow, Stretch.payload(time.op()), Path.ZERO);
    }

    /** When it reaches its goal. */
    Path reached() {
        return reached;
    }

    /** The work with which it does. */
    Work lastWork() {
        return lastStage == null ? Work.QUEUEING : lastStage.work();
    }

    /** Whether a later use would skip something. */
    boolean registers() {
        return registers;
    }

    private void add(Chain chain, Line times) {
        for (int i = 0; i < observers.size(); i++) {
            observers.get(i).add(chain, times);
        }
    }

    private static @Nullable Backlog atTheTarget(TargetState target) {
        double busy = target.progressThread() ? 0 : target.busyNanos();
        double late = target.lateReceiveNanos().orElse(0);
        if (busy == 0 && late == 0) {
            return null;
        }
        return resource -> resource == Resources.RECEIVE
                ? Path.of(Work.LATE_RECEIVE, late)
                : resource == Resources.cpu(Role.TARGET) ? Path.of(Work.TARGET_BUSY, busy) : Path.ZERO;
    }

    private Ends walk(Flow flow, Stretch stretch, Path begin) {
        if (flow instanceof Then then) {
            return sequence(then, stretch, begin);
        }
        if (flow instanceof FirstUse firstUse) {
            registers = true;
            return use.isFirst() ? walk(firstUse.body(), stretch, begin) : skipped(flow, begin);
        }
        if (flow instanceof Part part) {
            return walk(part.body(), stretch.part(part.fromByte(), part.toByte(), horizon), begin);
        }
        if (flow instanceof Description description) {
            return walk(description.body(), Stretch.description(description.bytes()), begin);
        }
        Timing item = item(flow, stretch, begin);
        return new Ends(item, item, item.chain().handedOver);
    }

    private Ends sequence(Then then, Stretch stretch, Path begin) {
        Ends first = walk(then.first(), stretch, begin);
        if (use.isFirst() || !(then.first() instanceof FirstUse)) {
            observers.forEach(each -> each.waitFor(then.until()));
        }
        Stage awaited = lastStage;
        Path firstReached = reached;
        Path moment = moment(first, then.until());
        Ends next = walk(then.next(), stretch, moment);
        boolean handedOver = first.handedOver() || then.next().starter() != then.starter();
        if (!handedOver && awaited != null && isLastPoll(awaited, first) && horizon.compare(moment, firstReached) < 0) {
            // The CPU goes straight on to the next post, so a completion that is back sooner has to wait.
            reached = horizon.later(
                    reached, next.posting().end(next.posting().chain().posted).plus(awaited));
        }
        return handedOver ? new Ends(first.posting(), next.last(), true) : next;
    }

    private static boolean isLastPoll(Stage stage, Ends ends) {
        return stage.work() == Work.POLL && ends.last().chain().stages().contains(stage);
    }

    private Ends skipped(Flow flow, Path begin) {
        Timing nothing = Pass.through(new Chain(flow.starter(), time.resources()), begin, backlog, horizon);
        return new Ends(nothing, nothing, false);
    }

    /** A pipeline, or a lone step. */
    private Timing item(Flow flow, Stretch stretch, Path begin) {
        observers.forEach(each -> each.open(flow, begin, backlog));
        Timing timing;
        if (flow instanceof Pipeline pipeline) {
            timing = new Pipelines(pipeline, time, this::add, begin, backlog).time(stretch);
        } else {
            Chain chain = Stager.stage(flow, stretch.span(horizon), time);
            add(chain, Line.ONE);
            timing = Pass.through(chain, begin, backlog, horizon);
        }
        observers.forEach(each -> each.close(flow, timing));
        int marked = timing.chain().stageAt(goal);
        if (marked != Stage.START) {
            reached = reached.isZero() ? timing.end(marked) : horizon.later(reached, timing.end(marked));
            lastStage = timing.chain().get(marked);
        }
        backlog = timing;
        return timing;
    }

    private Path moment(Ends ends, Until until) {
        Timing timing = until == Until.POSTED ? ends.posting() : ends.last();
        Chain chain = timing.chain();
        // With a queue of one, nothing more can be posted until this descriptor has left it.
        boolean queueIsFull = time.machine().nic().queueDepth() == 1 && !chain.slots.isEmpty();
        return timing.end(
                until == Until.POSTED && queueIsFull ? chain.slots.get(0).freed() : chain.stageAt(until));
    }
}
