package org.wireplan.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.Price;
import org.wireplan.operation.Operation;
import org.wireplan.protocol.Offer;
import org.wireplan.protocol.Protocol;
import org.wireplan.schedule.Schedule;

/**
 * One protocol's schedules, and their prices around the size that a sweep has reached. A schedule whose piece has ended
 * may keep a floor under its price, and is then priced again only once that floor leads.
 */
final class Contender {
    /**
     * A library's price decides no boundary, only the regret. After this many pieces it is found once in every 1/64 of
     * the size, since a wide window of fragments can change their order every few bytes.
     */
    private static final int MOST_LIBRARY_PIECES = 1000;

    private static final int LIBRARY_SPACING = 64;

    /** How closely a schedule's price is followed. */
    enum Care {
        /** Through every piece. */
        EXACT,
        /** While it is behind, by a floor. That fails on the rare machine where more bytes take over 2% less. */
        FLOORS,
        /** As a library's. */
        SAMPLED
    }

    /** What is known of one schedule. */
    private static final class Known {
        /** Its latest price by formulas. */
        private Price bound;

        private boolean isFloor;

        Known(Price bound) {
            this.bound = bound;
        }
    }

    private final Planner planner;
    private final String summary;
    private final Function<Operation, Offer> offers;
    private final Care care;
    private final List<Candidate> priced = new ArrayList<>();
    private final List<Known> known = new ArrayList<>();
    private long offerHoldsUpTo = -1;
    private long leadsUpTo = -1;
    private int pieces;
    private int simulations;
    private @Nullable Candidate leader;

    private Contender(Planner planner, String summary, Function<Operation, Offer> offers, Care care) {
        this.planner = planner;
        this.summary = summary;
        this.offers = offers;
        this.care = care;
    }

    static Contender of(Planner planner, Protocol protocol, Care care) {
        return new Contender(planner, protocol.summary(), sized -> planner.offer(protocol, sized), care);
    }

    static Contender of(Planner planner, Policy policy) {
        return new Contender(
                planner,
                policy.name(),
                sized -> {
                    Policy.Choice choice = policy.choose(sized, planner.machine());
                    return new Offer(
                            choice.schedule().stream().toList(),
                            List.of(),
                            Math.max(sized.sizeBytes(), choice.holdsUpToBytes()));
                },
                Care.SAMPLED);
    }

    @Nullable
    Candidate leader() {
        return leader;
    }

    /** The size up to which the leader and its price stay. */
    long leadsUpTo() {
        return leadsUpTo;
    }

    /** How often a schedule was priced by formulas. */
    int pieces() {
        return pieces;
    }

    int simulations() {
        return simulations;
    }

    /** Finds the leader at this size, which is above the one before. */
    void advance(Operation sized) {
        long size = sized.sizeBytes();
        if (size <= leadsUpTo) {
            return;
        }
        if (size > offerHoldsUpTo) {
            Offer offer = offers.apply(sized);
            offerHoldsUpTo = offer.holdsUpToBytes();
            priced.clear();
            known.clear();
            for (Schedule schedule : offer.schedules()) {
                Candidate bound = planner.bounded(schedule, summary, sized);
                priced.add(bound);
                known.add(new Known(bound.price()));
            }
        }
        for (int i = 0; i < priced.size(); i++) {
            if (size > usedUpTo(priced.get(i))) {
                renew(i, sized);
            }
        }
        findLeader(size);
    }

    boolean isLedBy(Candidate candidate) {
        return leader != null && leader.price() == candidate.price();
    }

    boolean hasOnlyABound() {
        return leader != null && leader.price().isBound();
    }

    /** Takes the leader's price one step nearer to the truth, and so may cost it its place. */
    void refine(Operation sized) {
        Candidate bound = Objects.requireNonNull(leader);
        int index = 0;
        while (priced.get(index).price() != bound.price()) {
            index++;
        }
        if (known.get(index).isFloor) {
            priceByFormulas(index, sized);
        } else {
            simulations++;
            priced.set(index, planner.priced(bound.schedule(), summary, sized));
        }
        findLeader(sized.sizeBytes());
    }

    private void renew(int index, Operation sized) {
        Known last = known.get(index);
        boolean mayWait = care == Care.FLOORS
                && sized.conditions().ranks() == 1
                && sized.sizeBytes() > last.bound.holdsUpToBytes();
        Optional<Price> floor = mayWait ? last.bound.floorFrom(sized.sizeBytes()) : Optional.empty();
        if (floor.isPresent()) {
            last.isFloor = true;
            priced.set(index, new Candidate(priced.get(index).schedule(), floor.get(), summary));
        } else {
            priceByFormulas(index, sized);
        }
    }

    private void priceByFormulas(int index, Operation sized) {
        priced.set(index, planner.bounded(priced.get(index).schedule(), summary, sized));
        Known last = known.get(index);
        last.bound = priced.get(index).price();
        last.isFloor = false;

        pieces++;
    }

    private void findLeader(long size) {
        long to = Math.min(Operation.MAX_BYTES, offerHoldsUpTo);
        for (Candidate each : priced) {
            to = Math.min(to, usedUpTo(each));
        }
        Candidate best = Ranking.leader(priced, size);
        for (int i = 0; best != null && i < priced.size(); i++) {
            to = Ranking.leadsUntil(best, priced.get(i), size, to);
        }
        leader = best;
        leadsUpTo = to;
    }

    private long usedUpTo(Candidate candidate) {
        long held = candidate.price().holdsUpToBytes();
        boolean sampled = care == Care.SAMPLED && pieces > MOST_LIBRARY_PIECES && held < Operation.MAX_BYTES;
        return sampled ? held + held / LIBRARY_SPACING : held;
    }
}
