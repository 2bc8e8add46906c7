package org.wireplan.executor.fabric;

import org.wireplan.operation.Role;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.Host;
import org.wireplan.schedule.Mover;

/** Local work that a CPU does itself: in host memory, or through a mapping of a GPU's. */
final class ByCpu extends LocalVerb {
    private final boolean mapped;

    private final double blockNanos;
    private double lastNanos;

    ByCpu(Costs costs, Role who, Kind kind, Mover mover) {
        super(costs, who, kind);
        mapped = mover == Mover.MAPPING;
        Host.Copy copy = costs.machine.host().copy();
        blockNanos = costs.at(mover == Mover.HAND ? copy.perBlockByHand() : copy.perBlock());
    }

    @Override
    public Work newWork(Listener listener) {
        return new Moving(listener);
    }

    private final class Moving extends Work {

        Moving(Listener listener) {
            super(listener);
        }

        @Override
        public void start() {
            near.cpu.spend(isLikeLast(this) ? lastNanos : check(this), kind.activity, costs, this);
        }

        @Override
        void advance() {
            moveBytes(this);
            skip();
        }
    }

    /** Checks the work, and returns how long it takes. */
    private double check(Work work) {
        checkElements(work);
        lastNanos = mapped ? mappingNanos(work) : hostNanos(work);
        if (kind != Kind.REDUCE) {
            accept(work);
        }
        return lastNanos;
    }

    private double hostNanos(Work work) {
        checkCpuCanTouch(work.from);
        checkCpuCanTouch(work.to);
        double nanos = blocksNanos(costs, work, blockNanos);
        return kind == Kind.REDUCE ? withReducing(nanos, work) : nanos + work.bytes / costs.copyBandwidth;
    }

    private double withReducing(double blocksNanos, Work work) {
        if (work.compare != null) {
            checkCpuCanTouch(work.compare);
        }
        double nanos = blocksNanos + work.bytes / costs.at(costs.machine.host().reduceBandwidth());
        if (work.old == null) {
            return nanos;
        }
        checkCpuCanTouch(work.old);
        return nanos + work.bytes / costs.copyBandwidth;
    }

    /** What a CPU spends on the blocks of a copy, beside their bytes. */
    static double blocksNanos(Costs costs, Work work, double blockNanos) {
        Host.Copy copy = costs.machine.host().copy();
        long blocks = blocks(work);
        boolean far = work.from.layout.strideBytes() > copy.cacheLineBytes()
                || work.to.layout.strideBytes() > copy.cacheLineBytes();
        return blocks * blockNanos + (blocks > 1 && far ? (blocks - 1) * costs.at(copy.perFarBlock()) : 0);
    }

    private double mappingNanos(Work work) {
        Gpu.Mapping mapping = gpu().mapping();
        if (mapping == null) {
            throw Violation.lacking("gpu.mapping");
        }
        if (kind != Kind.COPY || work.from.onGpu == work.to.onGpu) {
            throw new Violation("a mapping only copies between host and GPU memory");
        }
        checkOwner(work.from, who);
        checkOwner(work.to, who);
        boolean writes = work.to.onGpu;
        return blocks(work) * costs.at(writes ? mapping.writeLatency() : mapping.readLatency())
                + work.bytes / costs.at(writes ? mapping.writeBandwidth() : mapping.readBandwidth());
    }
}
