package org.wireplan.plan;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.FixedDecision;
import org.wireplan.collective.Variant;
import org.wireplan.cost.CostModel;
import org.wireplan.cost.Price;
import org.wireplan.input.InputException;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Peer;
import org.wireplan.protocol.Reason;
import org.wireplan.schedule.Collective;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Schedule;
import org.wireplan.units.Sizes;
import org.wireplan.words.Nearest;

/** Prices a collective's algorithms, each at its best segment size. Their transfers are planned as ordinary operations. */
final class CollectivePlanner {
    /** Segment sizes are tried by factors of four, and then halfway beside the best. */
    private static final long LEAST_SEGMENT = 1024;

    private static final long MOST_SEGMENT = 4 << 20;

    /** An algorithm whose rough price is this many times the least cannot be the fastest. */
    private static final double OUT_OF_REACH = 1.5;

    /** No protocol can carry one of an algorithm's transfers. */
    private static final class Uncarried extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Uncarried(String reason) {
            super(reason);
        }
    }

    private final Planner planner;
    private final Operation op;
    private final boolean quick;
    private final Corrections corrections;
    private final Forcing forcing;
    private final @Nullable CollectivePolicy library;
    private final List<Variant> variants;
    private final Map<Operation, Schedule> transfers = new ConcurrentHashMap<>();
    private final Map<Variant, Double> roughNanos = new HashMap<>();
    private final Map<String, Rejection> rejected = new LinkedHashMap<>();

    /** With {@code quick}, it simulates less, and {@link #plan} leaves out the algorithms that are far from the fastest. */
    CollectivePlanner(Planner planner, Operation op, boolean quick) {
        this.quick = quick;
        this.corrections = planner.corrections(op);
        this.planner = planner;
        this.op = op;
        this.forcing = planner.forcing();
        this.library = planner.policy().flatMap(Policy::collectives).orElse(null);
        this.variants = planner.policy().isEmpty()
                ? Algorithms.all(op.kind()).stream().map(Variant::of).toList()
                : library == null ? List.of() : library.variants(op.kind());
    }

    /** The candidates are the wanted algorithms, and any that the user or a library has chosen. */
    Plan plan(Predicate<Algorithm> wanted) {
        return plan(wanted, quick);
    }

    Plan ofAll() {
        return plan(algorithm -> true, false);
    }

    private Plan plan(Predicate<Algorithm> wanted, boolean pruned) {
        if (variants.isEmpty()) {
            return answer(
                    Optional.empty(),
                    Plan.ChosenBy.POLICY,
                    List.of(),
                    Optional.of("Wireplan knows of no " + op.kind() + " in "
                            + planner.policy().orElseThrow().name()));
        }
        Optional<Variant> forced = forced().flatMap(this::withBestSegment);
        Optional<CollectivePolicy.Decision> decision = decision();
        Optional<Candidate> chosen = forced.or(() -> decision.map(CollectivePolicy.Decision::variant))
                .flatMap(this::candidate);
        List<Variant> others = variants.stream()
                .filter(variant -> wanted.test(variant.algorithm()))
                .flatMap(variant -> withBestSegment(variant).stream())
                .filter(variant -> chosen.filter(
                                own -> own.protocol().equals(variant.algorithm().name())
                                        && own.schedule().fragmentBytes() == variant.segmentBytes())
                        .isEmpty())
                .toList();
        double reach = pruned
                ? OUT_OF_REACH
                        * others.stream().mapToDouble(this::roughly).min().orElse(0)
                : Double.POSITIVE_INFINITY;
        List<Candidate> ranked = Stream.concat(
                        chosen.stream(),
                        others.stream()
                                .filter(variant -> !pruned || roughly(variant) <= reach)
                                .flatMap(variant -> candidate(variant).stream()))
                .sorted(Comparator.comparingDouble((Candidate each) -> (float) each.timeNanos())
                        .thenComparing(each ->
                                each.variant().orElseThrow().fallback(op).isPresent()))
                .toList();
        if (forcing.algorithm().isPresent() || decision.isPresent()) {
            return answer(
                    chosen,
                    decision.isPresent() ? Plan.ChosenBy.POLICY : Plan.ChosenBy.USER,
                    ranked,
                    decision.map(CollectivePolicy.Decision::rule));
        }
        return answer(ranked.stream().findFirst(), Plan.ChosenBy.PLANNER, ranked, Optional.empty());
    }

    /** The library's choice, unless the user has made one. */
    Optional<CollectivePolicy.Decision> decision() {
        return Optional.ofNullable(library)
                .filter(any -> forcing.algorithm().isEmpty() && !variants.isEmpty())
                .map(policy -> policy.decide(op));
    }

    Optional<Candidate> candidate(Variant variant) {
        Algorithm algorithm = variant.algorithm();
        String summary = variant.fallback(op)
                .map(other -> "runs as " + other.algorithm() + ", since " + other.reason())
                .orElse(algorithm.summary());
        return ifUsable(variant, () -> {
            Collective flow = flow(variant);
            Schedule schedule = new Schedule(algorithm.name(), Family.COLLECTIVE, flow, variant.segmentBytes(), false);
            Price price = quick
                    ? CostModel.quickly(op, flow, planner.machine())
                    : CostModel.price(op, schedule, planner.machine());
            return corrections.apply(new Candidate(schedule, price, summary));
        });
    }

    private Plan answer(
            Optional<Candidate> best, Plan.ChosenBy chosenBy, List<Candidate> ranked, Optional<String> rule) {
        List<String> notes = best
                .filter(each -> Math.abs(each.price().correction() - 1) > 0.005)
                .map(each -> String.format(
                        Locale.ROOT,
                        "The profile's measured collectives make that %.2f times the model's time.",
                        each.price().correction()))
                .stream()
                .toList();
        return new Plan(op, best, chosenBy, ranked, List.copyOf(rejected.values()), notes, rule);
    }

    private Optional<Variant> forced() {
        List<Algorithm> algorithms = variants.stream().map(Variant::algorithm).toList();
        List<String> names = algorithms.stream().map(Algorithm::name).toList();
        return forcing.algorithm()
                .map(name -> Algorithms.named(name, algorithms)
                        .map(found -> variants.get(algorithms.indexOf(found)))
                        .orElseThrow(() -> new InputException("\"" + name + "\" is not an algorithm of " + op.kind()
                                + planner.policy()
                                        .map(policy -> " in " + policy.name())
                                        .orElse("") + "." + Nearest.hint(name, names) + " Expected one of: "
                                + String.join(", ", names) + ".")));
    }

    private <T> Optional<T> ifUsable(Variant variant, Supplier<T> pricing) {
        Optional<String> refusal = variant.refusal(op);
        try {
            if (refusal.isEmpty()) {
                return Optional.of(pricing.get());
            }
        } catch (Uncarried e) {
            refusal = Optional.of(String.valueOf(e.getMessage()));
        }
        String name = variant.algorithm().name();
        rejected.put(name, new Rejection(name, Family.COLLECTIVE, List.of(new Reason.Unsuited(refusal.orElseThrow()))));
        return Optional.empty();
    }

    /** Without a policy, an algorithm of Open MPI's calls what that would. */
    private Collective flow(Variant variant) {
        return new Collective(
                variant,
                inner -> library == null
                        ? FixedDecision.choose(inner)
                        : library.decide(inner).variant(),
                each -> transfers.computeIfAbsent(each, this::transfer));
    }

    private double roughly(Variant variant) {
        return roughNanos.computeIfAbsent(
                variant,
                first -> ifUsable(
                                variant,
                                () -> CostModel.roughly(op, flow(variant), planner.machine())
                                                .timeNanos()
                                        * corrections.factor(variant))
                        .orElse(Double.POSITIVE_INFINITY));
    }

    private Optional<Variant> withBestSegment(Variant variant) {
        return ifUsable(variant, () -> {
            if (!variant.algorithm().isSegmented()
                    || forcing.segmentBytes().isPresent()
                    || op.sizeBytes() <= LEAST_SEGMENT) {
                return variant.withSegment(forcing.segmentBytes().orElse(0));
            }
            Variant coarse = fastest(
                    variant, LongStream.iterate(MOST_SEGMENT, bytes -> bytes >= LEAST_SEGMENT, bytes -> bytes / 4));
            return fastest(coarse, LongStream.of(coarse.segmentBytes() * 2, coarse.segmentBytes() / 2));
        });
    }

    private Variant fastest(Variant known, LongStream sizes) {
        Variant best = known;
        for (long bytes : sizes.filter(each -> each >= LEAST_SEGMENT && each < op.sizeBytes())
                .toArray()) {
            Variant cut = known.withSegment(bytes);
            if (cut.fallback(op).isEmpty() && roughly(cut) < roughly(best) * (1 - 1e-9)) {
                best = cut;
            }
        }
        return best;
    }

    /** Copies and sums are the same in every library. */
    private Schedule transfer(Operation each) {
        String what = each.kind() + " of " + Sizes.format(each.sizeBytes());
        Optional<Policy> policy = planner.policy().filter(any -> each.peer() != Peer.SELF);
        if (policy.isPresent()) {
            Policy.Choice choice = policy.get().carry(each, planner.machine());
            return choice.schedule()
                    .orElseThrow(() ->
                            new Uncarried(policy.get().name() + " would not carry its " + what + ": " + choice.rule()));
        }
        Planner free = planner.forTransfers();
        return free.best(each)
                .map(Candidate::schedule)
                .orElseThrow(() -> new Uncarried("no protocol can carry its " + what
                        + free.plan(each)
                                .commonestReason()
                                .map(reason -> ": " + reason.text())
                                .orElse("")));
    }
}
