package org.wireplan.policy.gasnet;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Primitives.SOURCE;
import static org.wireplan.policy.rule.Primitives.WINDOW;

import java.util.Optional;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** GASNet's choices. Strided data is packed only if a variable asks for that, and otherwise goes piece by piece. */
public record GasnetRules(KnobValues knobs) implements Rules {
    /** A block list's metadata: an address and a length for each piece. */
    private static final long LIST_ENTRY_BYTES = 16;

    public GasnetRules {
        if (knobs.isGiven(GasnetKnobs.THRESHOLD)
                && knobs.get(GasnetKnobs.THRESHOLD) > knobs.get(GasnetKnobs.MAX_MEDIUM)) {
            throw new InputException(GasnetKnobs.THRESHOLD.name() + ", " + knobs.get(GasnetKnobs.THRESHOLD)
                    + ", must not be over max_medium, " + knobs.get(GasnetKnobs.MAX_MEDIUM) + ".");
        }
    }

    @Override
    public Pick pick(SizeQuery query) {
        Operation op = query.op();
        if (op.kind() == OperationKind.BARRIER) {
            return Barriers.pick(knobs.get(GasnetKnobs.BARRIER), op.conditions().ranks());
        }
        if (op.kind() != OperationKind.PUT && op.kind() != OperationKind.GET && op.kind() != OperationKind.MEMSET) {
            throw new Refusal("the gasnet policy has put, get, memset and barrier, but no " + op.kind());
        }
        if (op.touchesGpu() || op.target().pinning() != RegistrationState.REGISTERED) {
            throw new Refusal(
                    op.touchesGpu()
                            ? "GASNet-1 has no GPU memory"
                            : "GASNet needs the target's buffer in its registered segment");
        }
        if (query.atMost(0)) {
            return Local.nothing(query);
        }
        if (op.peer() == Peer.SELF) {
            return Local.copy(query);
        }
        Chunks chunks = new Chunks(query, knobs);
        if (op.kind() == OperationKind.MEMSET) {
            return chunks.memset();
        }
        return query.bothContiguous() ? chunks.whole(SOURCE) : strided(query, chunks);
    }

    @Override
    public Optional<CollectivePolicy> collectives() {
        return Optional.of(new ReferenceCollectives(knobs));
    }

    /** A collective's messages are short or medium ones, which nobody acknowledges. */
    @Override
    public Pick carry(SizeQuery query) {
        return query.op().kind() != OperationKind.SEND || query.op().touchesGpu()
                ? pick(query)
                : new Chunks(query, knobs).message();
    }

    private Pick strided(SizeQuery query, Chunks chunks) {
        long piece = Math.min(query.density(ORIGIN), query.density(TARGET));
        if (query.contiguous(TARGET)) {
            return knobs.get(GasnetKnobs.REMOTE_CONTIGUOUS)
                    ? packed(query, chunks)
                    : chunks.loop(piece, GasnetKnobs.REMOTE_CONTIGUOUS.name() + " is off");
        }
        if (!knobs.get(GasnetKnobs.AM_PIPELINE)) {
            return chunks.loop(piece, GasnetKnobs.AM_PIPELINE.name() + " is off");
        }
        Layout layout = query.op().target().layout();
        long medium = knobs.get(GasnetKnobs.MAX_MEDIUM);
        boolean put = query.op().kind() == OperationKind.PUT;
        long metadata = layout.blockBytes().isPresent()
                ? layout.descriptionBytes() + Long.BYTES
                : medium / (piece + LIST_ENTRY_BYTES) * LIST_ENTRY_BYTES;
        long room = put ? medium - metadata : medium;
        long most = Math.min(room, knobs.get(GasnetKnobs.MAX_CHUNK));
        String limit = most + " B that " + GasnetKnobs.MAX_CHUNK.name() + " and one medium message allow";
        if (piece > most) {
            return chunks.loop(piece, "a piece is over the " + limit);
        }
        Flow flow = Primitives.each(
                Cut.bytes(room / piece * piece), put ? packedPut(query, metadata) : packedGet(query, metadata));
        return new Pick("vis_pipeline", Family.AM, flow, "pieces of " + piece + " B are within the " + limit);
    }

    private static Flow packedPut(SizeQuery query, long metadata) {
        Primitives moves = new Primitives(query);
        return moves.buffered(SOURCE, Place.bounce(ORIGIN), Chunks.DATA_HEADER_BYTES)
                .mapLast(message -> message.describing(metadata))
                .then(moves.copyIn())
                .then(Primitives.ack(Chunks.ACK_BYTES));
    }

    private static Flow packedGet(SizeQuery query, long metadata) {
        Primitives moves = new Primitives(query);
        return Step.signal(ORIGIN, Chunks.GET_REQUEST_BYTES)
                .describing(metadata)
                .then(moves.buffered(WINDOW, Place.bounce(TARGET), Chunks.DATA_HEADER_BYTES))
                .then(Primitives.received(moves.copy(Place.bounce(ORIGIN), SOURCE)));
    }

    private static Pick packed(SizeQuery query, Chunks chunks) {
        Primitives moves = new Primitives(query);
        Place temporary = moves.temporary(ORIGIN);
        Pick bulk = chunks.whole(temporary);
        Flow flow = query.op().kind() == OperationKind.PUT
                ? moves.copy(SOURCE, temporary).then(bulk.flow())
                : bulk.flow().then(Primitives.received(moves.copy(temporary, SOURCE)));
        return new Pick(
                "vis_pack",
                Family.PACK,
                flow,
                GasnetKnobs.REMOTE_CONTIGUOUS.name()
                        + " is on and the remote side is contiguous; the packed data goes by " + bulk.protocol());
    }
}
