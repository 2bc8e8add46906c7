package org.wireplan.explain;

import java.util.Optional;
import org.wireplan.explain.Sensitivity.Flip;
import org.wireplan.plan.Table;
import org.wireplan.profile.Key;

/** Moves one value outwards in a few steps until the choice changes, then bisects the last step. */
record FlipSearch(Variations variations, Outcome outcome) {
    private static final double PRECISION = 1.001;

    Optional<Flip> below(Key key, double reach) {
        return find(key, -1, reach);
    }

    Optional<Flip> above(Key key, double reach) {
        return find(key, 1, reach);
    }

    private Optional<Flip> find(Key key, int direction, double reach) {
        double same = 1;
        for (double step = Sensitivity.ESTIMATE_FACTOR; same < reach; step *= step * step) {
            double distance = Math.min(step, reach);
            Optional<Flip> flip = at(key, Math.pow(distance, direction));
            if (flip.isPresent()) {
                return Optional.of(narrowed(key, Math.pow(same, direction), flip.get()));
            }
            same = distance;
        }
        return Optional.empty();
    }

    private Flip narrowed(Key key, double sameFactor, Flip found) {
        double same = sameFactor;
        Flip flip = found;
        while (Math.max(same / flip.factor(), flip.factor() / same) > PRECISION) {
            double middle = Math.sqrt(same * flip.factor());
            Optional<Flip> nearer = at(key, middle);
            same = nearer.isPresent() ? same : middle;
            flip = nearer.orElse(flip);
        }
        return flip;
    }

    private Optional<Flip> at(Key key, double factor) {
        Optional<Outcome> moved = variations.with(key, Estimates.factor(key, factor));
        for (int i = 0; i < outcome.protocols().size(); i++) {
            String now = moved.isPresent() ? moved.get().protocols().get(i) : Table.NONE;
            if (!now.equals(outcome.protocols().get(i))) {
                return Optional.of(new Flip(factor, i, outcome.protocols().get(i), now));
            }
        }
        return Optional.empty();
    }
}
