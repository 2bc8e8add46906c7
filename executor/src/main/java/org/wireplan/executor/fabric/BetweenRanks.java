package org.wireplan.executor.fabric;

import org.wireplan.executor.memory.Region;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.BySize;
import org.wireplan.profile.SharedMemory;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;

/** A CPU's copy that reaches another rank of its node: through a shared bounce buffer, the kernel or an attachment. */
final class BetweenRanks extends LocalVerb {
    private final Mover mover;

    BetweenRanks(Costs costs, Role who, Mover mover) {
        super(costs, who, Kind.COPY);
        this.mover = mover;
    }

    @Override
    public Work newWork(Listener listener) {
        return new Work(listener) {
            @Override
            public void start() {
                near.cpu.spend(nanos(this), mover == Mover.KERNEL ? "kernel copy" : kind.activity, costs, this);
            }

            @Override
            void advance() {
                moveBytes(this);
                skip();
            }
        };
    }

    private double nanos(Work work) {
        SharedMemory node = costs.sharedMemory();
        checkReach(work.from, node);
        checkReach(work.to, node);
        long blocks = blocks(work);
        if (mover == Mover.KERNEL) {
            SharedMemory.KernelCopy kernel = node.kernelCopy();
            if (kernel == null) {
                throw Violation.lacking("node.kernel_copy");
            }
            return blocks * costs.at(kernel.call()) + work.bytes / costs.at(kernel.bandwidth());
        }
        BySize bandwidth = mover == Mover.BOUNCE ? node.bounceBandwidth() : node.bandwidth();
        if (bandwidth == null) {
            throw Violation.lacking("node.bounce");
        }
        return ByCpu.blocksNanos(
                        costs, work, costs.at(costs.machine.host().copy().perBlock()))
                + work.bytes / costs.at(bandwidth);
    }

    private void checkReach(Region region, SharedMemory node) {
        if (region.onGpu) {
            throw new Violation("the CPU cannot touch the " + region.place + ", which is in GPU memory");
        }
        if (region.place.role() == who) {
            return;
        }
        if (mover == Mover.BOUNCE && region.place.buffer() != Place.Buffer.BOUNCE) {
            throw new Violation("the " + region.place + " is not shared between the ranks");
        }
        if (mover == Mover.ATTACHED && (node.attach() == null || region.pinning() != RegistrationState.REGISTERED)) {
            throw new Violation("the " + region.place + " is not attached");
        }
    }
}
