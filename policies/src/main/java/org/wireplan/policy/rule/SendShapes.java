package org.wireplan.policy.rule;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.MATCH;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.schedule.Milestone.COMPLETE;
import static org.wireplan.schedule.Milestone.SOURCE_FREE;

import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** The eager and rendezvous sends that many transports have, with one header on every message. */
public final class SendShapes {
    private static final Place OUTBOX = Place.bounce(ORIGIN);

    private final SizeQuery query;
    private final Primitives moves;
    private final Transport transport;
    private final Nic nic;
    private final long headerBytes;

    public SendShapes(Transport transport) {
        this.query = transport.query();
        this.moves = new Primitives(query);
        this.transport = transport;
        this.nic = query.machine().nic();
        this.headerBytes = transport.headerBytes();
    }

    /** One message, copied in and out; inline where the machine has room. */
    public Flow injected() {
        return moves.isEmptyGpuSend()
                ? Primitives.emptySend(headerBytes)
                : moves.receive(moves.buffered(SOURCE, headerBytes)::then);
    }

    /** Messages of at most this size with no handshake, copied in and out. */
    public Flow copied(long fragmentBytes) {
        Flow one = moves.buffered(SOURCE, OUTBOX, headerBytes);
        return moves.isEmptyGpuSend()
                ? Primitives.emptySend(headerBytes)
                : moves.receive(end -> Primitives.each(Cut.bytes(fragmentBytes), one.then(end)));
    }

    /** One message from the user's buffer, if it has at most this many blocks, which the receiver copies out. */
    public Flow gathered(int mostBlocks) {
        return gathers(mostBlocks)
                ? moves.receive(Primitives.inPlace(Place.bounce(TARGET), headerBytes)::then)
                : copied(Cut.ANY);
    }

    /** The same, but it lands in the posted buffer. */
    public Flow matched(int mostBlocks) {
        if (moves.isEmptyGpuSend()) {
            return Primitives.emptySend(headerBytes);
        }
        Place to = moves.isLate() ? Place.of(TARGET, Place.Buffer.UNEXPECTED) : whole(TARGET, 1);
        Place packed = moves.temporary(ORIGIN);
        Flow sent = gathers(mostBlocks)
                ? Primitives.inPlace(to, headerBytes)
                : moves.copy(SOURCE, packed).then(Step.message(packed, to, headerBytes));
        return moves.unpacked(sent.then(MATCH), to);
    }

    /** A first message with this much of the data, an answer, and then the rest in copied fragments. */
    public Flow afterHandshake(long firstBytes, long fragmentBytes, int window) {
        Flow one =
                moves.buffered(SOURCE, OUTBOX, headerBytes).then(moves.copyIn().reaching(COMPLETE));
        Flow rest = new Pipeline(Cut.bytes(fragmentBytes), window, one);
        if (firstBytes == 0 || moves.isLate() || query.op().touchesGpu() || query.atMost(firstBytes)) {
            return announced().then(signal(TARGET)).then(rest);
        }
        return new Part(0, firstBytes, one).then(signal(TARGET)).then(new Part(firstBytes, Cut.ANY, rest));
    }

    /** The flow, and then the receiver's word that it has matched the message. */
    public Flow acknowledged(Flow flow) {
        return flow.then(signal(TARGET).reaching(SOURCE_FREE));
    }

    /**
     * The receiver reads the data, and says when it has. The first {@code firstBytes} go ahead in messages of
     * {@code packetBytes}. An origin of more than {@code mostBlocks} blocks is packed first.
     */
    public Flow read(int mostBlocks, long firstBytes, long packetBytes) {
        Place from = whole(ORIGIN, mostBlocks);
        Place to = whole(TARGET, 1);
        Flow reads = Primitives.each(
                new Cut(transport.mostBytes(), from.equals(SOURCE) ? 1 : Cut.ANY, Cut.ANY), transport.read(from, to));
        Flow moved;
        if (firstBytes == 0
                || moves.isLate()
                || !query.contiguous(ORIGIN)
                || query.op().target().pinning() != RegistrationState.REGISTERED) {
            moved = announced().then(reads);
        } else {
            Flow first = new Part(
                    0, firstBytes, Primitives.each(Cut.bytes(packetBytes), Step.message(from, to, headerBytes)));
            moved = query.atMost(firstBytes) ? first : first.then(new Part(firstBytes, Cut.ANY, reads));
        }
        Flow done = moves.unpacked(
                from.equals(SOURCE) ? moved : moves.copy(SOURCE, from).then(moved), to);
        return from.equals(SOURCE) ? acknowledged(done) : done.then(signal(TARGET));
    }

    /** The same, with no data ahead of the read. */
    public Flow read(int mostBlocks) {
        return read(mostBlocks, 0, 0);
    }

    /** The receiver asks for the data, and the sender writes it and says when it has. */
    public Flow written(int mostBlocks, long mostBytes) {
        Place from = whole(ORIGIN, mostBlocks);
        Place to = whole(TARGET, 1);
        Step write = transport.writes() ? Step.write(from, to) : Step.message(from, to, headerBytes);
        Flow writes = Primitives.each(
                new Cut(Math.min(mostBytes, transport.mostBytes()), from.equals(SOURCE) ? 1 : Cut.ANY, Cut.ANY),
                from.equals(SOURCE) ? write.at(Until.COMPLETED, SOURCE_FREE) : write);
        Flow moved = announced().then(signal(TARGET)).then(transport.writes() ? writes.then(signal(ORIGIN)) : writes);
        return moves.unpacked(
                from.equals(SOURCE) ? moved : moves.copy(SOURCE, from).then(moved), to);
    }

    private boolean gathers(int mostBlocks) {
        int listed = nic.iov() == null ? 1 : nic.iov().originBlocks();
        return transport.reaches(ORIGIN)
                && !moves.isEmptyGpuSend()
                && query.atMostBlocks(ORIGIN, Math.min(mostBlocks, listed));
    }

    /** The user's buffer if the transport can take it as it stands, in this many blocks, and otherwise a temporary. */
    private Place whole(Role role, int mostBlocks) {
        return transport.reaches(role) && query.atMostBlocks(role, mostBlocks)
                ? Place.user(role)
                : moves.temporary(role);
    }

    private Flow announced() {
        return signal(ORIGIN).then(MATCH);
    }

    private Step signal(Role who) {
        return Step.signal(who, headerBytes);
    }
}
