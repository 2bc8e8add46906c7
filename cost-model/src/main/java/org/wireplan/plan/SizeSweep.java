package org.wireplan.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.Price;
import org.wireplan.operation.Operation;
import org.wireplan.profile.SiteThreshold;
import org.wireplan.protocol.Offer;
import org.wireplan.protocol.Protocol;
import org.wireplan.schedule.Schedule;
import org.wireplan.units.Bisection;

/**
 * Walks from one straight piece of the prices to the next, and prices a schedule again only when its piece ends. A
 * protocol whose bound is far behind the fastest is never simulated.
 */
final class SizeSweep {
    /**
     * A library's price decides no boundary, only the regret. After this many pieces it is found once in every 1/64 of
     * the size, since a wide window of fragments can change their order every few bytes.
     */
    private static final int MOST_LIBRARY_PIECES = 1000;

    private static final int LIBRARY_SPACING = 64;

    private final Planner planner;
    private final Operation op;
    private final List<Contender> contenders = new ArrayList<>();
    private final @Nullable Contender library;
    private final double margin;
    private int simulations;

    /** A time matters while it is within the {@code tolerance} of the fastest, or close to it. */
    SizeSweep(Planner planner, Operation op, double tolerance) {
        this.margin = planner.namesProtocols() ? Double.POSITIVE_INFINITY : Math.max(1 + tolerance, Closeness.CLOSE);
        this.planner = planner;
        this.op = planner.prepared(op);
        for (Protocol protocol : planner.protocols(op)) {
            contenders.add(new Contender(protocol.summary(), sized -> planner.offer(protocol, sized)));
        }
        Optional<Policy> policy = planner.forced() == null ? planner.policy() : Optional.empty();
        library = policy.map(chooser -> new Contender(chooser.name(), sized -> offer(chooser, sized)))
                .orElse(null);
    }

    List<Segment> over(long fromBytes, long toBytes) {
        int unit = op.unitBytes();
        List<Segment> segments = new ArrayList<>();
        long from = (fromBytes + unit - 1) / unit * unit;
        planner.check(op.withSize(from));
        do {
            Segment segment = segment(op.withSize(from), Math.max(from, toBytes));
            segments.add(segment);
            from = segment.to() + 1;
        } while (from <= toBytes);
        return segments;
    }

    int simulations() {
        return simulations;
    }

    private Segment segment(Operation sized, long mostBytes) {
        long from = sized.sizeBytes();
        long to = Math.min(mostBytes, SiteThresholds.holdUpTo(planner.machine().thresholds(), sized));
        List<Candidate> ranked = rank(sized);
        for (Contender contender : contenders) {
            to = Math.min(to, contender.leadsUpTo);
        }
        to = boundsStayBehindUntil(ranked, from, to);
        Candidate bound = bound(sized, ranked);
        if (library != null) {
            library.advance(sized);
            while (library.hasOnlyABound()) {
                library.refine(sized);
            }
            to = Math.min(to, library.leadsUpTo);
            bound = library.leader;
        }
        boolean free = bound == null && library == null && planner.forced() == null;
        Candidate chosen = free && !ranked.isEmpty() ? ranked.get(0) : bound;
        to = orderHoldsUntil(ranked, bound, from, to);
        long lastElement = to - to % op.unitBytes();
        Map<String, Segment.Cost> costs = new HashMap<>();
        ranked.forEach(candidate -> costs.put(candidate.protocol(), cost(candidate, from, lastElement)));
        if (bound != null) {
            costs.put(bound.protocol(), cost(bound, from, lastElement));
        }
        Segment.Cost least = ranked.isEmpty()
                ? new Segment.Cost(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY)
                : cost(ranked.get(0), from, lastElement);
        return new Segment(from, Math.min(mostBytes, lastElement + op.unitBytes() - 1), chosen, costs, least, !free);
    }

    /** Each protocol's leader, fastest first. They are refined in that order, for as long as they matter. */
    private List<Candidate> rank(Operation sized) {
        long size = sized.sizeBytes();
        List<Candidate> ranked = new ArrayList<>();
        for (Contender contender : contenders) {
            contender.advance(sized);
            if (contender.leader != null) {
                Ranking.insert(ranked, contender.leader, size);
            }
        }
        for (Candidate leader : ranked) {
            if (leader.price().isBound() && matters(leader, ranked.get(0), size)) {
                contenders.stream().filter(each -> leader.equals(each.leader)).forEach(each -> each.refine(sized));
                return rank(sized);
            }
        }
        return ranked;
    }

    private long boundsStayBehindUntil(List<Candidate> ranked, long from, long mostBytes) {
        long to = mostBytes;
        for (Candidate other : ranked) {
            if (other.price().isBound() && matters(other, ranked.get(0), to)) {
                to = Bisection.last(from, to, size -> !matters(other, ranked.get(0), size));
            }
        }
        return to;
    }

