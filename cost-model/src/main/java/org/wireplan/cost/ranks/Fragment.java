package org.wireplan.cost.ranks;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.operation.Role;

/** One fragment on its way from visit to visit. */
final class Fragment {
    private final Flight flight;
    private final Lane lane;
    private final Timeline timeline;
    private final int leg;

    /** The visits that wait for two others, of which one has ended. */
    private @Nullable BitSet halfReady;

    Fragment(Flight flight, int leg) {
        this.flight = flight;
        this.lane = flight.lane;
        this.timeline = lane.machine.timeline;
        this.leg = leg;
    }

    void ready(Visit visit) {
        Machine.Rank rank = lane.rank(visit.who);
        switch (visit.kind) {
            case DELAY -> endAt(timeline.now() + visit.nanos, visit);
            case WORK, MATCH -> rank.cpu().run(new Job(visit));
            case PIECE -> dispatch(visit, rank.cpu());
            case COPY_ENGINE -> serve(rank.copyEngine(), visit);
            case ATOMIC_UNIT -> serve(lane.adapter(visit.who).atomicUnit, visit);
            case DESCRIPTOR -> fetch(visit);
            case WIRE -> send(visit, Objects.requireNonNull(visit.passage));
        }
    }

    private void dispatch(Visit visit, Processor cpu) {
        if (visit.who == Role.TARGET && timeline.now() < lane.course.busyNanos) {
            timeline.at(lane.course.busyNanos, CostKind.TARGET_BUSY, () -> cpu.runAsNewPiece(new Job(visit)));
        } else {
            cpu.runAsNewPiece(new Job(visit));
        }
    }

    private void serve(Machine.Server server, Visit visit) {
        endAt(server.take(timeline.now(), visit.occupancyNanos) + visit.nanos, visit);
    }

    /** An inline descriptor stays behind an earlier one that is still being fetched. */
    private void fetch(Visit visit) {
        Machine.Rail rail = lane.adapter(visit.who).rails[visit.rail];
        double start = rail.nic.take(timeline.now(), visit.occupancyNanos);
        rail.fetchedNanos = Math.max(rail.fetchedNanos, start + visit.fetchNanos);
        if (rail.fetchedNanos == timeline.now() && rail.fetching == 0) {
            ended(visit);
            return;
        }
        rail.fetching++;
        Timeline.Trail way = timeline.trail()
                .then(CostKind.GAP, start - timeline.now())
                .then(CostKind.FETCH, rail.fetchedNanos - start);
        timeline.at(rail.fetchedNanos, way, () -> {
            rail.fetching--;
            ended(visit);
        });
    }

    private void send(Visit wire, Visit.Passage passage) {
        Machine.Adapter adapter = lane.adapter(wire.who);
        Machine.Rail rail = adapter.rails[wire.rail];
        double start = rail.wire.take(timeline.now(), wire.nanos);
        double sent = start + wire.nanos;
        if (passage.busNanos() > 0) {
            sent = Math.max(sent, adapter.bus.take(start, passage.busNanos()) + passage.busNanos());
        }
        Timeline.Trail left = timeline.trail().then(CostKind.WIRE, sent - timeline.now());
        if (!passage.sent().equals(passage.arrived()) && passage.sent().setsOffAnything()) {
            // Just before the end of the work of a CPU that drives the wire, which must find its message sent.
            timeline.at(
                    lane.course.drivenByCpu ? Math.max(timeline.now(), Math.nextDown(sent) - 1e-6) : sent,
                    left,
                    () -> ended(passage.sent()));
        }
        double forwarded = passage.hopsNanos() == 0
                ? Math.max(sent, rail.forwardedNanos)
                : Math.max(sent + passage.hopsNanos(), rail.forwardedNanos + wire.nanos);
        rail.forwardedNanos = forwarded;
        receive(
                wire,
                passage,
                sent - start,
                forwarded + passage.latencyNanos(),
                left.then(CostKind.HOPS, forwarded - sent).then(CostKind.LATENCY, passage.latencyNanos()));
    }

