package org.wireplan.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.plan.CollectiveTables;
import org.wireplan.plan.Plan;
import org.wireplan.plan.Planner;
import org.wireplan.plan.Rejection;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.units.Bisection;

/**
 * Where a library's choice of a collective's algorithm loses, and what a tuning file should name in its place.
 *
 * @param stretches by collective, count of ranks and size
 * @param leftOut the operations that the library cannot do, with its reason
 */
public record CollectiveAudit(LibraryPolicy policy, List<Stretch> stretches, Map<Operation, String> leftOut) {
    /** Of all the blocks of one call. Beyond that, and beyond a vector of 1 GiB, the library's choice stays. */
    private static final long MOST_TOTAL_BYTES = 16L << 30;

    /**
     * A variant that is faster than the library's by more than the model's error.
     *
     * @param gain the least over the stretch
     * @param condition what a program must keep to under such a rule
     */
    public record Swap(Variant variant, double gain, Optional<String> condition) {}

    /**
     * Sizes over which the library makes one choice. The times are those of the first.
     *
     * @param advised empty where the library's choice stays
     * @param withheld a faster one that is safe only for some programs
     */
    public record Stretch(
            Operation first,
            long toBytes,
            Candidate standard,
            Candidate fastest,
            Optional<Swap> advised,
            Optional<Swap> withheld) {
        /** The library's time over the fastest algorithm's, minus one. */
        public double regret() {
            return Math.max(0, standard.timeNanos() / fastest.timeNanos() - 1);
        }
    }

    public CollectiveAudit {
        stretches = List.copyOf(stretches);
        leftOut = Collections.unmodifiableMap(new LinkedHashMap<>(leftOut));
    }

    /**
     * Audits each operation.
     *
     * @param planner has a library as its policy, and may fix the segment size
     * @param operations one of size 0 stands for all sizes
     * @param allowUnsafe whether to advise a rule that is safe only for some programs
     * @param progress hears how many stretches are done, and of how many
     */
    public static CollectiveAudit of(
            Planner planner, List<Operation> operations, boolean allowUnsafe, BiConsumer<Integer, Integer> progress) {
        LibraryPolicy policy = (LibraryPolicy) planner.policy().orElseThrow();
        List<List<SizeRange>> series =
                operations.stream().map(op -> cut(policy, op)).toList();
        int total = series.stream().mapToInt(List::size).sum();
        AtomicInteger done = new AtomicInteger();
        List<Stretch> stretches = new ArrayList<>();
        Map<Operation, String> leftOut = new LinkedHashMap<>();
        for (List<SizeRange> each : series) {
            List<Optional<Stretch>> judged = each.parallelStream()
                    .map(sizes -> {
                        Optional<Stretch> stretch = new Judge(planner, policy.library(), sizes).judge(allowUnsafe);
                        progress.accept(done.incrementAndGet(), total);
                        return stretch;
                    })
                    .toList();
            IntStream.range(0, each.size())
                    .filter(i -> judged.get(i).isEmpty())
                    .limit(1)
                    .mapToObj(i -> each.get(i).first())
                    .forEach(op -> leftOut.put(op, whyNot(planner, op)));
            stretches.addAll(bySizeOnlyIfSafe(
                    judged.stream().flatMap(Optional::stream).toList(), policy.library(), allowUnsafe));
        }
        return new CollectiveAudit(policy, stretches, leftOut);
    }

    /** The one of some candidates that a tuning file should name in place of the library's, with unsafe rules allowed. */
    public static Optional<Variant> choose(Planner planner, Operation op, Candidate standard, List<Candidate> among) {
        Library library = ((LibraryPolicy) planner.policy().orElseThrow()).library();
        return new Judge(planner, library, new SizeRange(op, op.sizeBytes()))
                .swap(
                        standard,
                        among.stream()
                                .sorted(Comparator.comparingDouble(Candidate::timeNanos))
                                .toList())
                .map(Swap::variant);
    }

    private static String whyNot(Planner planner, Operation op) {
        Plan plan = planner.shortList(op, algorithm -> false);
        return plan.rejected().stream()
                .findFirst()
                .map(Rejection::reason)
                .or(plan::rule)
                .orElse("");
    }

    private record SizeRange(Operation first, long toBytes) {}

