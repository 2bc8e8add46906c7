package org.wireplan.executor.fabric;

import org.wireplan.executor.clock.DelayLine;
import org.wireplan.executor.clock.Event;
import org.wireplan.operation.Role;
import org.wireplan.profile.ActiveMessages;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;

/** An active message. It is complete when its last byte is sent, and arrives when the far CPU has dispatched it. */
final class Message extends NicVerb {
    private final Train message;

    Message(Costs costs, Role who, Action.Message action) {
        super(costs, who, 0, fetchNanos(costs, action));
        Action.Cargo cargo = action.cargo();
        message = new Train(
                "message",
                action.headerBytes(),
                cargo == null ? Train.Cargo.NONE : Train.Cargo.COPIED,
                cargo != null && cargo.withCompare(),
                bandwidth(cargo != null && (costs.isOnGpu(cargo.from()) || costs.isOnGpu(cargo.to()))));
    }

    private static double fetchNanos(Costs costs, Action.Message action) {
        Action.Cargo cargo = action.cargo();
        return cargo == null
                ? costs.fetchNanos(action.headerBytes() <= costs.nic.sendInjectLimitBytes(), false, false)
                : costs.fetchNanos(isInline(cargo.from()), cargo.from(), cargo.to());
    }

    @Override
    public Work newWork(Listener listener) {
        return new Sending(listener);
    }

    private final class Sending extends Transfer {
        private final Event sent = new Event() {
            @Override
            public void fire() {
                complete();
                endAfterBoth();
            }
        };

        private boolean halfDone;

        Sending(Listener listener) {
            super(Message.this, listener);
        }

        @Override
        long prepare() {
            ActiveMessages am = costs.machine.am();
            if (am == null) {
                throw Violation.lacking("active messages (am)");
            }
            board(message);
            long extraBlocks = message.cargo() == Train.Cargo.NONE ? 0 : checkCargo(am);
            checkDescriptor(trainBytes);
            return extraBlocks;
        }

        private long checkCargo(ActiveMessages am) {
            checkReach(from, who);
            checkReach(to, who.other());
            if (isInline(from.place)) {
                checkLimit(trainBytes, costs.nic.sendInjectLimitBytes(), "the inject limit of a message");
            }
            if (!costs.ownBuffers) {
                boolean medium = to.place.buffer() == Place.Buffer.BOUNCE;
                checkLimit(
                        trainBytes - message.headerBytes(),
                        medium ? am.mediumLimitBytes() : am.longLimitBytes(),
                        medium ? "am.medium_limit" : "am.long_limit");
            }
            return nearEntries(this, from) + entries(this, to, 1, "what a long message lands in");
        }

        @Override
        boolean hasCompletion() {
            return false;
        }

        @Override
        void leaves(DelayLine line, double nanos) {
            line.at(nanos, sent);
        }

        @Override
        void landed() {
            if (far.wakeupNanos > 0) {
                far.fabric.clock.at(far.fabric.clock.now() + far.wakeupNanos, this);
            } else {
                waited();
            }
        }

        @Override
        void waited() {
            awaitCpu(far);
        }

        @Override
        void take() {
            far.cpu.spend(costs.handlerNanos, "handler", costs, this);
        }

        @Override
        void taken() {
            listener.arrived(this);
            endAfterBoth();
        }

        /** It may arrive before it is complete, if the wire has no latency. */
        private void endAfterBoth() {
            halfDone = !halfDone;
            if (!halfDone) {
                listener.ended(this);
            }
        }
    }
}
