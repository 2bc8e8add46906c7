package org.wireplan.executor.fabric;

import java.util.Arrays;
import org.wireplan.executor.memory.Region;
import org.wireplan.operation.Role;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;

/** An atomic, which the far NIC applies to copies of the operands that it holds, one descriptor at a time. */
final class Atomic extends NicVerb {
    private final boolean inline;
    private final Combiner combiner;
    private final Train request;
    private final Train reply;
    private boolean typeChecked;

    Atomic(Costs costs, Role who, Action.Atomic atomic) {
        super(costs, who, 0, fetchNanos(costs, who, atomic));
        inline = atomic.inline();
        combiner = new Combiner(costs.op.elements());
        boolean windowOnGpu = costs.isOnGpu(Place.user(who.other()));
        double bandwidth = bandwidth(costs.isOnGpu(atomic.operand()) || windowOnGpu);
        request = new Train("atomic", 0, Train.Cargo.COPIED, atomic.compare() != null, bandwidth);
        reply = atomic.old() == null
                ? Train.empty("ack", bandwidth(false))
                : Train.of("old values", Train.Cargo.COPIED, bandwidth(costs.isOnGpu(atomic.old()) || windowOnGpu));
    }

    private static double fetchNanos(Costs costs, Role who, Action.Atomic atomic) {
        return costs.fetchNanos(
                atomic.inline() || isInline(atomic.operand()),
                costs.isOnGpu(atomic.operand()) || (atomic.old() != null && costs.isOnGpu(atomic.old())),
                costs.isOnGpu(Place.user(who.other())));
    }

    @Override
    public Work newWork(Listener listener) {
        return new Applying(listener);
    }

    /** Checks the elements, and returns how long the far NIC takes over them. */
    private double checkElements(Work work) {
        Nic.Atomics atomics = costs.nic.atomics();
        if (atomics == null) {
            throw Violation.lacking("NIC atomics (nic.atomics)");
        }
        Datatype type = costs.op.elements().datatype();
        if (!typeChecked) {
            checkType(atomics, type);
            typeChecked = true;
        }
        combiner.check(work);
        long count = work.bytes / type.bytes();
        if (count > atomics.maxCount()) {
            throw new Violation(count + " elements are over nic.atomics.max_count (" + atomics.maxCount() + ")");
        }
        if (inline && count > 1) {
            checkLimit(work.bytes, costs.nic.injectLimitBytes(), "nic.inject_limit");
        }
        return costs.at(atomics.time()) + Math.max(0, count - 1) * costs.at(atomics.perElement());
    }

    private void checkType(Nic.Atomics atomics, Datatype type) {
        AtomicOp op =
                request.withCompare() ? AtomicOp.CSWAP : costs.op.elements().op();
        boolean supported = op == AtomicOp.CSWAP
                ? Arrays.stream(Datatype.values()).anyMatch(t -> t.bytes() == type.bytes() && atomics.supports(t, op))
                : atomics.supports(type, op);
        if (!supported) {
            throw new Violation("nic.atomics.types has no " + op + " on " + type);
        }
    }

    private void checkNear(Region region) {
        if (inline) {
            checkCpuCanTouch(region);
        } else {
            checkReach(region, who);
        }
    }

    /** The far NIC's copies, of the operands as they come and of the old elements as they go back. */
    private record Held(Region operand, Region compare, Region old) {}

    /** It starts as going from the operand to the window. Each train then goes to or from what the far NIC holds. */
    @SuppressWarnings("NullAway.Init") // prepare sets them
    private final class Applying extends Transfer {
        private Held held;
        private Region window;
        private double serviceNanos;

        Applying(Listener listener) {
            super(Atomic.this, listener);
        }

        @Override
        long prepare() {
            window = to;
            serviceNanos = checkElements(this);
            board(request);
            checkDescriptor(trainBytes);
            checkReach(window, who.other());
            checkNear(from);
            if (old != null) {
                checkNear(old);
            }
            long extraBlocks = (inline ? 0 : nearEntries(this, from)) + farEntries(this, window);
            aimAtHeld();
            return extraBlocks;
        }

        private void aimAtHeld() {
            if (held == null) {
                held = new Held(newHeld(), newHeld(), newHeld());
            }
            to = held.operand;
            from = capture(from, to);
            if (compare != null) {
                compareTo = held.compare;
                compare = capture(compare, compareTo);
            }
            held.old.cover(first, bytes);
        }

        private Region newHeld() {
            return new Region(near.fabric.memory, Place.descriptor(who), costs.op);
        }

        /** Where the NIC will find an operand: an inline one is taken along now. */
        private Region capture(Region source, Region copy) {
            copy.cover(first, bytes);
            if (!inline) {
                return source;
            }
            checkCpuCanTouch(source);
            source.copyTo(copy, first, bytes);
            return copy;
        }

        @Override
        void landed() {
            farRail.adapter.serve(this, serviceNanos);
        }

        @Override
        void waited() {
            Adapter nic = farRail.adapter;
            if (!failed && combiner.apply(held.operand, window, compareTo, held.old, first, bytes)) {
                nic.atomicStores++;
            } else {
                listener.compareFailed(this, nic.atomicStores);
            }
            listener.arrived(this);
            if (old != null) {
                from = held.old;
                to = old;
            }
            answer(reply);
        }
    }
}
