package org.wireplan.policy.rule;

import org.wireplan.operation.Role;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/**
 * How a library's transport reaches a peer's memory. Where it has no RDMA, or the machine has none, messages that land
 * in place stand for it.
 *
 * @param headerBytes what each of its messages carries beside the data
 * @param overSockets the peer's CPU serves every transfer, whatever the NIC could do
 */
public record Transport(SizeQuery query, long headerBytes, boolean overSockets) {
    boolean writes() {
        return !overSockets && query.machine().nic().write();
    }

    /** Whether it can work on this end's buffer. */
    public boolean reaches(Role role) {
        return query.reachable(role) && !(overSockets && query.inGpu(role));
    }

    /** The most data in one descriptor. */
    long mostBytes() {
        return Math.max(1, query.machine().nic().maxMessageBytes() - (writes() && reads() ? 0 : headerBytes));
    }

    /** The owner of {@code to} fetches the data. */
    public Flow read(Place from, Place to) {
        return reads()
                ? Step.read(from, to)
                : Step.signal(to.role(), headerBytes).then(Step.message(from, to, headerBytes));
    }

    private boolean reads() {
        return !overSockets && query.machine().nic().read();
    }
}
