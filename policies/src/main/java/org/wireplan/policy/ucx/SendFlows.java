package org.wireplan.policy.ucx;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.MATCH;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.COMPLETE;
import static org.wireplan.schedule.Milestone.DELIVERED;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** What UCX's eager and rendezvous sends put on the wire. */
final class SendFlows {
    private static final long SINGLE_HEADER_BYTES = 8;
    private static final long FRAGMENT_HEADER_BYTES = 16;
    private static final long ACK_BYTES = 17;

    /** A packed remote key for one InfiniBand memory domain. */
    private static final long KEY_BYTES = 18;

    private static final Step READY_TO_SEND = Step.signal(ORIGIN, 41 + KEY_BYTES);
    private static final Step READY_TO_RECEIVE = Step.signal(TARGET, 40 + KEY_BYTES);
    private static final Place INBOX = Place.bounce(TARGET);

    private final SizeQuery query;
    private final Bid bid;
    private final KnobValues knobs;
    private final Primitives moves;
    private final long fragment;
    private final boolean zeroCopy;

    SendFlows(SizeQuery query, Bid bid, KnobValues knobs) {
        this.query = query;
        this.bid = bid;
        this.knobs = knobs;
        this.moves = new Primitives(query);
        this.fragment = bid.lanes().fragmentBytes();
        this.zeroCopy = bid.lanes().primitive().isZcopy();
    }

    Pick pick(String rule) {
        Family family = switch (bid.protocol()) {
            case EAGER_SHORT -> Family.INJECT;
            case EAGER_ZCOPY, MULTI_ZCOPY, RNDV_GET, RNDV_PUT -> Family.ZCOPY;
            case RNDV_EMPTY, RNDV_AM_BCOPY, RNDV_AM_ZCOPY -> Family.AM;
            case RNDV_MAPPED, RNDV_GET_IPC, RNDV_PUT_IPC -> Family.LOCAL;
            default -> Family.PACK;
        };
        return new Pick(bid.protocol().toString(), family, flow(), rule);
    }

    private Flow flow() {
        if (bid.protocol() != UcxProtocol.RNDV_EMPTY && moves.isEmptyGpuSend()) {
            return Primitives.emptySend(SINGLE_HEADER_BYTES);
        }
        return switch (bid.protocol()) {
            case EAGER_SHORT -> moves.receive(moves.buffered(SOURCE, SINGLE_HEADER_BYTES)::then);
            case EAGER_BCOPY, EAGER_ZCOPY -> moves.receive(message(SINGLE_HEADER_BYTES)::then);
            case MULTI_BCOPY, MULTI_ZCOPY -> moves.receive(this::fragments);
            case RNDV_EMPTY ->
                READY_TO_SEND.then(MATCH.reaching(DELIVERED, COMPLETE)).then(doneReading());
            case RNDV_GET, RNDV_MAPPED -> matched().then(rails(read())).then(doneReading());
            case RNDV_GET_STAGED, RNDV_GET_PIPELINE ->
                matched()
                        .then(Primitives.each(
                                staging(), Step.read(SOURCE, INBOX).then(copyIn())))
                        .then(doneReading());
            case RNDV_GET_IPC ->
                matched()
                        .then(Primitives.gpuToGpu(TARGET, SOURCE, WINDOW).reaching(DELIVERED, COMPLETE))
                        .then(doneReading());
            case RNDV_PUT_IPC ->
                matched()
                        .then(READY_TO_RECEIVE)
                        .then(Primitives.gpuToGpu(ORIGIN, SOURCE, WINDOW).reaching(DELIVERED, SOURCE_FREE))
                        .then(Step.signal(ORIGIN, ACK_BYTES).reaching(COMPLETE));
            case RNDV_PUT -> byWrite();
            case RNDV_PUT_STAGED, RNDV_PUT_PIPELINE -> stagedWrite();
            default ->
                matched()
                        .then(READY_TO_RECEIVE)
                        .then(Primitives.each(
                                Cut.bytes(fragment - FRAGMENT_HEADER_BYTES),
                                message(FRAGMENT_HEADER_BYTES).then(copyIn())));
        };
    }

    /** The first fragment has a longer header than the rest, and an active message's are longer than a tagged one's. */
    private Flow fragments(Flow end) {
        long later = knobs.get(UcxKnobs.SEND_API).equals("tag") ? 16 : 24;
        long first = later + 8;
        return moves.fragments(
                fragment - first,
                message(first).then(end),
                fragment - later,
                message(later).then(end));
    }

    private Flow byWrite() {
        if (bid.lanes().isTcp()) {
            Flow data = Primitives.inPlace(WINDOW, Bundle.TCP_HEADER_BYTES).reaching(DELIVERED, COMPLETE);
            return matched().then(READY_TO_RECEIVE).then(Primitives.each(Bundle.tcpPieces(query), data));
        }
        Step write = Step.write(SOURCE, WINDOW).at(Until.ARRIVED, DELIVERED).at(Until.COMPLETED, SOURCE_FREE);
        Flow writes = rails(write);
        Flow ack = Step.signal(ORIGIN, ACK_BYTES).reaching(COMPLETE);
        // On one rail the acknowledgement follows the data behind a fence; it cannot fence other rails.
        boolean fenced = bid.lanes().rails(query, knobs.get(UcxKnobs.MIN_CHUNK)) == 1;
        return matched().then(READY_TO_RECEIVE).then(fenced ? writes.thenAtOnce(ack) : writes.then(ack));
    }

    /** The receiver asks for each fragment by itself, and an end in GPU memory copies it through a host buffer. */
    private Flow stagedWrite() {
        Place from = query.inGpu(ORIGIN) || !query.reachable(ORIGIN) ? Place.bounce(ORIGIN) : SOURCE;
        Place to = query.inGpu(TARGET) || !query.reachable(TARGET) ? INBOX : WINDOW;
        Step write = Step.write(from, to);
        Flow sent = from.equals(SOURCE)
                ? write.reaching(SOURCE_FREE)
                : moves.copy(SOURCE, from).then(write);
        Flow told = READY_TO_RECEIVE.then(sent).then(Step.signal(ORIGIN, ACK_BYTES));
        Flow all = Primitives.each(
                staging(), to.equals(WINDOW) ? told.reaching(DELIVERED, COMPLETE) : told.then(copyIn()));
        return matched().then(all);
    }

    private Flow message(long headerBytes) {
        return zeroCopy
                ? Primitives.inPlace(INBOX, headerBytes)
                : moves.buffered(SOURCE, Place.bounce(ORIGIN), headerBytes);
    }

    private static Flow matched() {
        return READY_TO_SEND.then(MATCH);
    }

    private Flow rails(Step step) {
        return Primitives.striped(step, bid.lanes().rails(query, knobs.get(UcxKnobs.MIN_CHUNK)), fragment);
    }

    private Cut staging() {
        return Cut.bytes(Math.min(fragment, RendezvousBids.fragmentBytes(knobs)));
    }

    private Flow copyIn() {
        return moves.copyIn().reaching(COMPLETE);
    }

    private static Step read() {
        return Step.read(SOURCE, WINDOW).at(Until.COMPLETED, DELIVERED, COMPLETE);
    }

    private static Flow doneReading() {
        return Step.signal(TARGET, ACK_BYTES).reaching(SOURCE_FREE);
    }
}
