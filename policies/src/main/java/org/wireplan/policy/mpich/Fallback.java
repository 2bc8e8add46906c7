package org.wireplan.policy.mpich;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.mpich.AmTransfer.TRANSPORT_HEADER_BYTES;
import static org.wireplan.policy.rule.Primitives.RESULT;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;
import static org.wireplan.schedule.Milestone.COMPLETE;
import static org.wireplan.schedule.Milestone.DELIVERED;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import java.util.List;
import java.util.Locale;
import org.wireplan.operation.Operation;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** One-sided operations as active messages: a request, the target's work, and a reply. */
final class Fallback {
    private static final long REQUEST_BYTES = 72;
    private static final long GET_REQUEST_BYTES = 64;
    private static final long GET_REPLY_BYTES = 16;
    private static final long CSWAP_REQUEST_BYTES = 40;
    private static final long TYPE_ACK_BYTES = 24;
    private static final long REPLY_BYTES = 8;
    private static final long MOST_HEADER_BYTES = 255;

    private final Provider provider;
    private final SizeQuery query;
    private final Operation op;
    private final Primitives moves;
    private final long typeBytes;

    Fallback(Provider provider) {
        this.provider = provider;
        this.query = provider.query();
        this.op = query.op();
        this.moves = new Primitives(query);
        this.typeBytes = query.contiguous(TARGET)
                ? 0
                : Math.max(
                        provider.knobs().get(MpichKnobs.TYPE_BYTES),
                        op.target().layout().descriptionBytes());
    }

    Pick pick(String reason) {
        if (op.kind() == OperationKind.GET) {
            AmTransfer reply = new AmTransfer(
                    provider, WINDOW, SOURCE, GET_REPLY_BYTES, 0, List.of(SOURCE_FREE, DELIVERED, COMPLETE));
            return named(reply, announce(GET_REQUEST_BYTES).then(reply.flow()), reason);
        }
        if (op.kind() == OperationKind.PUT) {
            AmTransfer request = request(WINDOW, DELIVERED);
            return named(request, afterType(request.followedBy(ack())), reason);
        }
        return moves.compares() ? compareAndSwap(reason) : accumulate(reason);
    }

    private Pick compareAndSwap(String reason) {
        Place inbox = Place.bounce(TARGET);
        Flow flow = moves.buffered(SOURCE, TRANSPORT_HEADER_BYTES + CSWAP_REQUEST_BYTES)
                .then(moves.reduce(inbox, inbox))
                .then(moves.replyWithResult(TRANSPORT_HEADER_BYTES + REPLY_BYTES));
        return new Pick("am_eager", Family.AM, flow, reason);
    }

    /** The operands are received whole into a temporary, and only then applied. */
    private Pick accumulate(String reason) {
        Place held = moves.temporary(TARGET);
        AmTransfer reply =
                new AmTransfer(provider, held.holding(Place.Content.RESULT), RESULT, REPLY_BYTES, 0, List.of(COMPLETE));
        Flow work = moves.reduce(held, held).then(op.kind().fetches() ? reply.flow() : ack());
        if (op.elements().op() == AtomicOp.NO_OP) {
            return named(
                    reply, announce(REQUEST_BYTES).at(Until.POSTED, SOURCE_FREE).then(work), reason);
        }
        AmTransfer request = request(held);
        return named(request, afterType(request.followedBy(work)), reason);
    }

    private AmTransfer request(Place to, Milestone... arrival) {
        return typeFits()
                ? new AmTransfer(provider, SOURCE, to, REQUEST_BYTES, typeBytes, List.of(arrival))
                : new AmTransfer(provider, SOURCE, to, REPLY_BYTES, 0, List.of(arrival));
    }

    /** A datatype too long for the header goes ahead by itself, which costs a round trip. */
    private Flow afterType(Flow data) {
        return typeFits()
                ? data
                : announce(REQUEST_BYTES)
                        .then(Step.signal(TARGET, TRANSPORT_HEADER_BYTES + TYPE_ACK_BYTES))
                        .then(data);
    }

    private boolean typeFits() {
        return REQUEST_BYTES + typeBytes <= MOST_HEADER_BYTES;
    }

    private Step announce(long headerBytes) {
        Step request = Step.signal(ORIGIN, TRANSPORT_HEADER_BYTES + headerBytes);
        return typeBytes == 0 ? request : request.describing(typeBytes);
    }

    private static Flow ack() {
        return Primitives.ack(TRANSPORT_HEADER_BYTES + REPLY_BYTES);
    }

    private Pick named(AmTransfer data, Flow flow, String reason) {
        String fit = data.way() == AmTransfer.Way.EAGER ? " fits the " : " is over the ";
        return new Pick(
                "am_" + data.way().name().toLowerCase(Locale.ROOT),
                Family.AM,
                flow,
                reason + "; " + query.size() + fit + data.eagerRoom() + " B of an eager message");
    }
}
