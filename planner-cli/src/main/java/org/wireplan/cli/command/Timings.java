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
    private static final String PER_MESSAGE = "per message";
    private static final String SLOWEST_RANK = "slowest rank";
    private static final String LOCAL = "local completion";

    private Timings() {}

    /** In two or three words, for a table or a heading. */
    public static String label(OperationKind kind, Goal goal) {
        if (goal == Goal.THROUGHPUT) {
            return PER_MESSAGE;
        }
        if (kind.isAmongAll()) {
            return SLOWEST_RANK;
        }
        if (goal == Goal.LOCAL) {
            return kind == OperationKind.GET ? ROUND_TRIP : LOCAL;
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
        return switch (label(op.kind(), op.goal())) {
            case PER_MESSAGE -> "Times are per operation in a long stream, not round trips.";
            case SLOWEST_RANK -> start + "that of the slowest rank.";
            case ONE_WAY ->
                start
                        + (op.kind() == OperationKind.SEND
                                ? "one way: half a ping-pong."
                                : "one way, until the data is visible.");
            case LOCAL -> start + "its local completion, until the buffer is free: neither one way nor a round trip.";
            default ->
                start + "a round trip, until the origin knows that it is complete."
                        + (op.kind() == OperationKind.PUT
                                ? " For the one-way time that ib_write_lat prints, add --goal delivery."
                                : "");
        };
    }
}
