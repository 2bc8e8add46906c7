package org.wireplan.collective;

import java.util.function.Consumer;
import org.wireplan.profile.OperationKind;

/** Where an algorithm writes one rank's instructions. It names peers as members of a group, counted round. */
final class Script {
    private final Group group;
    private final int rank;
    private final Consumer<Instruction> out;

    Script(Group group, int rank, Consumer<Instruction> out) {
        this.group = group;
        this.rank = rank;
        this.out = out;
    }

    Script send(long to, Span span) {
        return add(new Instruction.Transfer(OperationKind.SEND, peer(to), span, span.scratch()));
    }

    Script receive(long from, Span span) {
        return receive(from, span, 0);
    }

    Script receive(long from, Span span, int request) {
        return add(new Instruction.Receive(peer(from), span, request));
    }

    /** Receives a message, and adds it to {@code sum} once all that is under way is done. */
    Script receiveAndAdd(long from, Span sum) {
        return receive(from, sum.scratch()).await().add(sum.scratch(), sum);
    }

    Script put(long to, Span near, Span far) {
        return add(new Instruction.Transfer(OperationKind.PUT, peer(to), near, far));
    }

    Script get(long from, Span near, Span far) {
        return add(new Instruction.Transfer(OperationKind.GET, peer(from), near, far));
    }

    Script copy(Span from, Span to) {
        return from.bytes() == 0 || from.equals(to)
                ? this
                : add(new Instruction.Transfer(OperationKind.PUT, rank, from, to));
    }

    Script add(Span operand, Span sum) {
        return sum.bytes() == 0 ? this : add(new Instruction.Transfer(OperationKind.ACCUMULATE, rank, operand, sum));
    }

    Script await() {
        return add(Instruction.Await.ALL);
    }

    Script awaitTransfers() {
        return add(Instruction.Await.TRANSFERS);
    }

    Script await(int request) {
        return add(request == 0 ? Instruction.Await.FIRST_REQUEST : Instruction.Await.SECOND_REQUEST);
    }

    private Script add(Instruction instruction) {
        out.accept(instruction);
        return this;
    }

    private int peer(long member) {
        return group.rank(Math.floorMod(member, group.size()));
    }
}
