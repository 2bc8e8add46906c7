package org.wireplan.executor;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.check.AtomicDomains;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.executor.interpreter.OperationRun;
import org.wireplan.operation.AtomicDomain;

/**
 * The one-sided operations from one rank to another. They start in order. One waits, and holds up those behind it, if
 * a fence precedes it, or if it would switch between NIC and handler atomics on bytes that the other is working on.
 */
final class Channel {
    /** How many operations may have refused posts. The rest wait here, where each takes less memory. */
    private static final int BEYOND_THE_QUEUE = 64;

    private final Rank origin;
    private final int target;
    private final long mostInFlight;
    private final ArrayDeque<Call> held = new ArrayDeque<>();
    private final Set<Call> inFlight = new LinkedHashSet<>();

    private boolean fenceAhead;

    Channel(Rank origin, int target) {
        this.origin = origin;
        this.target = target;
        this.mostInFlight = (long) origin.cluster.routes.queueDepth() + BEYOND_THE_QUEUE;
    }

    Request start(Access access, Access.Binding binding) {
        Call call = new Call(access, binding, fenceAhead);
        fenceAhead = false;
        held.addLast(call);
        startHeld();
        return call.request;
    }

    void fence() {
        fenceAhead = true;
    }

    boolean isIdle() {
        return held.isEmpty() && inFlight.isEmpty();
    }

    private void startHeld() {
        while (!held.isEmpty() && mayStart(held.getFirst())) {
            held.removeFirst().start();
        }
    }

    private boolean mayStart(Call call) {
        if (inFlight.size() >= mostInFlight || (call.fenced && !inFlight.isEmpty())) {
            return false;
        }
        return call.rivals().noneMatch(inFlight::contains);
    }

    /** One operation, from its call to its end. */
    final class Call implements OperationRun.Owner {
        final Access access;
        final Access.Binding binding;
        final Costs costs;
        final boolean fenced;
        final Request request = new Request(origin.cluster.progress, this::describeWait);
        private @Nullable OperationRun run;
        private int milestonesLeft = 3;

        Call(Access access, Access.Binding binding, boolean fenced) {
            this.access = access;
            this.binding = binding;
            this.costs = binding.route().program.costs;
            this.fenced = fenced;
        }

        /** Any rank's atomics of the other domain that are under way on its words. */
        Stream<Call> rivals() {
            if (costs.atomicDomain == null) {
                return Stream.empty();
            }
            return atomicsUnderWay(costs.atomicDomain == AtomicDomain.NIC ? AtomicDomain.CPU : AtomicDomain.NIC)
                    .stream()
                    .filter(other -> other.access.window.overlaps(access.window));
        }

        private Set<Call> atomicsUnderWay(AtomicDomain domain) {
            return access.window.owner.atomicsUnderWay.computeIfAbsent(domain, unused -> new LinkedHashSet<>());
        }

        void start() {
            Optional<Call> rival = rivals().findFirst();
            inFlight.add(this);
            if (costs.atomicDomain != null) {
                atomicsUnderWay(costs.atomicDomain).add(this);
            }
            OperationRun started = binding.lend(this);
            run = started;
            started.start(true);
            rival.ifPresent(
                    other -> started.abort(AtomicDomains.meeting(costs, other.costs, "a word of rank " + target)));
        }

        @Override
        public void signalled(OperationRun ignored) {
            access.signal();
        }

        @Override
        public void sourceFree(OperationRun ignored) {
            reached();
        }

        @Override
        public void delivered(OperationRun ignored) {
            origin.cluster.bench.tally.bytesMoved += access.op.sizeBytes();
            reached();
        }

        @Override
        public void complete(OperationRun ignored) {
            reached();
        }

        private void reached() {
            if (--milestonesLeft == 0) {
                finish(Request.State.COMPLETE, null);
            }
        }

        @Override
        public void ended(OperationRun ended) {
            if (milestonesLeft > 0) {
                finish(Request.State.FAILED, ended.problem());
            }
        }

        private void finish(Request.State state, @Nullable String problem) {
            inFlight.remove(this);
            if (costs.atomicDomain != null) {
                atomicsUnderWay(costs.atomicDomain).remove(this);
            }
            startHeld();
            request.finish(state, problem);
        }

        private String describeWait() {
            return origin + "'s " + access.op.kind() + " waits for "
                    + (run == null ? "earlier operations on rank " + target : run.describeWait());
        }
    }
}
