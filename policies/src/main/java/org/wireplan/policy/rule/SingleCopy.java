package org.wireplan.policy.rule;

import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.SharedMemory;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** Within a node, the read or write of a library's rendezvous is a copy by the kernel or through an attachment. */
public final class SingleCopy {
    private SingleCopy() {}

    /** The flow with such copies, where the profile has figures for them. */
    public static Flow in(Flow flow, SizeQuery query) {
        SharedMemory node = query.profile().node();
        Operation op = query.op();
        if (node == null || op.peer() != Peer.NODE || op.touchesGpu()) {
            return flow;
        }
        boolean attached = node.attach() != null
                && op.origin().pinning() == RegistrationState.REGISTERED
                && op.target().pinning() == RegistrationState.REGISTERED;
        if (!attached && node.kernelCopy() == null) {
            return flow;
        }
        // The origin of a put or a get has the window mapped, but its target has not mapped the origin's buffer.
        return flow.map(step -> op.kind() == OperationKind.SEND || step.who() == Role.TARGET
                ? copied(step, attached ? Mover.ATTACHED : Mover.KERNEL)
                : step);
    }

    private static Step copied(Step step, Mover mover) {
        List<Place> places = step.action().reachedByNic();
        if (!(step.action() instanceof Action.Read || step.action() instanceof Action.Write)) {
            return step;
        }
        return new Step(
                step.who(),
                new Action.Copy(places.get(0), places.get(1), mover),
                step.marks().stream()
                        .map(mark -> new Step.Mark(mark.milestone(), Until.COMPLETED))
                        .toList());
    }
}
