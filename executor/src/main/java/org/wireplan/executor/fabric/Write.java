package org.wireplan.executor.fabric;

import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;

/** An RDMA write, which one empty packet acknowledges. */
final class Write extends NicVerb {
    private final boolean inline;
    private final boolean immediate;
    private final Train data;
    private final Train ack;

    Write(Costs costs, Role who, Action.Write write, int rail) {
        super(costs, who, rail, costs.fetchNanos(isInline(write.from()), write.from(), write.to()));
        inline = isInline(write.from());
        immediate = write.immediate();
        boolean gpuData = costs.isOnGpu(write.from()) || costs.isOnGpu(write.to());
        data = Train.of("write", inline ? Train.Cargo.COPIED : Train.Cargo.HELD, bandwidth(gpuData));
        ack = Train.empty("ack", bandwidth(false));
    }

    @Override
    public Work newWork(Listener listener) {
        return new Transfer(this, listener) {
            @Override
            long prepare() {
                board(data);
                return isLikeLast(this) ? 0 : check(this);
            }

            @Override
            void landed() {
                listener.arrived(this);
                answer(ack);
            }
        };
    }

    private long check(Work work) {
        if (!costs.nic.write()) {
            throw Violation.lacking("RDMA write (nic.write)");
        }
        if (immediate && !costs.nic.writeImmediate()) {
            throw Violation.lacking("immediate data (nic.write_immediate)");
        }
        checkDescriptor(work.bytes);
        checkReach(work.from, who);
        checkReach(work.to, who.other());
        if (inline) {
            checkLimit(work.bytes, costs.nic.injectLimitBytes(), "nic.inject_limit");
        }
        accept(work);
        return nearEntries(work, work.from) + farEntries(work, work.to);
    }
}
