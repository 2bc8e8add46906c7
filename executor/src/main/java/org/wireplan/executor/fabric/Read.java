package org.wireplan.executor.fabric;

import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;

/** An RDMA read: one empty packet, the fetch at the far NIC, then the data. */
final class Read extends NicVerb {
    private final double farFetchNanos;
    private final Train request;
    private final Train data;

    Read(Costs costs, Role who, Action.Read read, int rail) {
        super(costs, who, rail, 0);
        farFetchNanos = costs.fetchNanos(false, read.to(), read.from());
        request = Train.empty("read request", bandwidth(false));
        boolean gpuData = costs.isOnGpu(read.from()) || costs.isOnGpu(read.to());
        data = Train.of("read data", Train.Cargo.COPIED, bandwidth(gpuData));
    }

    @Override
    public Work newWork(Listener listener) {
        return new Reading(listener);
    }

    private final class Reading extends Transfer {
        Reading(Listener listener) {
            super(Read.this, listener);
        }

        @Override
        long prepare() {
            if (!costs.nic.read()) {
                throw Violation.lacking("RDMA read (nic.read)");
            }
            checkDescriptor(bytes);
            checkReach(from, who.other());
            checkReach(to, who);
            board(request);
            return nearEntries(this, to) + farEntries(this, from);
        }

        @Override
        double drivingNanos() {
            return costs.wireNanos(bytes, data.bandwidth());
        }

        @Override
        void landed() {
            farRail.fetchAnswer(this, farFetchNanos);
        }

        @Override
        void waited() {
            answer(data);
        }

        @Override
        void answered() {
            listener.arrived(this);
            super.answered();
        }
    }
}
