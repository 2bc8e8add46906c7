package org.wireplan.operation;

import java.util.OptionalLong;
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

    /** Contiguous, registered host memory at both ends, an idle remote target, and the latency goal. */
    public static Operation of(OperationKind kind, long sizeBytes) {
        Operation op = new Operation(kind, sizeBytes, End.PLAIN, End.PLAIN, Elements.INT64_SUM, Conditions.IDLE);
        return switch (kind) {
            case CSWAP -> op.withAtomicOp(AtomicOp.CSWAP);
            case BARRIER -> op.withRanks(2, 1);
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

    /** The bytes that are never split: an element of an atomic or an accumulate, otherwise one. */
    public int unitBytes() {
        return kind.reduces() ? elements.datatype().bytes() : 1;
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
        Operation op = with(new Elements(datatype, elements.op(), elements.resultMemory()));
        return kind.isSingleElement() ? op.withSize(datatype.bytes()) : op;
    }

    public Operation withAtomicOp(AtomicOp op) {
        return with(new Elements(elements.datatype(), op, elements.resultMemory()));
    }

    public Operation withResultMemory(Memory memory) {
        return with(new Elements(elements.datatype(), elements.op(), memory));
    }

    /** The user's buffer, and for a send the receiver's too, is not registered yet and will be used this often. */
    public Operation withReuse(long uses) {
        Operation op = withOrigin(origin.with(RegistrationState.UNREGISTERED)).withUses(uses);
        return kind == OperationKind.SEND ? op.withTarget(target.with(RegistrationState.UNREGISTERED)) : op;
    }

    /** Changes how often the buffers are used, but not whether they are registered. */
    public Operation withUses(long uses) {
        Conditions c = conditions;
        return with(new Conditions(c.goal(), c.peer(), uses, c.target(), c.ranks(), c.ranksPerNode()));
    }

    public Operation withGoal(Goal goal) {
        Conditions c = conditions;
        return with(new Conditions(goal, c.peer(), c.uses(), c.target(), c.ranks(), c.ranksPerNode()));
    }

    public Operation withPeer(Peer peer) {
        Conditions c = conditions;
        return with(new Conditions(c.goal(), peer, c.uses(), c.target(), c.ranks(), c.ranksPerNode()));
    }

    public Operation withTargetState(TargetState state) {
        Conditions c = conditions;
        return with(new Conditions(c.goal(), c.peer(), c.uses(), state, c.ranks(), c.ranksPerNode()));
    }

    public Operation withRanks(int ranks, int ranksPerNode) {
        Conditions c = conditions;
        return with(new Conditions(c.goal(), c.peer(), c.uses(), c.target(), ranks, ranksPerNode));
    }

    private Operation with(Elements changed) {
        return new Operation(kind, sizeBytes, origin, target, changed, conditions);
    }

    private Operation with(Conditions changed) {
        return new Operation(kind, sizeBytes, origin, target, elements, changed);
    }
}