    /** Doublings of the size, cut again wherever the library changes its choice. */
    private static List<SizeRange> cut(LibraryPolicy policy, Operation op) {
        Optional<CollectivePolicy> library =
                policy.collectives().filter(own -> !own.variants(op.kind()).isEmpty());
        if (op.sizeBytes() > 0 || library.isEmpty()) {
            return List.of(new SizeRange(op, op.sizeBytes()));
        }
        int unit = op.unitBytes();
        LongFunction<Variant> choice =
                units -> library.get().decide(op.withSize(units * unit)).variant();
        Function<Variant, List<Object>> key =
                variant -> List.of(variant.algorithm().name(), variant.segmentBytes());
        List<SizeRange> all = new ArrayList<>();
        for (long size : CollectiveTables.sizes(
                op, Math.min(CollectiveTables.MOST_BYTES, MOST_TOTAL_BYTES / op.blocksInAVector()) / 2)) {
            for (long from = size / unit; from < 2 * size / unit; ) {
                List<Object> first = key.apply(choice.apply(from));
                long last = Bisection.last(
                        from,
                        2 * size / unit,
                        units -> key.apply(choice.apply(units)).equals(first));
                all.add(new SizeRange(op.withSize(from * unit), (last + 1) * unit - 1));
                from = last + 1;
            }
        }
        return all;
    }

    /** Where ranks may disagree on the size, only one rule for all sizes is safe: one that is advised or chosen at each. */
    private static List<Stretch> bySizeOnlyIfSafe(List<Stretch> series, Library library, boolean allowUnsafe) {
        Optional<String> condition = series.stream()
                .findFirst()
                .flatMap(stretch ->
                        RuleSafety.conditionOnSizes(library, stretch.first().kind()));
        long different = series.stream()
                .map(stretch -> stretch.advised()
                        .map(Swap::variant)
                        .or(stretch.standard()::variant)
                        .map(variant -> List.of(variant.algorithm(), variant.segmentBytes())))
                .distinct()
                .count();
        if (condition.isEmpty() || (different == 1 && series.size() > 1)) {
            return series;
        }
        return series.stream()
                .map(stretch -> {
                    Optional<Swap> swap = stretch.withheld()
                            .or(stretch::advised)
                            .map(each -> new Swap(
                                    each.variant(),
                                    each.gain(),
                                    Optional.of(condition.get()
                                            + each.condition()
                                                    .map(more -> ", and " + more)
                                                    .orElse(""))));
                    return new Stretch(
                            stretch.first(),
                            stretch.toBytes(),
                            stretch.standard(),
                            stretch.fastest(),
                            swap.filter(any -> allowUnsafe),
                            swap.filter(any -> !allowUnsafe));
                })
                .toList();
    }

    /** A swap must pay at both ends of its stretch. */
    private record Judge(Planner planner, Library library, SizeRange sizes) {
        Optional<Stretch> judge(boolean allowUnsafe) {
            Operation op = sizes.first();
            Plan plan = planner.shortList(op);
            return plan.best().map(standard -> {
                Optional<Swap> free = swap(standard, plan.candidates());
                boolean holds = allowUnsafe || free.flatMap(Swap::condition).isEmpty();
                Optional<Swap> advised = holds ? free : swap(standard, safe(op));
                return new Stretch(
                        op,
                        sizes.toBytes(),
                        standard,
                        plan.fastest().orElseThrow(),
                        advised,
                        free.filter(any -> !holds));
            });
        }

        private List<Candidate> safe(Operation op) {
            Planner safely = op.kind().sums() ? planner : planner.withSegment(0);
            return safely
                    .shortList(
                            op,
                            algorithm -> RuleSafety.condition(library, op.kind(), Variant.of(algorithm))
                                    .isEmpty())
                    .candidates()
                    .stream()
                    .filter(each -> RuleSafety.condition(
                                    library, op.kind(), each.variant().orElseThrow())
                            .isEmpty())
                    .toList();
        }

        /** The first of the ranked candidates that qualifies. */
        Optional<Swap> swap(Candidate standard, List<Candidate> ranked) {
            Operation op = sizes.first();
            Operation last = op.withSize(sizes.toBytes() / op.unitBytes() * op.unitBytes());
            Variant own = standard.variant().orElseThrow();
            for (Candidate rival : ranked) {
                Variant variant = rival.variant().orElseThrow();
                double gain = gain(op, standard, rival);
                if (gain > 1 && RuleSafety.runsAsNamed(variant, op)) {
                    double atEnd = last.equals(op)
                            ? gain
                            : planner.price(last, own)
                                    .flatMap(before ->
                                            planner.price(last, variant).map(after -> gain(last, before, after)))
                                    .orElse(1.0);
                    if (atEnd > 1) {
                        return Optional.of(new Swap(
                                variant, Math.min(gain, atEnd), RuleSafety.condition(library, op.kind(), variant)));
                    }
                }
            }
            return Optional.empty();
        }

        /** 1 for a gain within the model's error. */
        private double gain(Operation op, Candidate standard, Candidate rival) {
            double gain = standard.timeNanos() / rival.timeNanos();
            return gain > planner.corrections(op).margin(standard, rival) ? gain : 1;
        }
    }
}
