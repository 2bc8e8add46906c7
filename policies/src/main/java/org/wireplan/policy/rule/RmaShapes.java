package org.wireplan.policy.rule;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.DELIVERED;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** The puts, gets and atomics that many transports have. Data that is not contiguous is one call for each piece. */
public final class RmaShapes {
    private final SizeQuery query;
    private final Primitives moves;
    private final Transport transport;
    private final long headerBytes;
    private final boolean isGet;

    public RmaShapes(Transport transport) {
        this.query = transport.query();
        this.moves = new Primitives(query);
        this.transport = transport;
        this.headerBytes = transport.headerBytes();
        this.isGet = query.op().kind() == OperationKind.GET;
    }

    /** One write or read for a piece, however large. */
    public Flow inPlace() {
        return inPlace(Cut.ANY);
    }

    /** The same, in as many as the machine needs. */
    public Flow inPlaceAndSplit() {
        return inPlace(transport.mostBytes());
    }

    /** A put that is copied out of the user's buffer before the call returns. */
    public Flow injected() {
        if (!transport.writes()) {
            return byMessages(Cut.ANY);
        }
        long limit = query.machine().nic().injectLimitBytes();
        boolean inline = !query.inGpu(ORIGIN) && query.pieceAtMost(limit);
        Place outbox = inline ? Place.descriptor(ORIGIN) : Place.bounce(ORIGIN);
        // A list goes by its mean block, so some of its blocks may be larger.
        return eachPiece(inline ? limit : Cut.ANY, moves.copy(SOURCE, outbox).then(Primitives.write(outbox)));
    }

    /** Copied at both ends, in fragments that are each acknowledged or asked for. */
    public Flow byMessages(long fragmentBytes) {
        return isGet
                ? getByMessages(fragmentBytes, headerBytes)
                : eachPiece(
                        fragmentBytes,
                        moves.buffered(SOURCE, headerBytes).then(moves.copyIn()).then(Primitives.ack(headerBytes)));
    }

    /** A contiguous get has one request, and any other one for each fragment. */
    public Flow getByMessages(long fragmentBytes, long requestBytes) {
        Step request = Step.signal(ORIGIN, requestBytes);
        Flow reply = moves.buffered(WINDOW, Place.bounce(TARGET), headerBytes)
                .then(Primitives.received(moves.copy(Place.bounce(ORIGIN), SOURCE)));
        return query.bothContiguous()
                ? request.then(eachPiece(fragmentBytes, reply))
                : eachPiece(fragmentBytes, request.then(reply));
    }

    /** The target is asked to move the data in place, and says when it has. */
    public Flow byTheTarget() {
        Step request = signal(ORIGIN);
        if (!isGet) {
            return eachPiece(
                    transport.mostBytes(),
                    request.then(transport.read(SOURCE, WINDOW).reaching(DELIVERED))
                            .then(Primitives.ack(headerBytes).reaching(SOURCE_FREE)));
        }
        Flow back = transport.writes()
                ? Step.write(WINDOW, SOURCE).then(signal(TARGET))
                : Step.message(WINDOW, SOURCE, headerBytes);
        return eachPiece(transport.mostBytes(), request.then(Primitives.received(back)));
    }

    /** The target's CPU applies the operands, and replies. */
    public Flow atomicByHandler() {
        Place inbox = Place.bounce(TARGET);
        Flow reply = query.op().kind().fetches() ? moves.replyWithResult(headerBytes) : Primitives.ack(headerBytes);
        return eachPiece(
                Cut.ANY,
                moves.buffered(SOURCE, Place.bounce(ORIGIN), headerBytes)
                        .then(moves.reduce(inbox, inbox))
                        .then(reply));
    }

    private Flow inPlace(long mostBytes) {
        if (!transport.reaches(ORIGIN) || !transport.reaches(TARGET)) {
            throw new Refusal("the transport cannot reach this memory");
        }
        if (isGet) {
            return eachPiece(mostBytes, Primitives.received(transport.read(WINDOW, SOURCE)));
        }
        return eachPiece(
                mostBytes,
                transport.writes()
                        ? Primitives.write(SOURCE)
                        : Primitives.inPlace(WINDOW, headerBytes)
                                .reaching(DELIVERED)
                                .then(Primitives.ack(headerBytes)));
    }

    /** A transport has only so many descriptors, and gets one back with each answer. */
    private Flow eachPiece(long mostBytes, Flow body) {
        return new Pipeline(Primitives.pieces(mostBytes), query.machine().nic().queueDepth(), body);
    }

    private Step signal(Role who) {
        return Step.signal(who, headerBytes);
    }
}
