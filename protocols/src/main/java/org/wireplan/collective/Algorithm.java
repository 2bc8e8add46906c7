package org.wireplan.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** One way to do a collective, under a library's name for it. {@link Variant#patterns} gives the ranks' programs. */
public final class Algorithm {
    /** What runs in an algorithm's place, and why. */
    public record Fallback(Algorithm algorithm, String reason) {}

    private final String name;
    private final String summary;
    private final Function<Call, List<Pattern>> patterns;
    private final boolean segmented;
    private final Function<Call, Optional<Fallback>> fallback;
    private final Function<Call, Optional<String>> refusal;

    private Algorithm(
            String name,
            String summary,
            Function<Call, List<Pattern>> patterns,
            boolean segmented,
            Function<Call, Optional<Fallback>> fallback,
            Function<Call, Optional<String>> refusal) {
        this.name = name;
        this.summary = summary;
        this.patterns = patterns;
        this.segmented = segmented;
        this.fallback = fallback;
        this.refusal = refusal;
    }

    static Algorithm of(String name, String summary, Function<Call, List<Pattern>> patterns) {
        return new Algorithm(name, summary, patterns, false, call -> Optional.empty(), call -> Optional.empty());
    }

    /** One part after the other. */
    @SafeVarargs
    static List<Pattern> inOrder(List<Pattern>... parts) {
        List<Pattern> all = new ArrayList<>();
        for (List<Pattern> part : parts) {
            all.addAll(part);
        }
        return all;
    }

    public String name() {
        return name;
    }

    /** What it does, in a few words. */
    public String summary() {
        return summary;
    }

    /** Whether a segment size has any effect on it. */
    public boolean isSegmented() {
        return segmented;
    }

    Algorithm named(String other) {
        return new Algorithm(other, summary, patterns, segmented, fallback, refusal);
    }

    Algorithm segmented() {
        return new Algorithm(name, summary, patterns, true, fallback, refusal);
    }

    /** Another library's, which has no segments. */
    Algorithm whole() {
        return new Algorithm(name, summary, patterns, false, fallback, refusal);
    }

    Algorithm orElse(Algorithm other, String reason, Predicate<Call> when) {
        return new Algorithm(
                name,
                summary,
                patterns,
                segmented,
                call -> Optional.of(new Fallback(other, reason)).filter(any -> when.test(call)),
                refusal);
    }

    Algorithm needing(String need, Predicate<Call> met) {
        return new Algorithm(
                name,
                summary,
                patterns,
                segmented,
                call -> Optional.empty(),
                call -> Optional.of("it needs " + need).filter(any -> !met.test(call)));
    }

    List<Pattern> patterns(Call call) {
        return fallback(call)
                .map(other -> other.algorithm.patterns(call.with(call.variant().with(other.algorithm))))
                .orElseGet(() -> patterns.apply(call));
    }

    Optional<Fallback> fallback(Call call) {
        return fallback.apply(call);
    }

    Optional<String> refusal(Call call) {
        return refusal.apply(call);
    }

    @Override
    public String toString() {
        return name;
    }
}
