package org.wireplan.policy.ucx;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Primitives;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.schedule.Cut;

/** The lanes that one protocol spreads its data over. A lane appears once for each of its paths in use. */
record Bundle(Primitive primitive, List<Lane> lanes, long leastChunkBytes) {
    /** What TCP puts before the data of a put. */
    static final long TCP_HEADER_BYTES = 25;

    private static final long WHOLE = 1 << 16;
    private static final double LEAST_SHARE = 0.01;

    /** Drops the slow lanes, then takes the one with the most bandwidth left until there are {@code rails}. */
    static Bundle widest(
            Primitive primitive, List<Lane> first, List<Lane> offered, long rails, long chunk, KnobValues knobs) {
        List<Lane> able = offered.stream().filter(lane -> lane.has(primitive)).toList();
        double fastest = able.stream().mapToDouble(Lane::bandwidth).max().orElse(0);
        List<Lane> left = new ArrayList<>();
        for (Lane lane : able) {
            if (lane.bandwidth() * knobs.get(UcxKnobs.LANE_RATIO) >= fastest) {
                left.addAll(Collections.nCopies(Math.min(lane.paths(), (int) rails), lane));
            }
        }
        List<Lane> taken = new ArrayList<>(first);
        first.forEach(left::remove);
        while (taken.size() < rails && !left.isEmpty()) {
            Lane next = Collections.max(left, Comparator.comparingDouble(lane -> available(lane, taken, knobs)));
            left.remove(next);
            taken.add(next);
        }
        return new Bundle(primitive, taken, chunk);
    }

    private static double available(Lane lane, List<Lane> taken, KnobValues knobs) {
        long paths = taken.stream()
                .filter(other -> other.device().equals(lane.device()))
                .count();
        double share = 1 - paths * knobs.get(UcxKnobs.PATH_RATIO);
        return lane.bandwidth() * (share < LEAST_SHARE ? LEAST_SHARE / paths : share);
    }

    double sum(ToDoubleFunction<Lane> figure) {
        return lanes.stream().mapToDouble(figure).sum();
    }

    boolean isTcp() {
        return lanes.stream().anyMatch(lane -> lane.transport().equals("tcp"));
    }

    /** A put over TCP is a message, which the machine takes in pieces of this size. */
    static Cut tcpPieces(SizeQuery query) {
        return Primitives.pieces(query.machine().nic().maxMessageBytes() - TCP_HEADER_BYTES);
    }

    double latency() {
        return lanes.stream().mapToDouble(lane -> lane.latency(primitive)).max().orElse(0);
    }

    /** The bytes of one round over all lanes, each with a fragment in proportion to its bandwidth. */
    long roundBytes() {
        if (lanes.size() == 1) {
            return fragmentBytes();
        }
        double rate = lanes.stream()
                .mapToDouble(lane -> lane.bandwidth() / lane.limit(primitive))
                .max()
                .orElseThrow();
        double slowest = lanes.stream().mapToDouble(Lane::bandwidth).min().orElseThrow();
        return (long) sum(lane -> Math.max(
                (double) Math.round(lane.bandwidth() / rate),
                Math.min(Math.floor(leastChunkBytes * lane.bandwidth() / slowest), (double) lane.limit(primitive))));
    }

    /** The most that every lane takes in one call. */
    long fragmentBytes() {
        return lanes.stream().mapToLong(lane -> lane.limit(primitive)).min().orElseThrow();
    }

    /** The least size at which every lane's share reaches its own minimum. */
    long leastBytes() {
        double total = sum(Lane::bandwidth);
        return primitive != Primitive.GET_ZCOPY
                ? 0
                : lanes.stream()
                        .mapToLong(lane ->
                                WHOLE * lane.leastGetBytes() / (long) Math.ceil(WHOLE * lane.bandwidth() / total))
                        .max()
                        .orElse(0);
    }

    /** The machine's rails that carry this operation: one for each device, while each gets a whole chunk. */
    int rails(SizeQuery query, long chunkBytes) {
        long devices = lanes.stream().map(Lane::device).distinct().count();
        return query.rails(devices, chunkBytes);
    }
}
