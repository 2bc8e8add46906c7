package org.wireplan.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.Price;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Contender.Care;
import org.wireplan.profile.SiteThreshold;
import org.wireplan.units.Bisection;

/**
 * Walks from one straight piece of the prices to the next. It finds the choice and the least time at every size.
 * Another protocol's cost is only a bound, unless that protocol is watched and near the fastest.
 */
final class SizeSweep {
    private final Planner planner;
    private final Operation op;
    private final List<Contender> contenders;
    private final @Nullable Contender library;
    private final Predicate<String> watched;

    /** What the caller or a pin may choose, however far it is from the fastest. */
    private final List<String> names;

    private double margin = 1;

    SizeSweep(Planner planner, Operation op, Predicate<String> watched, Care care) {
        this.planner = planner;
        this.op = planner.prepared(op);
        this.watched = watched;
        contenders = planner.protocols(op).stream()
                .map(protocol -> Contender.of(planner, protocol, care))
                .toList();
        Optional<Policy> policy = planner.forced() == null ? planner.policy() : Optional.empty();
        library = policy.map(chooser -> Contender.of(planner, chooser)).orElse(null);
        names = Stream.concat(
                        Stream.ofNullable(planner.forced()),
                        planner.machine().thresholds().stream().map(SiteThreshold::use))
                .toList();
    }

    /**
     * Segments for {@link Folding}. A first walk finds the choices. A second goes over the sizes at which one of those
     * may be near enough to another to take its place, and makes its cost exact there.
     */
    static List<Segment> forFolding(Planner planner, Operation op, long fromBytes, long toBytes, double tolerance) {
        Care care = tolerance == 0 ? Care.EXACT : Care.FLOORS;
        List<Segment> rough = new SizeSweep(planner, op, protocol -> false, care).over(fromBytes, toBytes, 1);
        Set<String> chosen = rough.stream().map(Segment::protocol).collect(Collectors.toSet());
        double[] margins = Folding.margins(rough, tolerance);
        SizeSweep again = new SizeSweep(planner, op, chosen::contains, care);
        List<Segment> segments = new ArrayList<>();
        for (int first = 0, end; first < rough.size(); first = end) {
            end = first;
            while (end < rough.size()
                    && margins[end] == margins[first]
                    && rough.get(end).isContested(chosen, margins[end])) {
                end++;
            }
            if (end == first) {
                segments.add(rough.get(end++));
            } else {
                segments.addAll(
                        again.over(rough.get(first).from(), rough.get(end - 1).to(), margins[first]));
            }
        }
        return segments;
    }

    /** A watched protocol's cost is exact within this factor of the least. The sizes must rise from call to call. */
    List<Segment> over(long fromBytes, long toBytes, double factor) {
        margin = factor;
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

    /** What the planner chooses at a size above those before. The candidate's price may be that of a smaller size. */
    Optional<Candidate> choiceAt(long sizeBytes) {
        return Optional.ofNullable(over(sizeBytes, sizeBytes, 1).get(0).chosen());
    }

    int simulations() {
        return contenders.stream().mapToInt(Contender::simulations).sum();
    }

    int pieces() {
        return contenders.stream().mapToInt(Contender::pieces).sum();
    }

    private Segment segment(Operation sized, long mostBytes) {
        long from = sized.sizeBytes();
        long to = Math.min(mostBytes, SiteThresholds.holdUpTo(planner.machine().thresholds(), sized));
        List<Candidate> ranked = rank(sized);
        for (Contender contender : contenders) {
            to = Math.min(to, contender.leadsUpTo());
        }
        to = boundsStayBehindUntil(ranked, from, to);
        Candidate bound = bound(sized, ranked);
        if (library != null) {
            library.advance(sized);
            while (library.hasOnlyABound()) {
                library.refine(sized);
            }
            to = Math.min(to, library.leadsUpTo());
            bound = library.leader();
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
        contenders.forEach(contender -> contender.advance(sized));
        while (true) {
            List<Candidate> ranked = new ArrayList<>();
            for (Contender contender : contenders) {
                Candidate leader = contender.leader();
                if (leader != null) {
                    Ranking.insert(ranked, leader, sized.sizeBytes());
                }
            }
            Optional<Candidate> unsure = ranked.stream()
                    .filter(each -> each.price().isBound() && matters(each, ranked.get(0), sized.sizeBytes()))
                    .findFirst();
            if (unsure.isEmpty()) {
                return ranked;
            }
            contenders.stream().filter(each -> each.isLedBy(unsure.get())).forEach(each -> each.refine(sized));
        }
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
        return candidate.protocol().equals(fastest.protocol())
                || names.contains(candidate.protocol())
                || names.contains(candidate.family().toString())
                || (watched.test(candidate.protocol())
                        && candidate.price().timeNanosAt(sizeBytes) / margin
                                <= fastest.price().timeNanosAt(sizeBytes));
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
}
