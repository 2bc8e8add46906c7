package org.wireplan.policy.rule;

import java.util.List;
import java.util.stream.Collectors;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Peer;
import org.wireplan.profile.UcxLane;
import org.wireplan.protocol.Offer;
import org.wireplan.protocol.Protocol;
import org.wireplan.protocol.Reason;
import org.wireplan.schedule.Flow;
import org.wireplan.words.TransportFilter;

/**
 * One operation as a library's rules see it. Rules compare the size only through this class, which so learns the size
 * up to which every answer that it gave still holds.
 */
public final class SizeQuery {
    private final Operation op;
    private final HardwareProfile profile;
    private final HardwareProfile machine;
    private long holdsUpTo = Long.MAX_VALUE;

    public SizeQuery(Operation op, HardwareProfile profile) {
        this.op = op;
        this.profile = profile;
        this.machine = profile.towards(op.peer());
    }

    public Operation op() {
        return op;
    }

    public HardwareProfile profile() {
        return profile;
    }

    /** The machine on the way to the operation's peer. */
    public HardwareProfile machine() {
        return machine;
    }

    public long holdsUpTo() {
        return holdsUpTo;
    }

    /** The size as text, for a rule's wording. */
    public String size() {
        return op.sizeBytes() + " B";
    }

    public boolean atMost(long bytes) {
        boolean within = op.sizeBytes() <= bytes;
        if (within) {
            holdsNoFurtherThan(bytes);
        }
        return within;
    }

    public void holdsNoFurtherThan(long bytes) {
        holdsUpTo = Math.min(holdsUpTo, bytes);
    }

    public boolean atLeast(long bytes) {
        return !atMost(bytes - 1);
    }

    public boolean atMostBlocks(Role role, long blocks) {
        return atMost(op.end(role).layout().blockStart(blocks));
    }

    public boolean contiguous(Role role) {
        return atMostBlocks(role, 1);
    }

    public boolean bothContiguous() {
        return contiguous(Role.ORIGIN) && contiguous(Role.TARGET);
    }

    /** The mean size of a block, or {@link Long#MAX_VALUE} for contiguous data. */
    public long density(Role role) {
        Layout layout = op.end(role).layout();
        return contiguous(role)
                ? Long.MAX_VALUE
                : layout.blockBytes().orElseGet(() -> op.sizeBytes() / layout.blocksBetween(0, op.sizeBytes()));
    }

    /** The protocol's flow, or a {@link Refusal} with its reasons. */
    public Flow flowOf(Protocol protocol) {
        Offer offer = protocol.offer(op, profile);
        holdsNoFurtherThan(offer.holdsUpToBytes());
        if (offer.schedules().isEmpty()) {
            throw new Refusal(offer.reasons().stream().map(Reason::text).collect(Collectors.joining("; ")));
        }
        return offer.schedules().get(0).flow();
    }

    public boolean inGpu(Role role) {
        return op.end(role).memory() == Memory.GPU;
    }

    /** Whether the NIC can work on this end's buffer, once it is registered. */
    public boolean reachable(Role role) {
        return op.end(role).pinning() != RegistrationState.OUTSIDE
                && (!inGpu(role) || (machine.gpu() != null && machine.gpu().direct() != null));
    }

    /** The network between nodes. A profile that does not name it may still show it by its UCX lanes. */
    public static FabricKind fabric(HardwareProfile profile) {
        List<String> lanes = profile.ucxLanes().stream().map(UcxLane::transport).toList();
        if (profile.link().fabric() != FabricKind.OTHER || lanes.isEmpty()) {
            return profile.link().fabric();
        }
        if (lanes.stream().anyMatch(lane -> lane.matches("(rc|dc|ud)(_.*)?"))) {
            return FabricKind.INFINIBAND;
        }
        if (lanes.contains("srd")) {
            return FabricKind.EFA;
        }
        if (lanes.contains("tcp")) {
            return FabricKind.ETHERNET;
        }
        return lanes.stream().anyMatch(lane -> TransportFilter.covers("sm", lane))
                ? FabricKind.SHARED_MEMORY
                : FabricKind.OTHER;
    }

    /** A profile of shared memory is about one node, whatever the peer. */
    public boolean isWithinNode() {
        return op.peer() != Peer.REMOTE || fabric(profile) == FabricKind.SHARED_MEMORY;
    }

    /** Refuses a network's layer for a peer whose transfers the profile prices as shared memory. */
    public void needLoopback(String layer) {
        if (op.peer() == Peer.NODE && profile.node() != null) {
            throw new Refusal("within a node the library would use " + layer
                    + ", but the profile has figures only for shared memory there");
        }
    }

    /** For a put or a get that is cut at every block's end: whether a piece is no larger than this. */
    public boolean pieceAtMost(long bytes) {
        return bothContiguous() ? atMost(bytes) : Math.min(density(Role.ORIGIN), density(Role.TARGET)) <= bytes;
    }

    /** How many of the machine's rails carry it: at most this many, while each gets a whole chunk. */
    public int rails(long most, long chunkBytes) {
        int rails = 1;
        while (rails < Math.min(most, machine.link().rails())
                && !atMost(Math.min(chunkBytes, Operation.MAX_BYTES) * rails)) {
            rails++;
        }
        return rails;
    }
}
