package org.wireplan.executor.fabric;

import org.wireplan.executor.clock.DelayLine;
import org.wireplan.executor.clock.Event;
import org.wireplan.operation.ProgressMode;
import org.wireplan.operation.Role;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.ActiveMessages;
import org.wireplan.profile.BySize;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;

/** An active message. It is complete when its last byte is sent and any completion is taken, and arrives when the far CPU has dispatched it. */
final class Message extends NicVerb {
    private final Train message;
    private final boolean addressed;
    private final boolean needsProgress;

    /** What its sender's CPU spends on learning that a medium one has left the user's buffer. */
    private final double completionNanos;

    /** How much later than its arrival it is seen, and the time before which it is not. A barrier's rank has its own. */
    private final double wakeupNanos;

    private final double notBeforeNanos;

    Message(Costs costs, Role who, Action.Message action) {
        super(costs, who, 0, fetchNanos(costs, action));
        Action.Cargo cargo = action.cargo();
        message = new Train(
                MessageNames.of(action, who, costs.flow, costs.op),
                action.headerBytes(),
                cargo == null ? Train.Cargo.NONE : Train.Cargo.COPIED,
                cargo != null && cargo.withCompare(),
                bandwidth(cargo != null && (costs.isOnGpu(cargo.from()) || costs.isOnGpu(cargo.to()))));
        addressed = action.addressed();
        completionNanos =
                cargo != null && cargo.from().belongsToUser() && cargo.to().buffer() == Place.Buffer.BOUNCE
                        ? costs.at(costs.nic.zeroCopy().completion())
                        : 0;
        TargetState target = who == Role.ORIGIN && costs.op.kind() != OperationKind.BARRIER
                ? costs.op.conditions().target()
                : TargetState.READY;
        BySize wakeup = costs.machine.host().progressWakeup();
        needsProgress = target.progress() == ProgressMode.NONE;
        wakeupNanos = target.progressThread() && wakeup != null ? costs.at(wakeup) : 0;
        notBeforeNanos = target.progressThread() ? 0 : target.busyNanos();
    }

    private static double fetchNanos(Costs costs, Action.Message action) {
        Action.Cargo cargo = action.cargo();
        return cargo == null
                ? costs.fetchNanos(
                        !action.addressed() && action.headerBytes() <= costs.nic.sendInjectLimitBytes(), false, false)
                : costs.fetchNanos(isInline(cargo.from()), cargo.from(), cargo.to());
    }

    @Override
    public Work newWork(Listener listener) {
        return new Sending(listener);
    }

    private final class Sending extends Transfer {
        private final Event done = Event.of(() -> {
            complete();
            endAfterBoth();
        });
        private final Event poll = Event.of(() -> near.cpu.spend(completionNanos, "poll", costs, done));
        private final Event sent = new Event() {
            @Override
            public void fire() {
                if (completionNanos == 0) {
                    done.fire();
                } else {
                    near.cpu.runAsNewPiece(poll);
                }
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
            if (needsProgress) {
                throw new Violation("the target makes no progress, so it would never take a message");
            }
            board(addressed ? withAddresses() : message);
            long extraBlocks = message.cargo() == Train.Cargo.NONE ? 0 : checkCargo(am);
            checkDescriptor(trainBytes);
            return extraBlocks;
        }

        private Train withAddresses() {
            long addresses = costs.op.target().layout().blocksBetween(first, first + bytes);
            return new Train(
                    message.name(),
                    message.headerBytes() + addresses * Action.Message.ADDRESS_BYTES,
                    message.cargo(),
                    message.withCompare(),
                    message.bandwidth());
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
            double now = far.fabric.clock.now();
            double seen = Math.max(now + wakeupNanos + far.wakeupNanos, notBeforeNanos);
            if (seen > now) {
                far.fabric.clock.at(seen, this);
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
