package org.wireplan.audit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Neighbouring operations of one shape on which the library keeps to one protocol, and loses to one other.
 *
 * @param mend the fewest settings that help most here, if any take a fifth off the regret
 * @param hints the same with window hints, if they take a fifth off what the settings leave
 */
public record Finding(List<Rating> ratings, Optional<Mend> mend, Optional<Mend> hints) {

    /** The regret with those knobs set: on the finding's operations, and on the whole mix. */
    public record Mend(List<KnobChange> changes, Regret here, Regret overall) {
        public Mend {
            changes = List.copyOf(changes);
        }
    }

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
