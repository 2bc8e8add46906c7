package org.wireplan.cli.run;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.validate.Tail;
import org.wireplan.validate.Tails;
import org.wireplan.words.Counted;

/** What {@code run --repeat} adds. */
final class TailsAnswer {
    private TailsAnswer() {}

    /** What fails the command: wrong bytes in any run, or no run that finished. */
    static List<String> problems(Tail chosen) {
        return chosen.problems().isEmpty() && chosen.nanos().isEmpty()
                ? List.of("Every run of " + chosen.protocol() + " was aborted by a failure.")
                : chosen.problems();
    }

    static void add(Tails tails, int runs, Answer answer) {
        List<Tail> all = Stream.concat(Stream.of(tails.chosen()), tails.rivals().stream())
                .toList();
        Optional<Tail> better = tails.betterAtP99();
        boolean holds = better.isEmpty() && !tails.chosen().nanos().isEmpty();
        answer.field("runs", runs)
                .field("still_best_at_p99", holds)
                .field("best_at_p99", holds ? tails.chosen().protocol() : better.map(Tail::protocol))
                .heading("over " + Counted.of(runs, "run"))
                .table(
                        "percentiles",
                        Table.of(all)
                                .column("protocol", Tail::protocol)
                                .column("median", "p50_ns", tail -> time(tail.percentile(50)))
                                .column("90th", "p90_ns", tail -> time(tail.percentile(90)))
                                .column("99th", "p99_ns", tail -> time(tail.percentile(99)))
                                .column("worst", "max_ns", tail -> time(tail.percentile(100)))
                                .column("aborted", Tail::aborted))
                .text(verdict(tails.chosen(), better));
        if (!tails.outOfReach().isEmpty()) {
            answer.text("Slower than its 99th percentile even without faults: " + String.join(", ", tails.outOfReach())
                    + ".");
        }
        tails.rivals().forEach(tail -> tail.problems().forEach(answer::text));
        answer.note("The times and the timeline above the percentiles are those of one more run, with no failures.");
    }

    private static String verdict(Tail chosen, Optional<Tail> better) {
        if (better.isPresent()) {
            return "At the 99th percentile, " + better.get().protocol() + " beats " + chosen.protocol() + ".";
        }
        return chosen.nanos().isEmpty()
                ? "No run finished, so there are no percentiles."
                : chosen.protocol() + " is still best at the 99th percentile.";
    }

    private static Cell time(OptionalDouble nanos) {
        return nanos.isPresent() ? Cell.time(nanos.getAsDouble()) : Cell.EMPTY;
    }
}
