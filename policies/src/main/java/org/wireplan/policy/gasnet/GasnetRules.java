package org.wireplan.policy.gasnet;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;
import static org.wireplan.policy.rule.Moves.SOURCE;
import static org.wireplan.policy.rule.Moves.WINDOW;

import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Pinning;
import org.wireplan.policy.rule.Knobs;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.Moves;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Question;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** GASNet's choices. Strided data is packed only if a variable asks for that, and otherwise goes piece by piece. */
public record GasnetRules(Knobs knobs) implements Rules {
    /** A block list's metadata: an address and a length for each piece. */
    private static final long LIST_ENTRY_BYTES = 16;

    public GasnetRules {
        if (knobs.given().containsKey(GasnetKnobs.THRESHOLD.name())
                && knobs.get(GasnetKnobs.THRESHOLD) > knobs.get(GasnetKnobs.MAX_MEDIUM)) {
            throw new InputException(GasnetKnobs.THRESHOLD.name() + ", " + knobs.get(GasnetKnobs.THRESHOLD)
                    + ", must not be over max_medium, " + knobs.get(GasnetKnobs.MAX_MEDIUM) + ".");
        }
    }

    @Override
    public Pick pick(Question question) {
        Operation op = question.op();
        if (op.kind() == OperationKind.BARRIER) {
            return Barriers.pick(knobs.get(GasnetKnobs.BARRIER), op.conditions().ranks());
        }
        if (op.kind() != OperationKind.PUT && op.kind() != OperationKind.GET && op.kind() != OperationKind.MEMSET) {
            throw new Refusal("the gasnet policy has put, get, memset and barrier, but no " + op.kind());
        }
        if (op.touchesGpu() || op.target().pinning() != Pinning.REGISTERED) {
            throw new Refusal(
                    op.touchesGpu()
                            ? "GASNet-1 has no GPU memory"
                            : "GASNet needs the target's buffer in its registered segment");
        }
        if (question.atMost(0)) {
            return Local.nothing(question);
        }
        if (op.peer() == Peer.SELF) {
            return Local.copy(question);
        }
        Chunks chunks = new Chunks(question, knobs);
        if (op.kind() == OperationKind.MEMSET) {
            return chunks.memset();
        }
        return question.bothContiguous() ? chunks.whole(SOURCE) : strided(question, chunks);
    }

    private Pick strided(Question question, Chunks chunks) {
        long piece = Math.min(question.density(ORIGIN), question.density(TARGET));
        if (question.contiguous(TARGET)) {
            return knobs.get(GasnetKnobs.REMOTE_CONTIGUOUS)
                    ? packed(question, chunks)
                    : chunks.loop(piece, GasnetKnobs.REMOTE_CONTIGUOUS.name() + " is off");
        }
        if (!knobs.get(GasnetKnobs.AM_PIPELINE)) {
            return chunks.loop(piece, GasnetKnobs.AM_PIPELINE.name() + " is off");
        }
        Layout layout = question.op().target().layout();
        long medium = knobs.get(GasnetKnobs.MAX_MEDIUM);
        boolean put = question.op().kind() == OperationKind.PUT;
        long metadata = layout.blockBytes().isPresent()
                ? layout.descriptionBytes() + Long.BYTES
                : medium / (piece + LIST_ENTRY_BYTES) * LIST_ENTRY_BYTES;
        long room = put ? medium - metadata : medium;
        long most = Math.min(room, knobs.get(GasnetKnobs.MAX_CHUNK));
        String limit = most + " B that " + GasnetKnobs.MAX_CHUNK.name() + " and one medium message allow";
        if (piece > most) {
            return chunks.loop(piece, "a piece is over the " + limit);
        }
        Flow flow = Moves.each(
                Cut.bytes(room / piece * piece), put ? packedPut(question, metadata) : packedGet(question, metadata));
        return new Pick("vis_pipeline", Family.AM, flow, "pieces of " + piece + " B are within the " + limit);
    }

    private static Flow packedPut(Question question, long metadata) {
        Moves moves = new Moves(question);
        return moves.buffered(SOURCE, Place.bounce(ORIGIN), Chunks.DATA_HEADER_BYTES)
                .mapLast(message -> message.describing(metadata))
                .then(moves.copyIn())
                .then(Moves.ack(Chunks.ACK_BYTES));
    }

    private static Flow packedGet(Question question, long metadata) {
        Moves moves = new Moves(question);
        return Step.signal(ORIGIN, Chunks.GET_REQUEST_BYTES)
                .describing(metadata)
                .then(moves.buffered(WINDOW, Place.bounce(TARGET), Chunks.DATA_HEADER_BYTES))
                .then(Moves.received(moves.copy(Place.bounce(ORIGIN), SOURCE)));
    }

    private static Pick packed(Question question, Chunks chunks) {
        Moves moves = new Moves(question);
        Place temporary = moves.temporary(ORIGIN);
        Pick bulk = chunks.whole(temporary);
        Flow flow = question.op().kind() == OperationKind.PUT
                ? moves.copy(SOURCE, temporary).then(bulk.flow())
                : bulk.flow().then(Moves.received(moves.copy(temporary, SOURCE)));
        return new Pick(
                "vis_pack",
                Family.PACK,
                flow,
                GasnetKnobs.REMOTE_CONTIGUOUS.name()
                        + " is on and the remote side is contiguous; the packed data goes by " + bulk.protocol());
    }
}
