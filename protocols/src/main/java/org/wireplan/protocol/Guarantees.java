package org.wireplan.protocol;

import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.schedule.Flow;

/** Holds a flow to what the caller needs of its progress and atomicity, so that no recipe has to. */
final class Guarantees {
    private Guarantees() {}

    static boolean areAsked(Operation op) {
        return isPassive(op) || op.elements().window().domain() != null;
    }

    /** Whether the flow keeps them. If not, the request is given the reason. */
    static boolean keptBy(Flow flow, Request request) {
        boolean progresses = !isPassive(request.op()) || !flow.needsTarget();
        if (!progresses) {
            request.refuse(new Reason.NeedsTarget());
        }
        AtomicDomain wanted = request.op().elements().window().domain();
        if (wanted == null) {
            return progresses;
        }
        AtomicDomain own = flow.atomicDomain(request.machine().nic()).orElse(wanted);
        request.require(
                own == wanted, own.actor() + " applies it, but " + wanted.actor() + " applies the window's atomics");
        return progresses && own == wanted;
    }

    private static boolean isPassive(Operation op) {
        return op.conditions().target().progress() == ProgressMode.NONE;
    }
}
