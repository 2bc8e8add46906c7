package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wireplan.operation.Operation;
import org.wireplan.protocol.Reason;

/**
 * The answer for one operation.
 *
 * @param best the choice, which is the fastest candidate unless something else chose; empty if there is none
 * @param candidates fastest first, the choice among them
 * @param notes sentences on what a pin costs or why it was skipped
 * @param rule the library's rule that made the choice or found none, with its figures
 */
public record Plan(
        Operation operation,
        Optional<Candidate> best,
        ChosenBy chosenBy,
        List<Candidate> candidates,
        List<Rejection> rejected,
        List<String> notes,
        Optional<String> rule) {

    /** Who made the choice. */
    public enum ChosenBy {
        PLANNER,
        /** An entry of the profile's {@code thresholds}. */
        PIN,
        POLICY,
        /** The caller, by naming a protocol. */
        USER
    }

    public Plan {
        candidates = List.copyOf(candidates);
        rejected = List.copyOf(rejected);
        notes = List.copyOf(notes);
    }

    public Optional<Candidate> fastest() {
        return candidates.stream().findFirst();
    }

    /** The fastest candidate that completes without the target's CPU. */
    public Optional<Candidate> fastestPassive() {
        return candidates.stream().filter(candidate -> !candidate.needsTarget()).findFirst();
    }

    public Optional<Candidate> candidate(String protocol) {
        return candidates.stream()
                .filter(candidate -> candidate.protocol().equals(protocol))
                .findFirst();
    }

    /** The key of the profile that rules out the most protocols, as the first of them puts it. */
    public Optional<Reason.InProfile> commonestReason() {
        Map<String, List<Reason.InProfile>> byKey = new LinkedHashMap<>();
        for (Rejection rejection : rejected) {
            for (Reason reason : rejection.reasons()) {
                if (reason instanceof Reason.InProfile named) {
                    byKey.computeIfAbsent(named.key(), key -> new ArrayList<>()).add(named);
                }
            }
        }
        return byKey.values().stream().max(Comparator.comparingInt(List::size)).map(reasons -> reasons.get(0));
    }

    /** The choice's time over the fastest candidate's, minus one; 0 if there is no choice. */
    public double regret() {
        return best.map(chosen ->
                        Ranking.regret(chosen.timeNanos(), candidates.get(0).timeNanos()))
                .orElse(0.0);
    }
}
