package org.wireplan.plan;

import org.wireplan.cost.CostModel;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Link;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Schedule;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/**
 * A time that a pipeline cannot beat: its full fragments cross the wire one after the other, and the first of them has
 * the rest of its way to go as well. That rest only grows with the fragment, so the price of one fragment alone gives a
 * floor for all larger sizes.
 *
 * @param offWireNanos the least that a fragment of {@code smallest} or more takes beside the wire
 */
record WireFloor(Pipeline smallest, double offWireNanos, double nanosPerByte, long sizeBytes) {
    /** Well above what {@link Ranking} takes for a tie. */
    private static final double ROUNDING = 1e-11;

    /** Whether the floor holds for this schedule: nothing but its own fragments may hold the first one up. */
    static boolean holdsFor(Schedule schedule, Operation op) {
        return (op.goal() == Goal.LATENCY || op.goal() == Goal.DELIVERY)
                && op.conditions().ranks() == 1
                && op.batch() == 1
                && op.conditions().target().equals(TargetState.READY)
                && !op.touchesGpu()
                && op.origin().layout().equals(Layout.contiguous())
                && op.target().layout().equals(Layout.contiguous())
                && schedule.flow() instanceof Pipeline pipeline
                && pipeline.cut().maxBytes() <= op.sizeBytes()
                && crossesOneWire(pipeline.body());
    }

    static WireFloor from(Schedule schedule, Operation op, HardwareProfile machine) {
        Pipeline pipeline = (Pipeline) schedule.flow();
        long fragment = pipeline.cut().maxBytes();
        Link link = machine.towards(op.peer()).link();
        double bandwidth = link.bandwidth().at(op.sizeBytes());
        double header = (double) link.packetHeaderBytes();
        double nanosPerByte = (1 + header / (double) link.mtuBytes()) / bandwidth;
        Schedule alone = schedule.withFlow(new Part(0, fragment, pipeline.body()));
        // This fragment may end in a short packet, with a header that a larger one saves.
        double onWire = (double) fragment * nanosPerByte + header / bandwidth;
        return new WireFloor(
                pipeline, CostModel.price(op, alone, machine).timeNanos() - onWire, nanosPerByte, op.sizeBytes());
    }

    /** Whether a schedule is the same pipeline with fragments no smaller, and must take longer than this. */
    boolean rulesOut(Schedule schedule, double nanos) {
        if (!(schedule.flow() instanceof Pipeline other) || other.body() != smallest.body()) {
            return false;
        }
        long fragment = other.cut().maxBytes();
        double floor = offWireNanos + (double) (sizeBytes - sizeBytes % fragment) * nanosPerByte;
        return smallest.cut().maxBytes() <= fragment && fragment <= sizeBytes && floor > (nanos + 1) * (1 + ROUNDING);
    }

    private static boolean crossesOneWire(Flow body) {
        if (body instanceof Then then) {
            return then.until() != Until.POSTED && (crossesOneWire(then.first()) || crossesOneWire(then.next()));
        }
        return body instanceof Step step
                && (step.action() instanceof Action.Write
                        || step.action() instanceof Action.Read
                        || (step.action() instanceof Action.Message message && message.cargo() != null));
    }
}
