package org.wireplan.policy.ucx;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.wireplan.units.Times;

/** UCX's table for one call: thresholds rule protocols out, and the lowest estimate of the rest wins. */
final class Selection {
    /** The winner over these sizes, both included. */
    record Range(long from, long to, Bid winner) {}

    private record Entry(Bid bid, Estimate.Total total) {}

    private static final double ROUNDING = 1.001;

    private final boolean stream;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Range> ranges = new ArrayList<>();

    Selection(Endpoint endpoint, Call call) {
        stream = call.stream();
        NavigableSet<Long> ends = new TreeSet<>(List.of(Estimate.ANY));
        for (Bid bid : Bids.of(endpoint, call)) {
            ends.add(
                    bid.threshold().bytes() == UcxSyntax.INF
                            ? Estimate.ANY
                            : bid.threshold().bytes() - 1);
            for (Estimate.Total total : bid.estimate().totals(call.stream())) {
                entries.add(new Entry(bid, total));
                ends.addAll(List.of(total.from() - 1, total.to()));
            }
        }
        long from = 0;
        for (long to : ends.tailSet(0L)) {
            select(from, to);
            from = to + 1;
        }
    }

    List<Range> ranges() {
        return ranges;
    }

    Optional<Range> at(long size) {
        return ranges.stream()
                .filter(range -> range.from <= size && size <= range.to)
                .findFirst();
    }

    /** The next size that has a protocol. */
    long nextAfter(long size) {
        return ranges.stream()
                .mapToLong(Range::from)
                .filter(from -> from > size)
                .min()
                .orElse(Estimate.ANY);
    }

    /** The estimates and thresholds that decided it. */
    String explain(Bid winner, long size) {
        List<Entry> able = able(size);
        List<Entry> running = running(able, size);
        Entry won = able.stream()
                .filter(entry -> entry.bid.protocol() == winner.protocol())
                .findFirst()
                .orElseThrow();
        String rival = cheapest(running, won, size)
                .map(next -> ", against " + estimate(next, size))
                .orElse(able.size() == 1 ? ", and has no other protocol" : "");
        String overruled = cheapest(able, won, size)
                .filter(next -> !running.contains(next) && time(next, size) < time(won, size))
                .map(next -> "; " + barrier(next, able, size) + " rules out " + next.bid.protocol())
                .orElse("");
        return "UCX estimates " + estimate(won, size) + rival + overruled;
    }

    private void select(long from, long to) {
        List<Entry> running = running(able(from), from);
        if (running.isEmpty()) {
            return;
        }
        List<Line> lines = running.stream().map(entry -> entry.total.time()).toList();
        for (Envelope.Piece piece : Envelope.lower(lines, from, to)) {
            Bid winner = unlessByRounding(running.get(piece.index()), running, piece).bid;
            int last = ranges.size() - 1;
            if (last >= 0
                    && ranges.get(last).winner.protocol() == winner.protocol()
                    && ranges.get(last).to + 1 == piece.from()) {
                ranges.set(last, new Range(ranges.get(last).from, piece.to(), winner));
            } else {
                ranges.add(new Range(piece.from(), piece.to(), winner));
            }
        }
    }

    /**
     * In a stream, each estimate bends at a whole byte, where its wire takes over from its CPU. With a dump's rounded
     * figures two of them can bend a byte apart, which would give that one size to a protocol that only ties.
     */
    private Entry unlessByRounding(Entry winner, List<Entry> running, Envelope.Piece piece) {
        if (!stream || piece.from() < piece.to() || ranges.isEmpty()) {
            return winner;
        }
        UcxProtocol before = ranges.get(ranges.size() - 1).winner.protocol();
        return running.stream()
                .filter(entry -> entry.bid.protocol() == before
                        && time(entry, piece.to()) <= ROUNDING * time(winner, piece.to()))
                .findFirst()
                .orElse(winner);
    }

    private List<Entry> able(long size) {
        return entries.stream()
                .filter(entry -> entry.total.from() <= size && size <= entry.total.to())
                .toList();
    }

    /** Thresholds that would leave nothing are ignored, which is how emulation comes to be chosen. */
    private static List<Entry> running(List<Entry> able, long size) {
        int floor = forcing(able, size).map(Bid.Threshold::priority).orElse(0);
        List<Entry> left = able.stream()
                .filter(entry -> !entry.bid.threshold().disables(size)
                        && entry.bid.threshold().priority() >= floor)
                .toList();
        return left.isEmpty() ? able : left;
    }

    private static Optional<Bid.Threshold> forcing(List<Entry> able, long size) {
        return able.stream()
                .map(entry -> entry.bid.threshold())
                .filter(threshold -> threshold.forces(size))
                .max(Comparator.comparingInt(Bid.Threshold::priority));
    }

    private static String barrier(Entry loser, List<Entry> able, long size) {
        Bid.Threshold own = loser.bid.threshold();
        if (!own.disables(size)) {
            return forcing(able, size).orElseThrow().toString();
        }
        return own.knob().endsWith("THRESH") ? own.toString() : own.knob();
    }

    private static Optional<Entry> cheapest(List<Entry> among, Entry except, long size) {
        return among.stream()
                .filter(entry -> entry.bid.protocol() != except.bid.protocol())
                .min(Comparator.comparingDouble(entry -> time(entry, size)));
    }

    private static double time(Entry entry, long size) {
        return entry.total.time().at((double) size);
    }

    private static String estimate(Entry entry, long size) {
        return Times.format(time(entry, size)) + " for " + entry.bid.protocol();
    }
}
