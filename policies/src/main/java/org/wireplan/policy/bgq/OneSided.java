package org.wireplan.policy.bgq;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.bgq.Call.PACKET_BYTES;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.COMPLETE;

import org.wireplan.operation.RegistrationState;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/**
 * Writes, reads and atomics, cut into packets by the origin's CPU. A direct put that the origin waits for is a message
 * here, since a message's arrival is what a rank can see.
 */
final class OneSided {
    private static final long DESCRIPTOR_BYTES = 64;
    private static final int DESCRIPTORS_IN_A_PACKET = 8;
    private static final long COUNTER_BYTES = 8;
    private static final long RETURN_ADDRESS_BYTES = 32;
    private static final long FETCH_BYTES = 480;
    private static final long COMPARE_BYTES = 224;

    private final Call call;
    private final SizeQuery query;
    private final Primitives moves;

    OneSided(Call call) {
        this.call = call;
        this.query = call.query();
        this.moves = new Primitives(query);
        if (query.op().target().pinning() != RegistrationState.REGISTERED) {
            throw new Refusal("libfabric needs the target's buffer in a memory region");
        }
    }

    Pick write() {
        boolean basic = call.knobs().get(BgqKnobs.MR_MODE).equals("basic");
        boolean injects = call.injects();
        Flow packets = Primitives.each(Primitives.pieces(PACKET_BYTES), basic ? directPut(injects) : fifoPut(injects));
        Flow flow = injects ? packets : fenced(packets);
        String each = "each packet of up to " + PACKET_BYTES + " B";
        return basic
                ? new Pick(
                        "direct_put",
                        injects ? Family.INJECT : Family.ZCOPY,
                        flow,
                        "mr_mode is basic, so hardware writes " + each)
                : new Pick(
                        "fifo_put", Family.EMULATION, flow, "mr_mode is scalable, so the target's CPU copies " + each);
    }

    Pick read() {
        if (call.is("inject") || (call.is("plain") && !query.bothContiguous())) {
            throw new Refusal(
                    call.is("inject") ? "a read has no inject form" : "the provider does not implement fi_readv");
        }
        Flow put = Primitives.received(Step.message(WINDOW, SOURCE, 0));
        Flow flow = query.bothContiguous()
                ? Step.signal(ORIGIN, DESCRIPTOR_BYTES * (1 + call.completions()))
                        .then(put)
                : Primitives.each(
                                new Cut(Cut.ANY, DESCRIPTORS_IN_A_PACKET, DESCRIPTORS_IN_A_PACKET),
                                Step.signal(ORIGIN, PACKET_BYTES))
                        .then(Primitives.each(Primitives.pieces(Cut.ANY), put));
        for (int kind = 0; kind < call.completions(); kind++) {
            flow = flow.thenAtOnce(Primitives.ack(COUNTER_BYTES));
        }
        return new Pick(
                "fifo_get",
                Family.EMULATION,
                flow,
                "in either mr_mode, the target's CPU starts the put that answers a read");
    }

    Pick atomic() {
        boolean fetches = query.op().kind().fetches();
        boolean single = call.is("plain") || call.is("inject");
        if (single && fetches) {
            throw new Refusal("the provider implements only the msg forms of fetching and comparing atomics");
        }
        if (single) {
            call.requireOnePacket("fi_atomic");
        }
        long fetched = moves.compares() ? COMPARE_BYTES : FETCH_BYTES;
        long room = fetches ? fetched : PACKET_BYTES;
        Place inbox = Place.bounce(TARGET);
        Flow applied =
                moves.buffered(SOURCE, fetches ? RETURN_ADDRESS_BYTES : 0).then(moves.reduce(inbox, inbox));
        Flow packets = Primitives.each(
                Primitives.pieces(room), fetches ? applied.then(moves.replyWithResult(0)) : applied.reaching(COMPLETE));
        Flow counted = call.is("inject") ? packets.then(Primitives.ack(COUNTER_BYTES)) : packets;
        return new Pick(
                "fifo_atomic",
                Family.EMULATION,
                single ? counted : fenced(packets),
                "in either mr_mode, the target's CPU applies each packet of up to " + room + " B");
    }

    private Flow directPut(boolean injects) {
        Place outbox = moves.outbox(SOURCE, query.machine().nic().injectLimitBytes());
        return injects ? moves.copy(SOURCE, outbox).then(Primitives.write(outbox)) : Primitives.write(SOURCE);
    }

    /** Without a fence nothing tells the origin, and the copy is as complete as the write will get. */
    private Flow fifoPut(boolean injects) {
        Flow packet = injects ? moves.buffered(SOURCE, 0) : Primitives.inPlace(Place.bounce(TARGET), 0);
        return packet.then(moves.copyIn().reaching(COMPLETE));
    }

    /** One packet behind the data carries descriptors, which the target's CPU sends back as direct puts. */
    private Flow fenced(Flow data) {
        int kinds = call.completions();
        if (kinds == 0) {
            return data;
        }
        Flow fence = Step.signal(ORIGIN, DESCRIPTOR_BYTES * kinds).then(Primitives.ack(COUNTER_BYTES));
        return data.thenAtOnce(kinds == 1 ? fence : fence.thenAtOnce(Primitives.ack(COUNTER_BYTES)));
    }
}
