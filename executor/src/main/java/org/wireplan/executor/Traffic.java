package org.wireplan.executor;

import org.wireplan.executor.load.OperationStream;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Schedule;

/**
 * An entry of a phase: one rank does an operation {@code count} times on buffers of the entry's own, and keeps up to
 * {@code nic.queue_depth} of them unfinished. The operation's peer chooses between the link and shared memory. A barrier
 * is among its operation's first ranks, whatever {@code origin} and {@code target} are.
 */
public record Traffic(Operation op, Schedule schedule, int origin, int target, long count) {
    public Traffic {
        if (origin < 0 || target < 0 || count < 1) {
            throw new InputException("Ranks count from 0 and repeats from 1, so rank " + origin + " cannot do " + count
                    + " operations on rank " + target + ".");
        }
        if (op.peer() == Peer.SELF && origin != target) {
            throw new InputException("The peer of this " + op.kind() + " is self, but it goes from rank " + origin
                    + " to " + target + ".");
        }
    }

    OperationStream entry() {
        return new OperationStream(op.asOneTransfer(), schedule, origin, target, count);
    }
}
