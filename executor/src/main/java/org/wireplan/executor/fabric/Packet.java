package org.wireplan.executor.fabric;

import org.wireplan.executor.clock.Event;
import org.wireplan.executor.memory.OffHeap;

/** A piece of a train on its way. It fires on reaching the far NIC, and again if it had to queue there. */
@SuppressWarnings("NullAway.Init") // cutFrom sets the transfer
final class Packet extends Event {

    /** Packets from a source that is held are stored in runs of this length, since long copies are quicker. */
    private static final int RUN_BYTES = 256 << 10;

    private Transfer transfer;
    private long offset;
    private long bytes;
    private boolean reachedNic;

    /** Its copy of the bytes, in memory that it keeps from one use to the next. */
    private long address;

    private long capacityBytes;

    /** Becomes the next packet of a transfer's train, and returns its length. */
    long cutFrom(Transfer owner, OffHeap memory) {
        transfer = owner;
        offset = owner.cutBytes;
        bytes = Math.min(owner.verb.costs.mtuBytes, owner.trainBytes - offset);
        owner.cutBytes = offset + bytes;
        reachedNic = false;
        if (owner.train.cargo() == Train.Cargo.COPIED) {
            if (bytes > capacityBytes) {
                capacityBytes = Math.max(bytes, 2 * capacityBytes);
                address = memory.allocate(capacityBytes);
            }
            owner.train.read(owner, offset, bytes, address);
        }
        return bytes;
    }

    @Override
    public void fire() {
        Transfer owner = transfer;

        if (!reachedNic) {
            reachedNic = true;
            if (owner.isDelayedAtReceiver(this, bytes)) {
                return;
            }
        }
        long end = offset + bytes;
        boolean mayWait = owner.train.cargo() == Train.Cargo.HELD
                && end < owner.trainBytes
                && end - owner.storedBytes < RUN_BYTES;
        if (!owner.failed && !mayWait) {
            owner.train.write(owner, owner.storedBytes, end - owner.storedBytes, address);
            owner.storedBytes = end;
        }
        owner.farRail.fabric.idlePackets.add(this);
        if (end == owner.trainBytes) {
            owner.trainLanded();
        }
    }
}
