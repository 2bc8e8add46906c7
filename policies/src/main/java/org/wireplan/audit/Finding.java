package org.wireplan.audit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Neighbouring operations of one shape on which the library keeps to one protocol, and loses to one other.
 *
 * @param mend the single knob that helps most here, if any takes a fifth off the regret
 */
public record Finding(List<Rating> ratings, Optional<Mend> mend) {

    /** The regret with that knob set: on the finding's operations, and on the whole mix. */
    public record Mend(KnobChange change, Regret here, Regret overall) {}

    public Finding {
        ratings = List.copyOf(ratings);
    }

    /** Over its own operations. */
    public Regret regret() {
        return Regret.of(ratings);
    }

    /** The operation with the greatest regret. */
    public Rating worst() {
        return ratings.stream().max(Comparator.comparingDouble(Rating::regret)).orElseThrow();
    }
}
