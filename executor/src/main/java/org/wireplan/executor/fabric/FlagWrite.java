package org.wireplan.executor.fabric;

import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;

/** The RDMA write of a put's flag. It is a word of its own, and no part of the payload. */
final class FlagWrite extends NicVerb {
    private final Train word;
    private final Train ack;

    FlagWrite(Costs costs, Role who) {
        super(costs, who, 0, costs.fetchNanos(Action.Flag.BYTES <= costs.nic.injectLimitBytes(), false, false));
        word = new Train("flag", Action.Flag.BYTES, Train.Cargo.NONE, false, bandwidth(false));
        ack = Train.empty("ack", bandwidth(false));
    }

    @Override
    public Work newWork(Listener listener) {
        return new Transfer(this, listener) {
            @Override
            long prepare() {
                if (!costs.nic.write()) {
                    throw Violation.lacking("RDMA write (nic.write)");
                }
                board(word);
                checkDescriptor(trainBytes);
                return 0;
            }

            @Override
            void landed() {
                listener.arrived(this);
                answer(ack);
            }
        };
    }
}
