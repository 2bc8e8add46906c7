package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.EventFifo;
import org.wireplan.executor.clock.Resource;

/** A rank's descriptor slots, and the line of refused posts that wait for one. As a job, it retries the first. */
final class SendQueue extends EventFifo<Transfer> {
    private final @Nullable Resource contextLock;
    private int freeSlots;
    private boolean retrying;

    SendQueue(int depth, @Nullable Resource contextLock) {
        this.freeSlots = depth;
        this.contextLock = contextLock;
    }

    void post(Transfer transfer) {
        if (!isEmpty() || !tryPost(transfer)) {
            transfer.near.fabric.tally.refusals++;
            addLast(transfer);
            transfer.listener.refused(transfer);
        }
    }

    private boolean tryPost(Transfer transfer) {
        if (freeSlots == 0) {
            return false;
        }
        freeSlots--;
        Fabric fabric = transfer.near.fabric;
        Costs costs = transfer.verb.costs;
        fabric.tally.messages++;
        double lockNanos = 0;
        if (contextLock != null && !costs.throughSharedMemory) {
            double now = fabric.clock.now();
            lockNanos = contextLock.take(now, costs.lockNanos) - now;
        }
        transfer.post(lockNanos);
        return true;
    }

    void freeSlot() {
        freeSlots++;
        retrySoon();
    }

    private void retrySoon() {
        if (!isEmpty() && !retrying && freeSlots > 0) {
            retrying = true;
            first().near.cpu.run(this);
        }
    }

    @Override
    public void fire() {
        retrying = false;
        if (tryPost(first())) {
            Transfer transfer = take();
            transfer.listener.accepted(transfer);
            retrySoon();
        }
    }
}