    /** The train takes {@code length} to arrive, which ends at {@code end}. */
    private void receive(Visit wire, Visit.Passage passage, double length, double end, Timeline.Trail way) {
        Machine.Adapter far = lane.adapter(wire.who.other());
        Inflow rail = far.rails[wire.rail].incoming;
        double last = passage.lastShare();
        if (last < 1 && length > 0) {
            flow(rail, wire.nanos / length, end - length, end - length * last);
            flow(far.incomingBus, passage.busNanos() / length, end - length, end - length * last);
        }
        timeline.at(end, way, () -> {
            double received = rail.take(end, wire.nanos * last);
            if (passage.busNanos() > 0) {
                received = Math.max(received, far.incomingBus.take(end, passage.busNanos() * last));
            }
            received = Math.max(received, far.rails[wire.rail].receivedNanos);
            far.rails[wire.rail].receivedNanos = received;
            if (received > end * (1 + 1e-12)) {
                timeline.at(received, CostKind.WIRE, () -> ended(passage.arrived()));
            } else {
                ended(passage.arrived());
            }
        });
    }

    private void flow(Inflow inflow, double rate, double from, double to) {
        if (rate > 0) {
            timeline.at(Math.max(from, timeline.now()), timeline.trail(), () -> inflow.open(from, rate));
            timeline.at(Math.max(to, timeline.now()), timeline.trail(), () -> inflow.close(to, rate));
        }
    }

    private void endAt(double nanos, Visit visit) {
        if (nanos == timeline.now()) {
            ended(visit);
        } else {
            timeline.at(nanos, visit.work, () -> ended(visit));
        }
    }

    private void ended(Visit visit) {
        if (visit.freesSlotOf != null) {
            lane.rank(visit.freesSlotOf).cpu().freeSlot();
        }
        for (int i = 0; i < visit.marks.size(); i++) {
            flight.mark(visit.marks.get(i));
        }
        if (visit.leavesWindow) {
            lane.window(leg).leave();
        }
        for (int i = 0; i < visit.followers.size(); i++) {
            Visit next = visit.followers.get(i);
            if (!next.joins || isSecondAt(next)) {
                ready(next);
            }
        }
        for (int i = 0; i < visit.startsLegs.size(); i++) {
            flight.pass(leg, visit.startsLegs.get(i));
        }
    }

    private boolean isSecondAt(Visit join) {
        halfReady = halfReady == null ? new BitSet() : halfReady;
        halfReady.flip(join.index);
        return !halfReady.get(join.index);
    }

    /** A visit's turn on a CPU, and then its end. */
    private final class Job implements Runnable {
        private final Visit visit;
        private boolean refused;
        private boolean spent;

        Job(Visit visit) {
            this.visit = visit;
        }

        @Override
        public void run() {
            if (spent) {
                ended(visit);
            } else if (visit.kind == Visit.Kind.MATCH
                    ? flight.matches(this)
                    : visit.work != CostKind.POST || hasSlot()) {
                spent = true;
                lane.rank(visit.who).cpu().spend(visit.nanos + lockNanos(), visit.work, this);
            }
        }

        private boolean hasSlot() {
            if (!refused && lane.rank(visit.who).cpu().takeSlot(this)) {
                return true;
            }
            refused = !refused;
            Course.Leg own = lane.course.legs.get(leg);
            if (own.window() > 0 && own.starter() == visit.who) {
                lane.window(leg).block(refused ? 1 : -1);
            }
            return !refused;
        }

        private double lockNanos() {
            Machine.Server lock = lane.rank(visit.who).lock();
            double held = lane.course.lockNanos;
            return lock == null || held == 0 || visit.work != CostKind.POST
                    ? 0
                    : lock.take(timeline.now(), held) + held - timeline.now();
        }
    }
}
