package org.wireplan.protocol;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.Role;
import org.wireplan.profile.Nic;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Enclosing;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/**
 * A put, and then its signal. A CPU that puts the data in place sets the flag itself. Otherwise the origin writes it,
 * behind a fence.
 */
record Signalled(Recipe put) implements Recipe {
    private static final Step FLAG_WRITE = new Step(ORIGIN, new Action.Flag(true))
            .at(Until.POSTED, Milestone.SOURCE_FREE)
            .at(Until.ARRIVED, Milestone.DELIVERED)
            .at(Until.COMPLETED, Milestone.COMPLETE);

    @Override
    public List<Way> ways(Request request) {
        List<Way> ways = new ArrayList<>();
        for (Way way : put.ways(request)) {
            signalled(request, way.flow()).forEach(flow -> ways.add(new Way(flow, way.fragmentBytes())));
        }
        return request.isRefused() ? List.of() : ways;
    }

    private static List<Flow> signalled(Request request, Flow data) {
        boolean byCpu = data.lastStep().action() instanceof Action.Copy copy
                && (copy.mover() == Mover.KERNEL || copy.mover() == Mover.ATTACHED);
        if (request.op().peer() == Peer.SELF || data.needsTarget() || byCpu) {
            return List.of(stored(data, data.needsTarget() ? TARGET : ORIGIN));
        }
        Nic nic = request.machine().nic();
        Rdma.need(request);
        request.require(nic.maxMessageBytes() >= Action.Flag.BYTES, "the flag is over nic.max_message");
        if (nic.queueDepth() == 1 || !staysInOrder(request, data)) {
            return List.of(data.then(FLAG_WRITE));
        }
        if (data instanceof Pipeline pipeline && pipeline.window() >= nic.queueDepth()) {
            // Either the data leaves the flag a place in the NIC's queue, or the flag waits.
            Flow narrower = new Pipeline(pipeline.cut(), nic.queueDepth() - 1, pipeline.body());
            return List.of(narrower.thenAtOnce(FLAG_WRITE), data.then(FLAG_WRITE));
        }
        return List.of(data.thenAtOnce(FLAG_WRITE));
    }

    /** Whether the NIC keeps a later write behind all of these, which makes the fence free. */
    private static boolean staysInOrder(Request request, Flow data) {
        Nic.Ordering ordering = request.machine().nic().ordering();
        Flow fragment = data instanceof Pipeline pipeline ? pipeline.body() : data;
        if (fragment instanceof Striped
                || !(fragment.lastStep().action() instanceof Action.Write)
                || ordering.writeAfterWriteBytes() < Action.Flag.BYTES) {
            return false;
        }
        return (data instanceof Pipeline pipeline && longest(request, pipeline) <= ordering.writeAfterWriteBytes())
                || request.fits(ordering.writeAfterWriteBytes());
    }

    private static double longest(Request request, Pipeline pipeline) {
        double origin = (double) pipeline.cut().originBlocks() * blockBytes(request, ORIGIN);
        double target = (double) pipeline.cut().targetBlocks() * blockBytes(request, TARGET);
        return Math.min((double) pipeline.cut().maxBytes(), Math.min(origin, target));
    }

    private static double blockBytes(Request request, Role role) {
        return (double) request.op().end(role).layout().blockBytes().orElse(Long.MAX_VALUE);
    }

    /** The flow with a store of the flag after each step that delivers. */
    private static Flow stored(Flow flow, Role who) {
        if (flow instanceof Then then) {
            Flow first = stored(then.first(), who);
            Flow next = stored(then.next(), who);
            return then.until() == Until.POSTED ? first.thenAtOnce(next) : first.then(next);
        }
        if (flow instanceof Enclosing enclosing) {
            return enclosing.around(stored(enclosing.body(), who));
        }
        Step step = (Step) flow;
        return step.marks(Milestone.DELIVERED) ? step.then(new Step(who, new Action.Flag(false))) : step;
    }
}
