package org.wireplan.operation;

import java.util.OptionalLong;
import java.util.Set;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/**
 * One thing that a user wants done. Start from {@link #of} and change what differs:
 *
 * <pre>{@code Operation.of(OperationKind.PUT, 65536).withOriginLayout(Layout.strided(64, 256)).withReuse(10)}</pre>
 */
public record Operation(
        OperationKind kind, long sizeBytes, End origin, End target, Elements elements, Conditions conditions) {

    /** The largest payload that can be planned: 1 TiB. */
    public static final long MAX_BYTES = 1L << 40;

    /** The most operations in a batch, and the most bytes of each. */
    public static final int MAX_BATCH = 1 << 20;

    /** Scattered addresses lie on different pages. */
    private static final long PAGE_BYTES = 4096;

    /** Contiguous, registered host memory at both ends, an idle remote target, and the latency goal. */
    public static Operation of(OperationKind kind, long sizeBytes) {
        Operation op = new Operation(kind, sizeBytes, End.PLAIN, End.PLAIN, Elements.INT64_SUM, Conditions.IDLE);
        return switch (kind) {
            case CSWAP -> op.withAtomicOp(AtomicOp.CSWAP);
            case BARRIER -> op.withRanks(2, 1);
            case REDUCE, ALLREDUCE, REDUCE_SCATTER -> op.withRanks(2, 1).withDatatype(Datatype.INT32);
            case BCAST, ALLGATHER, ALLTOALL, GATHER, SCATTER ->
                op.withRanks(2, 1).withDatatype(Datatype.UINT8);
            default -> op;
        };
    }

    /**
     * Returns this operation if it can be done at all.
     *
     * @throws InputException naming everything that makes it impossible
     */
    public Operation checked() {
        OperationRules.check(this);
        return this;
    }

    public End end(Role role) {
        return role == Role.ORIGIN ? origin : target;
    }

    /** The end whose buffer is written. */
    public Role destination() {
        return kind == OperationKind.GET ? Role.ORIGIN : Role.TARGET;
    }

    /** The bytes that are never split: an element of an atomic, an accumulate or a collective, otherwise one. */
    public int unitBytes() {
        return kind.reduces() || kind.isCollective() ? elements.datatype().bytes() : 1;
    }

    /** How many times its size a rank's whole vector is: the ranks for a collective of blocks, otherwise one. */
    public int blocksInAVector() {
        return kind.movesBlocks() ? conditions.ranks() : 1;
    }

    /** The size that the kind, the datatype or a layout leaves no choice about. */
    public OptionalLong fixedSizeBytes() {
        if (kind == OperationKind.BARRIER || kind.isSingleElement()) {
            return OptionalLong.of(kind.isSingleElement() ? unitBytes() : 0);
        }
        OptionalLong atOrigin = origin.layout().fixedSizeBytes();
        return atOrigin.isPresent() ? atOrigin : target.layout().fixedSizeBytes();
    }

    /** Whether each element comes with a compare value: a cswap, or a get-accumulate with that op. */
    public boolean compares() {
        return kind.fetches() && elements.op() == AtomicOp.CSWAP;
    }

    public Memory resultMemory() {
        return elements.resultMemory() == null ? origin.memory() : elements.resultMemory();
    }

    public boolean touchesGpu() {
        return origin.memory() == Memory.GPU
                || target.memory() == Memory.GPU
                || (kind.fetches() && resultMemory() == Memory.GPU);
    }

    public Goal goal() {
        return conditions.goal();
    }

    public Peer peer() {
        return conditions.peer();
    }

    /**
     * The orders that its atomics must keep. Unless the caller has said, an accumulate keeps all, as in MPI, and a
     * single atomic none, as in OpenSHMEM.
     */
    public Set<AccessOrder> ordering() {
        Set<AccessOrder> stated = elements.window().ordering();
        return stated != null ? stated : kind.isSingleElement() ? Set.of() : AccessOrder.ALL;
    }

    public int batch() {
        return conditions.batch();
    }

    /** A batch as the one transfer that it amounts to, with a block for each of its operations at both ends. */
    public Operation asOneTransfer() {
        if (batch() == 1) {
            return this;
        }
        OperationKind many = kind.fetches() ? OperationKind.GET_ACCUMULATE : OperationKind.ACCUMULATE;
        return new Operation(
                        kind.reduces() ? many : kind,
                        sizeBytes * batch(),
                        origin.with(Layout.strided(sizeBytes, 2 * sizeBytes)),
                        target.with(Layout.strided(sizeBytes, sizeBytes + PAGE_BYTES)),
                        elements,
                        conditions)
                .withBatch(1);
    }

    public Operation withSize(long bytes) {
        return new Operation(kind, bytes, origin, target, elements, conditions);
    }

    public Operation withOrigin(End end) {
        return new Operation(kind, sizeBytes, end, target, elements, conditions);
    }

    public Operation withTarget(End end) {
        return new Operation(kind, sizeBytes, origin, end, elements, conditions);
    }

    public Operation withOriginLayout(Layout layout) {
        return withOrigin(origin.with(layout));
    }

    public Operation withTargetLayout(Layout layout) {
        return withTarget(target.with(layout));
    }

    public Operation withMemory(Memory atOrigin, Memory atTarget) {
        return withOrigin(origin.with(atOrigin)).withTarget(target.with(atTarget));
    }

    /** Also sets the size of an operation on a single element. */
    public Operation withDatatype(Datatype datatype) {
        Operation op = with(new Elements(datatype, elements.op(), elements.resultMemory(), elements.window()));
        return kind.isSingleElement() ? op.withSize(datatype.bytes()) : op;
    }

    public Operation withAtomicOp(AtomicOp op) {
        return with(new Elements(elements.datatype(), op, elements.resultMemory(), elements.window()));
    }

    public Operation withResultMemory(Memory memory) {
        return with(new Elements(elements.datatype(), elements.op(), memory, elements.window()));
    }

    /** The user's buffer, and for a send the receiver's too, is not registered yet and will be used this often. */
    public Operation withReuse(long uses) {
        Operation op = withOrigin(origin.with(RegistrationState.UNREGISTERED)).withUses(uses);
        return kind == OperationKind.SEND ? op.withTarget(target.with(RegistrationState.UNREGISTERED)) : op;
    }

    /** Changes how often the buffers are used, but not whether they are registered. */
    public Operation withUses(long uses) {
        Conditions c = conditions;
        return with(
                new Conditions(c.goal(), c.peer(), uses, c.target(), c.ranks(), c.ranksPerNode(), c.batch(), c.root()));
    }

    public Operation withGoal(Goal goal) {
        Conditions c = conditions;
        return with(
                new Conditions(goal, c.peer(), c.uses(), c.target(), c.ranks(), c.ranksPerNode(), c.batch(), c.root()));
    }

    public Operation withPeer(Peer peer) {
        Conditions c = conditions;
        return with(
                new Conditions(c.goal(), peer, c.uses(), c.target(), c.ranks(), c.ranksPerNode(), c.batch(), c.root()));
    }

    public Operation withTargetState(TargetState state) {
        Conditions c = conditions;
        return with(
                new Conditions(c.goal(), c.peer(), c.uses(), state, c.ranks(), c.ranksPerNode(), c.batch(), c.root()));
    }

    public Operation withRanks(int ranks, int ranksPerNode) {
        Conditions c = conditions;
        return with(new Conditions(c.goal(), c.peer(), c.uses(), c.target(), ranks, ranksPerNode, c.batch(), c.root()));
    }

    /** Makes it this many operations of its size, to scattered addresses of one target. */
    public Operation withBatch(int count) {
        Conditions c = conditions;
        return with(
                new Conditions(c.goal(), c.peer(), c.uses(), c.target(), c.ranks(), c.ranksPerNode(), count, c.root()));
    }

    public Operation withRoot(int rank) {
        Conditions c = conditions;
        return with(
                new Conditions(c.goal(), c.peer(), c.uses(), c.target(), c.ranks(), c.ranksPerNode(), c.batch(), rank));
    }

    public Operation withProgress(ProgressMode mode) {
        return withTargetState(conditions.target().with(mode));
    }

    public Operation withOrdering(Set<AccessOrder> orders) {
        return with(
                new Window(elements.window().name(), orders, elements.window().domain()));
    }

    /** Allows only protocols in which this domain applies the atomics. */
    public Operation withAtomicDomain(AtomicDomain domain) {
        return with(new Window(elements.window().name(), elements.window().ordering(), domain));
    }

    public Operation onWindow(String name) {
        return with(
                new Window(name, elements.window().ordering(), elements.window().domain()));
    }

    /** Only atomics care about their window, so any other operation stays as it is. */
    public Operation with(Window window) {
        return kind.reduces()
                ? with(new Elements(elements.datatype(), elements.op(), elements.resultMemory(), window))
                : this;
    }

    private Operation with(Elements changed) {
        return new Operation(kind, sizeBytes, origin, target, changed, conditions);
    }

    private Operation with(Conditions changed) {
        return new Operation(kind, sizeBytes, origin, target, elements, changed);
    }
}
