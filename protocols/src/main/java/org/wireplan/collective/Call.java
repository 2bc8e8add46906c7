package org.wireplan.collective;

import java.util.List;
import java.util.function.Function;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/**
 * A collective as an algorithm sees it.
 *
 * @param op has the size, and the root as a member of the group
 * @param input a bcast has its vector in {@code output} alone
 * @param output a reduce may use it on every rank
 */
record Call(Operation op, Group group, Span input, Span output, Variant variant, Function<Operation, Variant> inner) {
    static Call of(Operation op, Variant variant, Function<Operation, Variant> inner) {
        Span output = Span.of(Span.Buffer.OUTPUT, op.sizeBytes());
        Span input = op.kind() == OperationKind.BCAST ? output : Span.of(Span.Buffer.INPUT, op.sizeBytes());
        return new Call(op, Group.of(op.conditions().ranks()), input, output, variant, inner);
    }

    int ranks() {
        return group.size();
    }

    int root() {
        return op.conditions().root();
    }

    /** The group, counted round from the root. */
    Group rooted() {
        return group.from(root());
    }

    long bytes() {
        return op.sizeBytes();
    }

    long elements() {
        return bytes() / op.unitBytes();
    }

    /** The largest power of two of the ranks. */
    int core() {
        return Integer.highestOneBit(ranks());
    }

    /** How many doublings reach all the ranks. */
    int doublings() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(ranks() - 1);
    }

    /** In whole elements, to the nearest with a half going down. It is all of the vector if there are no segments. */
    long segmentBytes() {
        int unit = op.unitBytes();
        long asked = variant.segmentBytes();
        return asked < unit ? bytes() : Math.min(bytes(), (asked + (unit - 1) / 2) / unit * unit);
    }

    Blocks evenCut(long parts) {
        return Blocks.even(bytes(), op.unitBytes(), parts);
    }

    /** One block of the call's size for each rank. */
    Blocks blocks() {
        return Blocks.ofSize(bytes(), bytes() * ranks(), ranks());
    }

    Span work() {
        return Span.of(Span.Buffer.WORK, bytes());
    }

    Pattern copyingInput(Span to) {
        return Exchange.once(group, (member, out) -> out.copy(input, to));
    }

    Call with(Variant other) {
        return new Call(op, group, input, output, other, inner);
    }

    /** Another collective, on these buffers. */
    Call as(OperationKind kind, Span from, Span to, long size) {
        return new Call(
                new Operation(kind, size, op.origin(), op.target(), op.elements(), op.conditions()),
                group,
                from,
                to,
                variant,
                inner);
    }

    Call among(Group others, int rootMember) {
        return new Call(op.withRanks(others.size(), 1).withRoot(rootMember), others, input, output, variant, inner);
    }

    /** By whatever the library would choose for it. */
    List<Pattern> asChosen() {
        Variant chosen = inner.apply(op);
        return chosen.algorithm().patterns(with(chosen));
    }
}
