package org.wireplan.validate;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.operation.Operation;

/**
 * One operation, with every candidate executed.
 *
 * @param candidates the planner's own, by predicted time; never empty
 * @param imposed the choice of a pin, a policy or the caller, where one of them chose
 */
public record Case(Operation operation, List<Trial> candidates, Optional<Trial> imposed) {
    public Case {
        candidates = List.copyOf(candidates);
    }

    /** Every execution, once. */
    public List<Trial> trials() {
        return Stream.concat(candidates.stream(), imposed.stream()).distinct().toList();
    }

    /** What the planner takes when it is free to. */
    public Trial chosen() {
        return candidates.get(0);
    }

    /** The candidate with the least executed time, among those that were right. */
    public Trial fastest() {
        return candidates.stream()
                .filter(Trial::verified)
                .min(Comparator.comparingDouble(Trial::executedNanos))
                .orElse(chosen());
    }

    public double regret() {
        return regretOf(chosen());
    }

    /** What a pin, a policy or the caller's choice costs; the planner's own regret where none of them chose. */
    double imposedRegret() {
        return regretOf(imposed.orElse(chosen()));
    }

    private double regretOf(Trial choice) {
        return choice.verified() ? choice.lossAgainst(fastest()) : 0;
    }
}
