package org.wireplan.validate;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.cost.Price;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/**
 * What a validation found. Errors are over every execution that was right, and regrets over the cases.
 *
 * @param leftOut the operations of the sweep that no protocol can carry
 * @param skipped those operations, and all else that was left out because a machine cannot do it
 */
public record Validation(List<Case> cases, List<Operation> leftOut, List<Skipped> skipped) {
    public Validation {
        cases = List.copyOf(cases);
        leftOut = List.copyOf(leftOut);
        skipped = List.copyOf(skipped);
    }

    /** How many operations were left out. */
    public int impossible() {
        return leftOut.size();
    }

    /** Whether at least half of the operations of this kind were executed, so that the result says something of it. */
    public boolean covers(OperationKind kind) {
        long executed =
                cases.stream().filter(each -> each.operation().kind() == kind).count();
        return executed > 0
                && executed >= leftOut.stream().filter(op -> op.kind() == kind).count();
    }

    public long executions() {
        return trials().count();
    }

    /** The executions that left a wrong byte or broke a rule. */
    public List<Trial> unverified() {
        return trials().filter(trial -> !trial.verified()).toList();
    }

    public Spread error() {
        return Spread.of(trials().filter(Trial::verified).mapToDouble(Trial::error));
    }

    /** The executions that were right, apart by the method of their prediction. */
    public Map<Price.Method, List<Trial>> byMethod() {
        return trials().filter(Trial::verified)
                .collect(Collectors.groupingBy(Trial::method, TreeMap::new, Collectors.toList()));
    }

    /** Of the planner's own choice. */
    public Spread regret() {
        return Spread.of(cases.stream().mapToDouble(Case::regret));
    }

    /** Of the choices that pins, a policy or the caller made, if they made any. No limit applies to it. */
    public Optional<Spread> imposedRegret() {
        // A library may send a packet for an empty put, whose regret against doing nothing has no bound.
        List<Case> imposed = cases.stream()
                .filter(each -> each.imposed().isPresent())
                .filter(each -> each.operation().sizeBytes() > 0
                        || each.operation().kind() == OperationKind.SEND
                        || each.operation().kind() == OperationKind.BARRIER)
                .toList();
        return imposed.isEmpty()
                ? Optional.empty()
                : Optional.of(Spread.of(imposed.stream().mapToDouble(Case::imposedRegret)));
    }

    /** A validation of nothing does not pass. */
    public boolean passes(Limits limits) {
        Spread error = error();
        Spread regret = regret();
        return !cases.isEmpty()
                && unverified().isEmpty()
                && error.median() <= limits.medianError()
                && error.max() <= limits.maxError()
                && regret.mean() <= limits.meanRegret()
                && regret.max() <= limits.maxRegret();
    }

    /** One unverified execution for each protocol and kind of operation. */
    public List<Trial> failures(int count) {
        return varied(unverified().stream(), trial -> trial, count);
    }

    /** The largest errors, with no protocol twice for one kind of operation and goal. */
    public List<Trial> worstErrors(int count) {
        Stream<Trial> ranked = trials().filter(Trial::verified)
                .sorted(Comparator.comparingDouble(Trial::error).reversed());
        return varied(ranked, trial -> trial, count);
    }

    /** The costliest wrong choices, varied in the same way. */
    public List<Case> worstRegrets(int count) {
        Stream<Case> ranked = cases.stream()
                .filter(each -> each.regret() > 0)
                .sorted(Comparator.comparingDouble(Case::regret).reversed());
        return varied(ranked, Case::chosen, count);
    }

    private Stream<Trial> trials() {
        return cases.stream().flatMap(each -> each.trials().stream());
    }

    private static <T> List<T> varied(Stream<T> ranked, Function<T, Trial> trialOf, int count) {
        Set<List<Object>> seen = new HashSet<>();
        return ranked.filter(item -> {
                    Trial trial = trialOf.apply(item);
                    return seen.add(List.of(
                            trial.protocol(),
                            trial.operation().kind(),
                            trial.operation().goal()));
                })
                .limit(count)
                .toList();
    }
}
