package org.wireplan.cli.command;

import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Goal;
import org.wireplan.units.Bandwidths;

/** A time per operation in a stream, as the rate and the bandwidth that people quote. */
public final class Streams {
    private Streams() {}

    public static boolean isStream(Operation op, double nanos) {
        return op.goal() == Goal.THROUGHPUT && nanos > 0;
    }

    /** Operations a second, of one origin. */
    public static Cell rate(double nanos) {
        double rate = 1e9 / nanos;
        return new Cell(rate >= 1e6 ? Cell.of(rate / 1e6) + " M/s" : Cell.of(rate) + "/s", rate);
    }

    public static void describe(Operation op, double nanos, Answer answer) {
        if (isStream(op, nanos)) {
            double bytesPerNano = (double) op.sizeBytes() * op.batch() / nanos;
            int ranks = op.conditions().ranks();
            Cell rate = rate(nanos / op.batch());
            answer.text("That is per " + (op.batch() > 1 ? "batch" : "operation") + " in a stream: a message rate of "
                            + rate + ", and "
                            + Bandwidths.format(bytesPerNano)
                            + (ranks > 1
                                    ? ", from each origin; " + rate(nanos / op.batch() / ranks) + " and "
                                            + Bandwidths.format(bytesPerNano * ranks) + " from all " + ranks
                                            + " together."
                                    : "."))
                    .field("total_messages_per_second", rate(nanos / op.batch() / ranks))
                    .field("messages_per_second", rate)
                    .field("bytes_per_second", Cell.bandwidth(bytesPerNano));
        }
    }
}
