package org.wireplan.policy.gasnet;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.DELIVERED;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.wireplan.operation.RegistrationState;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** GASNet's contiguous transfers: chunks issued back to back, each a request and its reply. */
final class Chunks {
    static final long DATA_HEADER_BYTES = 24;
    static final long ACK_BYTES = 12;
    static final long GET_REQUEST_BYTES = 32;

    private static final long MEMSET_BYTES = 28;

    /** One call of put or get: its size, a test of that size, its local buffer, and how its chunks are cut. */
    private record Call(String size, LongPredicate atMost, Place local, LongFunction<Cut> cut) {}

    private final SizeQuery query;
    private final KnobValues knobs;
    private final Primitives moves;
    private final long threshold;

    Chunks(SizeQuery query, KnobValues knobs) {
        this.query = query;
        this.knobs = knobs;
        this.moves = new Primitives(query);
        this.threshold = Math.min(knobs.get(GasnetKnobs.THRESHOLD), knobs.get(GasnetKnobs.MAX_MEDIUM));
    }

    Pick whole(Place local) {
        return pick(new Call(query.size(), query::atMost, local, Cut::bytes));
    }

    Pick loop(long pieceBytes, String why) {
        Pick each = pick(new Call(pieceBytes + " B", limit -> pieceBytes <= limit, SOURCE, Primitives::pieces));
        return new Pick(
                "vis_loop",
                Family.AM,
                each.flow(),
                why + ", so each piece of " + pieceBytes + " B is a " + each.protocol());
    }

    Pick message() {
        Flow flow = medium(new Call(query.size(), query::atMost, SOURCE, Cut::bytes), SOURCE)
                .then(moves.copyIn().reaching(Milestone.COMPLETE));
        return new Pick("am_medium", Family.AM, flow, "it is an active message");
    }

    Pick memset() {
        Flow flow = Step.signal(ORIGIN, MEMSET_BYTES)
                .at(Until.POSTED, SOURCE_FREE)
                .then(new Step(TARGET, new Action.Fill(WINDOW, Mover.CPU)).reaching(DELIVERED))
                .then(Primitives.ack(ACK_BYTES));
        return new Pick(
                "memset_short",
                Family.AM,
                Primitives.each(Primitives.pieces(Cut.ANY), flow),
                "a memset is one short message for each contiguous piece, at any size");
    }

    private Pick pick(Call call) {
        boolean small = call.atMost.test(threshold);
        String rule =
                call.size + (small ? " is within " : " is over ") + GasnetKnobs.THRESHOLD.name() + ", " + threshold;
        if (query.op().kind() == OperationKind.PUT) {
            return small ? mediumPut(call, rule) : longPut(call, rule);
        }
        if (small) {
            return mediumGet(call, rule);
        }
        if (!knobs.get(GasnetKnobs.LONG_GETS)) {
            return mediumGet(call, rule + ", but " + GasnetKnobs.LONG_GETS.name() + " is 0");
        }
        // A temporary comes from the heap, which is not in the segment.
        if (!call.local.equals(SOURCE) || query.op().origin().pinning() != RegistrationState.REGISTERED) {
            return mediumGet(call, rule + ", but the local buffer is outside the segment");
        }
        Flow chunk = request().then(Primitives.received(Step.message(WINDOW, SOURCE, DATA_HEADER_BYTES)));
        return new Pick(
                "get_long", Family.AM, Primitives.each(cut(call, knobs.get(GasnetKnobs.MAX_LONG_REPLY)), chunk), rule);
    }

    private Pick mediumPut(Call call, String rule) {
        Flow chunk = medium(call, call.local).then(moves.copyIn()).then(Primitives.ack(ACK_BYTES));
        return new Pick(
                "put_medium", Family.AM, Primitives.each(cut(call, knobs.get(GasnetKnobs.MAX_MEDIUM)), chunk), rule);
    }

    private Pick longPut(Call call, String rule) {
        boolean users = call.local.equals(SOURCE);
        boolean bulk = knobs.get(GasnetKnobs.BULK) || !users;
        boolean copied = users && !query.reachable(ORIGIN);
        Step message = Step.message(copied ? Place.bounce(ORIGIN) : call.local, WINDOW, DATA_HEADER_BYTES)
                .at(Until.ARRIVED, DELIVERED);
        Flow sent = copied
                ? moves.copy(SOURCE, Place.bounce(ORIGIN)).then(message)
                : bulk ? message : message.at(Until.COMPLETED, SOURCE_FREE);
        Flow ack = users && bulk ? Primitives.ack(ACK_BYTES).reaching(SOURCE_FREE) : Primitives.ack(ACK_BYTES);
        Flow flow = Primitives.each(cut(call, knobs.get(GasnetKnobs.MAX_LONG_REQUEST)), sent.then(ack));
        return new Pick(bulk ? "put_long_async" : "put_long", Family.AM, flow, rule);
    }

    private Pick mediumGet(Call call, String rule) {
        Flow copy = moves.copy(Place.bounce(ORIGIN), call.local);
        Flow chunk =
                request().then(medium(call, WINDOW)).then(call.local.equals(SOURCE) ? Primitives.received(copy) : copy);
        return new Pick(
                "get_medium", Family.AM, Primitives.each(cut(call, knobs.get(GasnetKnobs.MAX_MEDIUM)), chunk), rule);
    }

    private Flow medium(Call call, Place from) {
        long room = query.machine().nic().sendInjectLimitBytes() - DATA_HEADER_BYTES;
        Place outbox = call.atMost.test(room) ? Place.descriptor(from.role()) : Place.bounce(from.role());
        return moves.buffered(from, outbox, DATA_HEADER_BYTES);
    }

    /** An uneven piece may be longer than the mean that was tested, so an inline one is cut to fit. */
    private Cut cut(Call call, long mostBytes) {
        long room = query.machine().nic().sendInjectLimitBytes() - DATA_HEADER_BYTES;
        return call.cut.apply(call.atMost.test(room) ? room : mostBytes);
    }

    private static Step request() {
        return Step.signal(ORIGIN, GET_REQUEST_BYTES);
    }
}