    private boolean matters(Candidate candidate, Candidate fastest, long sizeBytes) {
        return candidate.price().timeNanosAt(sizeBytes) / margin
                <= fastest.price().timeNanosAt(sizeBytes);
    }

    /** The candidate that the caller or a pin names. */
    private @Nullable Candidate bound(Operation sized, List<Candidate> ranked) {
        String forced = planner.forced();
        if (forced != null) {
            return SiteThresholds.named(forced, ranked);
        }
        for (SiteThreshold pin : SiteThresholds.holding(planner.machine().thresholds(), sized)) {
            Candidate named = SiteThresholds.named(pin.use(), ranked);
            if (named != null) {
                return named;
            }
        }
        return null;
    }

    /** Until the fastest is overtaken, or the choice is by one that a pin of its family would take in its place. */
    private static long orderHoldsUntil(List<Candidate> ranked, @Nullable Candidate bound, long from, long mostBytes) {
        long to = mostBytes;
        int place = bound == null ? 0 : ranked.indexOf(bound);
        for (int i = 1; i < ranked.size(); i++) {
            to = Ranking.leadsUntil(ranked.get(0), ranked.get(i), from, to);
            if (place > 0 && i > place) {
                to = Ranking.leadsUntil(ranked.get(place), ranked.get(i), from, to);
            }
        }
        return to;
    }

    private static Segment.Cost cost(Candidate candidate, long from, long to) {
        return new Segment.Cost(nanosAt(candidate.price(), from), nanosAt(candidate.price(), to));
    }

    /** Only a library's price is used beyond its piece, and there in proportion. */
    private static double nanosAt(Price price, long sizeBytes) {
        long held = price.holdsUpToBytes();
        return sizeBytes <= held
                ? price.timeNanosAt(sizeBytes)
                : price.timeNanosAt(held) * (double) sizeBytes / (double) held;
    }

    private Offer offer(Policy policy, Operation sized) {
        Policy.Choice choice = policy.choose(sized, planner.machine());
        return new Offer(
                choice.schedule().stream().toList(), List.of(), Math.max(sized.sizeBytes(), choice.holdsUpToBytes()));
    }

    /** One protocol's schedules, and their prices around the size that the sweep has reached. */
    private final class Contender {
        private final String summary;
        private final Function<Operation, Offer> offers;
        private final List<Candidate> priced = new ArrayList<>();
        private long offerHoldsUpTo = -1;
        private long leadsUpTo = -1;
        private int pieces;
        private @Nullable Candidate leader;

        Contender(String summary, Function<Operation, Offer> offers) {
            this.summary = summary;
            this.offers = offers;
        }

        /** Finds the leader at this size, and the size up to which it and its price stay. */
        void advance(Operation sized) {
            if (sized.sizeBytes() > leadsUpTo) {
                leadsUpTo = findLeader(sized);
            }
        }

        boolean hasOnlyABound() {
            return leader != null && leader.price().isBound();
        }

        /** Simulates the leader, which may then lose its place. */
        void refine(Operation sized) {
            Candidate bound = Objects.requireNonNull(leader);
            simulations++;
            priced.set(priced.indexOf(bound), planner.priced(bound.schedule(), summary, sized));
            leadsUpTo = findLeader(sized);
        }

        private long findLeader(Operation sized) {
            long from = sized.sizeBytes();
            if (from > offerHoldsUpTo) {
                Offer offer = offers.apply(sized);
                offerHoldsUpTo = offer.holdsUpToBytes();
                priced.clear();
                for (Schedule schedule : offer.schedules()) {
                    priced.add(planner.bounded(schedule, summary, sized));
                }
            }
            long to = Math.min(Operation.MAX_BYTES, offerHoldsUpTo);

            for (int i = 0; i < priced.size(); i++) {
                if (from > usedUpTo(priced.get(i))) {
                    pieces++;
                    priced.set(i, planner.bounded(priced.get(i).schedule(), summary, sized));
                }
                to = Math.min(to, usedUpTo(priced.get(i)));
            }
            Candidate best = Ranking.leader(priced, from);
            leader = best;
            for (int i = 0; best != null && i < priced.size(); i++) {
                to = Ranking.leadsUntil(best, priced.get(i), from, to);
            }
            return to;
        }

        private long usedUpTo(Candidate candidate) {
            long held = candidate.price().holdsUpToBytes();
            boolean sampled = equals(library) && pieces > MOST_LIBRARY_PIECES && held < Operation.MAX_BYTES;
            return sampled ? held + held / LIBRARY_SPACING : held;
        }
    }
}
