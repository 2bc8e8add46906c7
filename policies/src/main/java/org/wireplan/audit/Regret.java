package org.wireplan.audit;

import java.util.List;

/** Regrets over some operations, as fractions. The mean is weighted. */
public record Regret(double mean, double max) {
    static Regret of(List<Rating> ratings) {
        double weights =
                ratings.stream().mapToDouble(rating -> rating.demand().weight()).sum();
        double sum = ratings.stream()
                .mapToDouble(rating -> rating.demand().weight() * rating.regret())
                .sum();
        return new Regret(
                ratings.isEmpty() ? 0 : sum / weights,
                ratings.stream().mapToDouble(Rating::regret).max().orElse(0));
    }
}
