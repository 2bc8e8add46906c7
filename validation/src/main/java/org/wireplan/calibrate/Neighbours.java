package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.wireplan.calibrate.Hypothesis.Packets;
import org.wireplan.profile.Key;

/** The hypotheses one step away: a switch point, a band's edge or the packets' path is moved, added or dropped. */
final class Neighbours {

    private static final List<Long> RESTART_SIZES = List.of(64L << 10, 8L << 10);

    private Neighbours() {}

    /** One tier takes over from a size upwards, or up to it. */
    static List<Hypothesis> ofSwitches(Hypothesis from, int switches, int rungCount) {
        List<Integer> now = from.tiers().get(switches);
        List<Hypothesis> moves = new ArrayList<>();
        for (int tier = 0; tier < rungCount; tier++) {
            for (int size = 0; size < now.size(); size++) {
                if (tier != now.get(size)) {
                    moves.add(from.withTiers(switches, takenOver(now, tier, size)));
                }
            }
        }
        return moves;
    }

    private static List<Integer> takenOver(List<Integer> tiers, int tier, int size) {
        boolean upwards = tier > tiers.get(size);
        return IntStream.range(0, tiers.size())
                .mapToObj(at -> upwards
                        ? (at >= size ? Math.max(tier, tiers.get(at)) : tiers.get(at))
                        : (at <= size ? Math.min(tier, tiers.get(at)) : tiers.get(at)))
                .toList();
    }

    /** The first guess with every series on one of its two highest tiers from a size on, and below them before it; and with accumulates emulated throughout. */
    static List<Hypothesis> ofRestarts(Hypothesis first, Problem problem) {
        List<Hypothesis> starts = new ArrayList<>();
        for (long sizeBytes : RESTART_SIZES) {
            Hypothesis start = first;
            for (int switches = 0; switches < problem.allSwitches().size(); switches++) {
                List<Long> sizes = problem.allSwitches().get(switches).sizes();
                int top = problem.allSwitches().get(switches).tiers().size() - 2;
                int from = (int) sizes.stream().filter(size -> size < sizeBytes).count();
                if (top > 1 && from > 0 && from < sizes.size()) {
                    List<Integer> now = first.tiers().get(switches);
                    start = start.withTiers(
                            switches,
                            IntStream.range(0, now.size())
                                    .mapToObj(at -> at >= from ? top : Math.min(now.get(at), Math.max(1, top - 3)))
                                    .toList());
                }
            }
            starts.add(start);
        }
        starts.add(0, FirstGuess.perElement(first, problem));
        return starts.stream().filter(start -> !start.equals(first)).distinct().toList();
    }

    /** The same structure, with every time but the link's back at the starting profile's. */
    static Hypothesis withFreshTimes(Hypothesis from, Hypothesis first) {
        Hypothesis fresh = from;
        for (int index = 0; index < from.unknowns().size(); index++) {
            Unknown unknown = first.unknowns().get(index);
            if (!unknown.isBandwidth()) {
                fresh = fresh.with(index, unknown.key() == Key.LINK_LATENCY ? unknown : unknown.atStart());
            }
        }
        return fresh;
    }

    /** The largest copied message changes, or else hops and packet size do, which shape a curve together. */
    static List<Hypothesis> ofPackets(Hypothesis from, List<Packets> choices) {
        Packets now = from.packets();
        return choices.stream()
                .filter(other -> (other.mediumLimitBytes() == now.mediumLimitBytes())
                        != (other.hops() == now.hops() && other.mtuBytes() == now.mtuBytes()))
                .map(from::with)
                .toList();
    }

    static List<Hypothesis> ofBands(Hypothesis from, int index, List<Long> edges) {
        Unknown now = from.unknowns().get(index);
        List<Unknown> moves = new ArrayList<>();
        if (now.bandCount() < Unknown.MOST_BANDS) {
            edges.forEach(edge -> moves.add(now.split(edge)));
        }
        for (int band = 0; band < now.bandCount() - 1; band++) {
            Unknown merged = now.merged(band);
            moves.add(merged);
            long lower = band == 0 ? 0 : now.upTo(band - 1);
            for (long edge : edges) {
                if (edge > lower && edge < now.upTo(band + 1)) {
                    moves.add(merged.split(edge).withLogCost(band, now.logCost(band)));
                }
            }
        }
        return moves.stream()
                .filter(unknown -> !unknown.equals(now))
                .map(unknown -> from.with(index, unknown))
                .toList();
    }
}
