package org.wireplan.collective;

import org.jspecify.annotations.Nullable;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** All that the plan of a transfer depends on, within one collective. */
public record Shape(OperationKind kind, Peer peer, long bytes, long nearBlockBytes, long farBlockBytes) {
    public static Shape of(Instruction.Transfer transfer, int rank, int ranksPerNode) {
        Peer peer = transfer.peer() == rank
                ? Peer.SELF
                : transfer.peer() / ranksPerNode == rank / ranksPerNode ? Peer.NODE : Peer.REMOTE;
        return new Shape(
                transfer.kind(),
                peer,
                transfer.near().bytes(),
                transfer.near().blockBytes(),
                transfer.far().blockBytes());
    }

    /** As an ordinary operation, in the collective's memory and on its elements. A barrier's messages are all alike. */
    public Operation within(Operation collective) {
        if (collective.kind() == OperationKind.BARRIER) {
            return collective;
        }
        Memory memory = bytes == 0 ? Memory.HOST : collective.origin().memory();
        Operation op = Operation.of(kind, bytes)
                .withPeer(peer)
                .withMemory(memory, memory)
                .withOriginLayout(layout(nearBlockBytes))
                .withTargetLayout(layout(farBlockBytes));
        return kind.reduces() ? op.withDatatype(collective.elements().datatype()) : op;
    }

    /** Written out, because a record's own is slow until the optimising compiler has seen it. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that
                && bytes == that.bytes
                && kind == that.kind
                && peer == that.peer
                && nearBlockBytes == that.nearBlockBytes
                && farBlockBytes == that.farBlockBytes;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(31 * bytes + nearBlockBytes) + peer.hashCode();
    }

    private static Layout layout(long blockBytes) {
        return blockBytes == 0 ? Layout.contiguous() : Layout.strided(blockBytes, 2 * blockBytes);
    }
}
