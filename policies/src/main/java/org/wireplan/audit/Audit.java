package org.wireplan.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.wireplan.advice.Effect;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;

/**
 * Where a library's choices lose against the fastest, worst first.
 *
 * @param ratings one for each operation that the library can carry
 * @param leftOut the others, each with the library's reason
 */
public record Audit(List<Rating> ratings, List<Finding> findings, Map<Operation, String> leftOut) {
    /** Smaller losses are within what a profile can be trusted for. */
    public static final double LEAST_REGRET = 0.05;

    private static final double MENDED_SHARE = 0.8;

    public Audit {
        ratings = List.copyOf(ratings);
        findings = List.copyOf(findings);
        leftOut = Collections.unmodifiableMap(new LinkedHashMap<>(leftOut));
    }

    /**
     * Rates the library's choice for each operation, and on those where it loses tries every knob, each two switches,
     * and all sets of hints.
     */
    public static Audit of(LibraryPolicy policy, HardwareProfile profile, List<Demand> demands) {
        return of(policy, profile, demands, false);
    }

    /** With {@code allowLoss}, a setting may mend a finding although another operation or goal loses by it. */
    public static Audit of(LibraryPolicy policy, HardwareProfile profile, List<Demand> demands, boolean allowLoss) {
        ModelPredictor model = new ModelPredictor(policy, profile, demands);
        Map<List<KnobChange>, Boolean> judged = new HashMap<>();
        // A hint holds for one window, so its author can keep it from the operations that it would slow.
        Predicate<List<KnobChange>> harmless = changes -> allowLoss
                || judged.computeIfAbsent(
                        changes.stream().filter(change -> !change.isHint()).toList(),
                        variables -> variables.isEmpty()
                                || model.effects(KnobChange.settings(variables)).stream()
                                        .allMatch(Effect::isHarmless));
        Rater rater = model.rater();
        List<Rating> ratings = rater.baseline();
        Map<List<KnobChange>, List<Rating>> candidates = new LinkedHashMap<>();
        Stream.concat(
                        KnobChange.singlyAndInPairs(policy, profile, knob -> true).stream(),
                        KnobChange.hintSets(policy).stream())
                .distinct()
                .forEach(changes -> KnobChange.applied(changes, policy)
                        .flatMap(rater::rate)
                        .ifPresent(tried -> candidates.put(changes, tried)));
        List<Finding> findings = new ArrayList<>();
        int from = 0;
        for (int to = 1; to <= ratings.size(); to++) {
            if (to == ratings.size() || !belongTogether(ratings.get(to - 1), ratings.get(to))) {
                if (loses(ratings.get(from))) {
                    double regret = Regret.of(ratings.subList(from, to)).mean();
                    Optional<Finding.Mend> mend = mend(regret, candidates, harmless, false, from, to);
                    double left = mend.map(each -> each.here().mean()).orElse(regret);
                    findings.add(new Finding(
                            ratings.subList(from, to),
                            mend,
                            left < LEAST_REGRET && mend.isPresent()
                                    ? Optional.empty()
                                    : mend(left, candidates, harmless, true, from, to)));
                }
                from = to;
            }
        }
        findings.sort(Comparator.comparingDouble(Audit::loss).reversed());
        return new Audit(ratings, findings, rater.leftOut());
    }

    /** Over all the ratings. */
    public Regret regret() {
        return Regret.of(ratings);
    }

    /** The worst of a finding's weighted regrets. */
    private static double loss(Finding finding) {
        return finding.ratings().stream()
                .mapToDouble(rating -> rating.regret() * rating.demand().weight())
                .max()
                .orElse(0);
    }

    /** Of the values that mend it about equally, takes the fewest, and of those the best for the whole mix. */
    private static Optional<Finding.Mend> mend(
            double before,
            Map<List<KnobChange>, List<Rating>> candidates,
            Predicate<List<KnobChange>> harmless,
            boolean withHints,
            int from,
            int to) {
        List<Finding.Mend> mends = candidates.entrySet().stream()
                .filter(change -> change.getKey().stream().anyMatch(KnobChange::isHint) == withHints)
                .map(change -> new Finding.Mend(
                        change.getKey(), Regret.of(change.getValue().subList(from, to)), Regret.of(change.getValue())))
                .filter(mend -> mend.here().mean() <= before * MENDED_SHARE)
                .toList();
        double least = mends.stream()
                .sorted(Comparator.comparingDouble(mend -> mend.here().mean()))
                .filter(mend -> harmless.test(mend.changes()))
                .findFirst()
                .map(mend -> mend.here().mean())
                .orElse(0.0);
        return mends.stream()
                .filter(mend -> mend.here().mean() <= least + (before - least) * LEAST_REGRET)
                .sorted(Comparator.<Finding.Mend>comparingInt(
                                mend -> mend.changes().size())
                        .thenComparingDouble(mend -> mend.overall().mean()))
                .filter(mend -> harmless.test(mend.changes()))
                .findFirst();
    }

    private static boolean belongTogether(Rating one, Rating next) {
        return loses(one) == loses(next)
                && one.protocol().equals(next.protocol())
                && one.bestProtocol().equals(next.bestProtocol())
                && shape(one.demand().op()).equals(shape(next.demand().op()));
    }

    private static boolean loses(Rating rating) {
        return rating.regret() >= LEAST_REGRET;
    }

    /** The operation without its size and block sizes. */
    private static Operation shape(Operation op) {
        return op.withSize(0)
                .withOriginLayout(shape(op.origin().layout()))
                .withTargetLayout(shape(op.target().layout()));
    }

    private static Layout shape(Layout layout) {
        return layout.equals(Layout.contiguous()) || layout.fixedSizeBytes().isPresent()
                ? layout
                : Layout.strided(1, 2);
    }
}
