package org.wireplan.policy.mpich;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import java.util.List;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.Memory;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/**
 * Carries one active message's data from a buffer of one rank to a buffer of the other.
 *
 * @param headerBytes the operation's header, without the transport's
 * @param typeBytes a serialised datatype that rides in the header
 * @param arrival what the data's arrival in {@code to} achieves
 */
record AmTransfer(Provider provider, Place from, Place to, long headerBytes, long typeBytes, List<Milestone> arrival) {
    static final long TRANSPORT_HEADER_BYTES = 24;
    static final long EAGER_BYTES = 16360;

    private static final long ANNOUNCEMENT_BYTES = 48;
    private static final long READ_ACK_BYTES = 8;
    private static final long UNPACK_CHUNK_BYTES = 102400;

    enum Way {
        EAGER,
        RDMA_READ,
        PIPELINE
    }

    long eagerRoom() {
        return EAGER_BYTES - headerBytes - typeBytes;
    }

    Way way() {
        if (query().atMost(eagerRoom())) {
            return Way.EAGER;
        }
        return provider.hasRma() && !provider.knobs().get(MpichKnobs.FORCE_PIPELINE) ? Way.RDMA_READ : Way.PIPELINE;
    }

    /** Its last step is the receiver's. */
    Flow flow() {
        Primitives moves = new Primitives(query());
        long header = TRANSPORT_HEADER_BYTES + headerBytes;
        return switch (way()) {
            case EAGER -> {
                Place outbox = moves.outbox(from, provider.nic().sendInjectLimitBytes() - header - typeBytes);
                yield typed(moves.buffered(from, outbox, header)).then(unpack(moves));
            }
            case PIPELINE ->
                moves.fragments(
                        eagerRoom(),
                        typed(segment(moves, header)).then(unpack(moves)),
                        EAGER_BYTES,
                        segment(moves, TRANSPORT_HEADER_BYTES).then(unpack(moves)));
            case RDMA_READ -> byRead(moves, typed(Step.signal(from.role(), header + ANNOUNCEMENT_BYTES)));
        };
    }

    /** Goes on at the receiver without waiting for a read's acknowledgement to leave. */
    Flow followedBy(Flow next) {
        return way() == Way.RDMA_READ ? flow().thenAtOnce(next) : flow().then(next);
    }

    private Flow byRead(Primitives moves, Flow announcement) {
        boolean inPlace =
                !isUsers(from) || (provider.usable(from.role()) && (!isData(from) || query().contiguous(from.role())));
        Place source = inPlace ? from : moves.temporary(from.role());
        Flow announced = inPlace ? announcement : moves.copy(from, source).then(announcement);
        Flow ack = Step.signal(to.role(), TRANSPORT_HEADER_BYTES + READ_ACK_BYTES);
        return announced
                .then(reads(moves, source))
                .then(source.equals(Place.user(ORIGIN)) ? ack.reaching(SOURCE_FREE) : ack);
    }

    private Flow reads(Primitives moves, Place source) {
        Role receiver = to.role();
        long most = provider.maxMessageBytes();
        long density = isUsers(to) && isData(to) ? query().density(receiver) : Long.MAX_VALUE;
        boolean unreachable = isUsers(to)
                && (to.memory(query().op()) == Memory.GPU
                        || query().op().end(receiver).pinning() == RegistrationState.OUTSIDE);
        if (unreachable || density < provider.knobs().get(MpichKnobs.DENSITY)) {
            Flow chunk = Step.read(source, inbox()).then(unpack(moves));
            return new Pipeline(Cut.bytes(Math.min(UNPACK_CHUNK_BYTES, most)), 1, chunk);
        }
        long blocks = density == Long.MAX_VALUE ? Cut.ANY : 1;
        Cut cut = receiver == ORIGIN ? new Cut(most, blocks, Cut.ANY) : new Cut(most, Cut.ANY, blocks);
        return Primitives.each(cut, Step.read(source, to).reaching(arrival.toArray(Milestone[]::new)));
    }

    private Flow segment(Primitives moves, long header) {
        return moves.buffered(from, Place.bounce(from.role()).holding(from.content()), header);
    }

    private Flow unpack(Primitives moves) {
        return moves.copy(inbox(), to).reaching(arrival.toArray(Milestone[]::new));
    }

    private Flow typed(Flow message) {
        return typeBytes == 0 ? message : message.mapLast(step -> step.describing(typeBytes));
    }

    private Place inbox() {
        return Place.bounce(to.role()).holding(to.content());
    }

    private SizeQuery query() {
        return provider.query();
    }

    private static boolean isUsers(Place place) {
        return place.buffer() == Place.Buffer.USER;
    }

    private static boolean isData(Place place) {
        return place.content() == Place.Content.DATA;
    }
}
