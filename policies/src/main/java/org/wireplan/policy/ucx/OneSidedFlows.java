package org.wireplan.policy.ucx;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.RESULT;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.COMPLETE;

import org.wireplan.operation.Operation;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** What UCX's puts, gets and atomics send. */
final class OneSidedFlows {
    private static final long PUT_HEADER_BYTES = 20;
    private static final long GET_REQUEST_BYTES = 36;
    private static final long GET_REPLY_BYTES = 16;
    private static final long ATOMIC_REQUEST_BYTES = 26;
    private static final long REPLY_BYTES = 8;
    private static final long LEAST_CHUNK_BYTES = 8192;
    private static final Place OWN = Place.bounce(ORIGIN);

    private final SizeQuery query;
    private final Bid bid;
    private final boolean looped;
    private final Primitives moves;
    private final long fragment;

    OneSidedFlows(SizeQuery query, Bid bid, boolean looped) {
        this.query = query;
        this.bid = bid;
        this.looped = looped;
        this.moves = new Primitives(query);
        this.fragment = bid.lanes().fragmentBytes();
    }

    Pick pick(String rule) {
        Family family = switch (bid.protocol()) {
            case PUT_SHORT -> Family.INJECT;
            case PUT_BCOPY, GET_BCOPY, ATOMIC_STAGED -> Family.PACK;
            case PUT_ZCOPY, GET_ZCOPY -> looped ? Family.IOV : Family.ZCOPY;
            case PUT_IPC, GET_IPC -> Family.LOCAL;
            case ATOMIC_OFFLOAD -> Family.ZCOPY;
            default -> Family.EMULATION;
        };
        return new Pick(bid.protocol().toString(), family, flow(), rule);
    }

    private Flow flow() {
        return switch (bid.protocol()) {
            case PUT_SHORT -> shortPut();
            case PUT_BCOPY ->
                Primitives.each(cut(fragment), moves.copy(SOURCE, OWN).then(Primitives.write(OWN)));
            case PUT_ZCOPY ->
                bid.lanes().isTcp()
                        ? Primitives.each(
                                Bundle.tcpPieces(query),
                                Primitives.inPlace(WINDOW, Bundle.TCP_HEADER_BYTES)
                                        .reaching(Milestone.DELIVERED)
                                        .then(Primitives.ack(REPLY_BYTES)))
                        : inPlace(Primitives.write(SOURCE));
            case PUT_AM ->
                Primitives.each(
                        cut(fragment - PUT_HEADER_BYTES),
                        moves.buffered(SOURCE, OWN, PUT_HEADER_BYTES)
                                .then(moves.copyIn())
                                .then(Primitives.ack(REPLY_BYTES)));
            case GET_BCOPY ->
                Primitives.each(cut(fragment), Step.read(WINDOW, OWN).then(copyOut()));
            case GET_ZCOPY ->
                inPlace(Primitives.received(Step.read(WINDOW, SOURCE)).lastStep());
            case GET_AM -> emulatedGet();
            case PUT_IPC -> gpuToGpu(SOURCE, WINDOW);
            case GET_IPC -> gpuToGpu(WINDOW, SOURCE);
            case ATOMIC_OFFLOAD -> moves.atomic(SOURCE, RESULT, true);
            case ATOMIC_STAGED -> stagedAtomic();
            default -> emulatedAtomic();
        };
    }

    /** A short put that is too long for the machine's descriptors goes through a buffer, as with device memory. */
    private Flow shortPut() {
        long inline = query.machine().nic().injectLimitBytes();
        boolean fits = looped ? Math.min(query.density(ORIGIN), query.density(TARGET)) <= inline : query.atMost(inline);
        Place outbox = fits ? Place.descriptor(ORIGIN) : OWN;
        return Primitives.each(
                cut(fits ? inline : fragment), moves.copy(SOURCE, outbox).then(Primitives.write(outbox)));
    }

    private Flow inPlace(Step step) {
        return looped
                ? Primitives.each(cut(fragment), step)
                : Primitives.striped(step, bid.lanes().rails(query, LEAST_CHUNK_BYTES), fragment);
    }

    private Flow gpuToGpu(Place from, Place to) {
        Flow copy = Primitives.received(Primitives.gpuToGpu(ORIGIN, from, to));
        return looped ? Primitives.each(cut(Operation.MAX_BYTES), copy) : copy;
    }

    private Flow emulatedGet() {
        Step request = Step.signal(ORIGIN, GET_REQUEST_BYTES);
        Flow reply =
                moves.buffered(WINDOW, Place.bounce(TARGET), GET_REPLY_BYTES).then(copyOut());
        Cut cut = cut(fragment - GET_REPLY_BYTES);
        return looped ? Primitives.each(cut, request.then(reply)) : request.then(Primitives.each(cut, reply));
    }

    private Flow stagedAtomic() {
        Flow staged = moves.copy(SOURCE, OWN);
        if (moves.compares()) {
            staged = moves.copy(SOURCE.holding(Place.Content.COMPARE), OWN.holding(Place.Content.COMPARE))
                    .then(staged);
        }
        Flow done = staged.then(moves.atomic(OWN, OWN, true));
        return query.op().kind().fetches()
                ? done.then(
                        moves.copy(OWN.holding(Place.Content.RESULT), RESULT).reaching(COMPLETE))
                : done;
    }

    private Flow emulatedAtomic() {
        Place inbox = Place.bounce(TARGET);
        return moves.buffered(SOURCE, OWN, ATOMIC_REQUEST_BYTES)
                .then(moves.reduce(inbox, inbox))
                .then(query.op().kind().fetches() ? moves.replyWithResult(REPLY_BYTES) : Primitives.ack(REPLY_BYTES));
    }

    private Flow copyOut() {
        return Primitives.received(moves.copy(OWN, SOURCE));
    }

    private Cut cut(long mostBytes) {
        return looped ? Primitives.pieces(mostBytes) : Cut.bytes(mostBytes);
    }
}
