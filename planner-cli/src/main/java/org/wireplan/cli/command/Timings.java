package org.wireplan.cli.command;

import java.util.List;
import org.wireplan.cli.output.Answer;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** Says what a time covers, since benchmarks differ in whether they print one way or a round trip. */
public final class Timings {
    private static final String ONE_WAY = "one way";
    private static final String ROUND_TRIP = "round trip";

    private Timings() {}

    /** In two or three words, for a table or a heading. */
    public static String label(OperationKind kind, Goal goal) {
        if (goal == Goal.THROUGHPUT) {
            return "per message";
        }
        if (kind.isAmongAll()) {
            return "slowest rank";
        }
        if (goal == Goal.LOCAL) {
            return kind == OperationKind.GET ? ROUND_TRIP : "local completion";
        }
        return kind == OperationKind.SEND || (goal == Goal.DELIVERY && kind != OperationKind.GET)
                ? ONE_WAY
                : ROUND_TRIP;
    }

    /** Adds a note for each kind of time among these operations. One within a rank crosses nothing, and has none. */
    public static void describe(List<Operation> operations, Answer answer) {
        operations.stream()
                .filter(op -> op.peer() != Peer.SELF)
                .map(Timings::sentence)
                .distinct()
                .forEach(answer::note);
    }

    private static String sentence(Operation op) {
        String start = "The time of " + (op.kind().toString().matches("[aeiou].*") ? "an " : "a ") + op.kind() + " is ";
        if (op.goal() == Goal.THROUGHPUT) {
            return "Times are per operation in a long stream, not round trips.";
        }
        if (op.kind().isAmongAll()) {
            return start + "that of the slowest rank.";
        }
        if (label(op.kind(), op.goal()).equals(ONE_WAY)) {
            return start
                    + (op.kind() == OperationKind.SEND
                            ? "one way: half a ping-pong."
                            : "one way, until the data is visible.");
        }
        if (op.goal() == Goal.LOCAL && op.kind() != OperationKind.GET) {
            return start + "its local completion, until the buffer is free: neither one way nor a round trip.";
        }
        return start + "a round trip, until the origin knows that it is complete."
                + (op.kind() == OperationKind.PUT
                        ? " For the one-way time that ib_write_lat prints, add --goal delivery."
                        : "");
    }
}
