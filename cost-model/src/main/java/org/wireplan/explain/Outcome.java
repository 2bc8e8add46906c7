package org.wireplan.explain;

import java.util.List;
import java.util.Optional;
import org.wireplan.profile.ProfileDocument;

/** The answer to a {@link Question}: a time, and the protocol of each operation in it. */
public record Outcome(double timeNanos, List<String> protocols) {
    public Outcome {
        protocols = List.copyOf(protocols);
    }

    /** Infinite if the machine cannot do it. */
    static double nanos(Question question, ProfileDocument machine) {
        return nanos(question.on(machine.profile()));
    }

    static double nanos(Optional<Outcome> outcome) {
        return outcome.map(Outcome::timeNanos).orElse(Double.POSITIVE_INFINITY);
    }
}
