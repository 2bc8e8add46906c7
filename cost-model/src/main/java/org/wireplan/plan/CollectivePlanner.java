package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Algorithms;
import org.wireplan.collective.FixedDecision;
import org.wireplan.collective.Variant;
import org.wireplan.cost.CostModel;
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
    /** Segment sizes are tried from this one up, by factors of four, and then halfway beside the best. */
    private static final long LEAST_SEGMENT = 1024;

    private static final long MOST_SEGMENT = 4 << 20;

    /** No protocol can carry one of an algorithm's transfers. */
    private static final class Uncarried extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Uncarried(String reason) {
            super(reason);
        }
    }

    private final Planner planner;
    private final Operation op;
    private final Forcing forcing;
    private final @Nullable CollectivePolicy library;
    private final Function<Operation, Schedule> transfers;

    CollectivePlanner(Planner planner, Operation op) {
        this.planner = planner;
        this.op = op;
        this.forcing = planner.forcing();
        this.library = planner.policy().flatMap(Policy::collectives).orElse(null);
        Map<Operation, Schedule> planned = new ConcurrentHashMap<>();
        this.transfers = each -> planned.computeIfAbsent(each, this::transfer);
    }

    Plan plan() {
        return plan(variant -> true);
    }

    /** With only some of the algorithms as candidates, beside any that the user or a library has chosen. */
    Plan plan(Predicate<Algorithm> wanted) {
        List<Variant> variants = variants();
        if (variants.isEmpty()) {
            return new Plan(
                    op,
                    Optional.empty(),
                    Plan.ChosenBy.POLICY,
                    List.of(),
                    List.of(),
                    List.of(),
                    Optional.of("Wireplan knows of no " + op.kind() + " in "
                            + planner.policy().orElseThrow().name()));
        }
        String forced =
                forcing.algorithm().map(name -> named(name, variants).name()).orElse("");
        Optional<CollectivePolicy.Decision> decision =
                Optional.ofNullable(library).filter(any -> forced.isEmpty()).map(policy -> policy.decide(op));
        List<Candidate> ranked = new ArrayList<>();
        List<Rejection> rejected = new ArrayList<>();
        Optional<Candidate> decided =
                decision.flatMap(each -> candidate(() -> each.variant(), each.variant(), rejected));
        decided.ifPresent(ranked::add);
        for (Variant variant : variants) {
            boolean isDecided = decision.filter(each -> each.variant()
                            .algorithm()
                            .name()
                            .equals(variant.algorithm().name()))
                    .isPresent();
            if (variant.algorithm().name().equals(forced)
                    || (wanted.test(variant.algorithm()) && (!isDecided || decided.isPresent()))) {
                candidate(() -> withBestSegment(variant), variant, rejected)
                        .filter(each -> !isDecided
                                || each.timeNanos() < decided.orElseThrow().timeNanos() * (1 - 1e-9)
                                        && each.schedule().fragmentBytes()
                                                != decided.orElseThrow()
                                                        .schedule()
                                                        .fragmentBytes())
                        .ifPresent(ranked::add);
            }
        }
        ranked.sort(Comparator.comparingDouble((Candidate each) -> (float) each.timeNanos())
                .thenComparing(this::fallsBack));
        if (!forced.isEmpty()) {
            return new Plan(
                    op,
                    ranked.stream()
                            .filter(each -> each.protocol().equals(forced))
                            .findFirst(),
                    Plan.ChosenBy.USER,
                    ranked,
                    rejected,
                    List.of(),
                    Optional.empty());
        }
        return decision.isPresent()
                ? new Plan(
                        op,
                        decided,
                        Plan.ChosenBy.POLICY,
                        ranked,
                        rejected,
                        List.of(),
                        decision.map(CollectivePolicy.Decision::rule))
                : new Plan(
                        op,
                        ranked.stream().findFirst(),
                        Plan.ChosenBy.PLANNER,
                        ranked,
                        rejected,
                        List.of(),
                        Optional.empty());
    }

    private List<Variant> variants() {
        if (planner.policy().isEmpty()) {
            return Algorithms.all(op.kind()).stream().map(Variant::of).toList();
        }
        return library == null ? List.of() : library.variants(op.kind());
    }

    private Algorithm named(String name, List<Variant> variants) {
        List<Algorithm> algorithms = variants.stream().map(Variant::algorithm).toList();
        List<String> names = algorithms.stream().map(Algorithm::name).toList();
        return Algorithms.named(name, algorithms)
                .orElseThrow(() -> new InputException("\"" + name + "\" is not an algorithm of " + op.kind()
                        + planner.policy().map(policy -> " in " + policy.name()).orElse("") + "."
                        + Nearest.hint(name, names) + " Expected one of: " + String.join(", ", names) + "."));
    }

    private boolean fallsBack(Candidate candidate) {
        return candidate.variant().orElseThrow().fallback(op).isPresent();
    }

    private Optional<Candidate> candidate(Supplier<Variant> tuned, Variant plain, List<Rejection> rejected) {
        Optional<String> refusal = plain.refusal(op);
        try {
            if (refusal.isEmpty()) {
                Variant variant = tuned.get();
                Algorithm algorithm = variant.algorithm();
                Schedule schedule =
                        new Schedule(algorithm.name(), Family.COLLECTIVE, flow(variant), variant.segmentBytes(), false);
                return Optional.of(planner.priced(
                        schedule,
                        variant.fallback(op)
                                .map(other -> "runs as " + other.algorithm() + ", since " + other.reason())
                                .orElse(algorithm.summary()),
                        op));
            }
        } catch (Uncarried e) {
            refusal = Optional.of(String.valueOf(e.getMessage()));
        }
        rejected.add(new Rejection(
                plain.algorithm().name(), Family.COLLECTIVE, List.of(new Reason.Unsuited(refusal.orElseThrow()))));
        return Optional.empty();
    }

    /** An algorithm that is named after Open MPI's calls what that would. */
    private Collective flow(Variant variant) {
        return new Collective(
                variant,
                inner -> library == null
                        ? FixedDecision.choose(inner)
                        : library.decide(inner).variant(),
                transfers);
    }

    private Variant withBestSegment(Variant variant) {
        if (!variant.algorithm().isSegmented() || forcing.segmentBytes().isPresent()) {
            return variant.withSegment(forcing.segmentBytes().orElse(0));
        }
        Map<Long, Double> times =
                new TreeMap<>(Comparator.comparing((Long bytes) -> bytes == 0 ? Long.MAX_VALUE : bytes)
                        .reversed());
        LongConsumer attempt = bytes -> {
            Variant cut = variant.withSegment(bytes);
            if (bytes < op.sizeBytes() && (bytes == 0 || cut.fallback(op).isEmpty())) {
                times.put(
                        bytes,
                        CostModel.roughly(op, flow(cut), planner.machine()).timeNanos());
            }
        };
        Supplier<Long> best = () -> times.entrySet().stream()
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(0L);
        if (op.sizeBytes() > LEAST_SEGMENT) {
            LongStream.iterate(LEAST_SEGMENT, bytes -> bytes <= MOST_SEGMENT, bytes -> 4 * bytes)
                    .forEach(attempt);
            attempt.accept(0);
            long coarse = best.get();
            LongStream.of(coarse / 2, coarse * 2)
                    .filter(bytes -> bytes >= LEAST_SEGMENT)
                    .forEach(attempt);
        }
        return variant.withSegment(best.get());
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
