package org.wireplan.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/** The algorithms of bcast. */
final class Broadcasts {
    static final Algorithm LINEAR =
            Algorithm.of("basic_linear", "the root sends to every rank", call -> down(call, Tree.FLAT, false));
    static final Algorithm CHAIN = Algorithm.of(
                    "chain",
                    "segments down several chains",
                    call -> down(call, Tree.chains(call.variant().fanout()), false))
            .segmented();
    static final Algorithm PIPELINE = Algorithm.of(
                    "pipeline", "segments down one chain", call -> down(call, Tree.chains(1), false))
            .segmented();
    static final Algorithm SPLIT_BINARY = Algorithm.of(
                    "split_binary_tree", "halves down a binary tree, then a swap", Broadcasts::splitBinary)
            .segmented()
            .orElse(
                    PIPELINE,
                    "half the vector is less than a segment",
                    call -> call.elements() / 2 * call.op().unitBytes()
                            < Math.max(1, call.variant().segmentBytes()));
    static final Algorithm BINARY = Algorithm.of(
                    "binary_tree", "segments down a binary tree", call -> down(call, Tree.BINARY, false))
            .segmented();
    static final Algorithm BINOMIAL = Algorithm.of(
                    "binomial", "segments down a binomial tree", call -> down(call, Tree.RISING_BINOMIAL, false))
            .segmented();
    static final Algorithm KNOMIAL = Algorithm.of(
                    "knomial",
                    "segments down a k-nomial tree",
                    call -> down(call, Tree.knomial(call.variant().radix()), false))
            .segmented();
    static final Algorithm SCATTER_DOUBLING = scattering("scatter_allgather", false, false)
            .orElse(LINEAR, Algorithms.FEW_ELEMENTS, call -> call.elements() < call.ranks());
    static final Algorithm SCATTER_RING = scattering("scatter_allgather_ring", true, false)
            .orElse(LINEAR, Algorithms.FEW_ELEMENTS, call -> call.elements() < call.ranks());

    static final Algorithm MPICH_BINOMIAL = Algorithm.of(
            "binomial", "down a binomial tree, farthest child first", call -> down(call, Tree.knomial(2), true));
    static final Algorithm MPICH_SCATTER_DOUBLING = scattering("scatter_recursive_doubling_allgather", false, true);
    static final Algorithm MPICH_SCATTER_RING = scattering("scatter_ring_allgather", true, true);

    private Broadcasts() {}

    /** A rank has the receive of the next segment posted while it sends this one. */
    private static List<Pattern> down(Call call, Tree tree, boolean blocking) {
        Blocks segments = Blocks.segments(call.segmentBytes(), call.bytes());
        return List.of(new Sweep(call.rooted(), tree.growth(), segments.count(), (member, segment, sweep, out) -> {
            receive(
                    tree.parent(member, sweep.members()),
                    segment,
                    sweep.segments(),
                    each -> segments.of(call.output(), each),
                    out);
            for (int child : tree.children(member, sweep.members())) {
                out.send(child, segments.of(call.output(), segment));
                if (blocking) {
                    out.awaitTransfers();
                }
            }
            out.awaitTransfers();
        }));
    }

    private static void receive(int parent, long segment, long count, LongFunction<Span> spans, Script out) {
        if (parent >= 0 && segment < count) {
            for (long next = segment == 0 ? 0 : segment + 1; next <= segment + 1 && next < count; next++) {
                out.receive(parent, spans.apply(next), (int) (next % 2));
            }
            out.await((int) (segment % 2));
        }
    }

    /** Odd members get the first half, and even ones the second. */
    private static List<Pattern> splitBinary(Call call) {
        int unit = call.op().unitBytes();
        IntFunction<Span> half = member -> call.evenCut(2).of(call.output(), member + 1L);
        long asked = call.variant().segmentBytes();
        IntFunction<Blocks> segments = member -> Blocks.segments(
                asked == 0 ? call.bytes() : Math.max(unit, asked / unit * unit),
                half.apply(member).bytes());
        Pattern down = new Sweep(
                call.rooted(), Tree.BINARY.growth(), segments.apply(1).count(), (member, segment, sweep, out) -> {
                    Blocks own = segments.apply(member);
                    receive(
                            Tree.BINARY.parent(member, sweep.members()),
                            segment,
                            Math.min(own.count(), sweep.segments()),
                            each -> own.of(half.apply(member), each),
                            out);
                    for (int child : Tree.BINARY.children(member, sweep.members())) {
                        if (segment < segments.apply(child).count()) {
                            out.send(child, segments.apply(child).of(half.apply(child), segment))
                                    .awaitTransfers();
                        }
                    }
                });
        int last = call.ranks() - 1;
        return List.of(
                down,
                Exchange.once(call.rooted(), (member, out) -> {
                            int partner = member % 2 == 1 ? member + 1 : member - 1;
                            if (member != 0) {
                                out.receive(partner, half.apply(member + 1));
                            }
                            if (member == 0 ? last % 2 == 1 : partner <= last) {
                                out.send(partner, half.apply(member));
                            }
                        })
                        .busiestAt(last / 2 * 2));
    }

    private static Algorithm scattering(String name, boolean ring, boolean inBytes) {
        return Algorithm.of(
                name, "a binomial scatter, then an allgather by " + (ring ? "a ring" : "doubling"), call -> {
                    Blocks blocks =
                            Blocks.ceiling(call.bytes(), inBytes ? 1 : call.op().unitBytes(), call.ranks());
                    Span vector = call.output();
                    List<Pattern> patterns = new ArrayList<>();
                    patterns.add(
                            Gathers.binomialRounds(call, false, (member, first, end) -> blocks.of(vector, first, end)));
                    if (ring) {
                        patterns.add(Ring.copying(call.rooted(), blocks, vector, 0));
                        return patterns;
                    }
                    for (Doubling round : Doubling.rounds(call.rooted())) {
                        patterns.addAll(round.patterns(
                                member ->
                                        blocks.of(vector, round.own(member), (long) round.own(member) + round.width()),
                                member -> blocks.of(
                                        vector, round.other(member), (long) round.other(member) + round.width())));
                    }
                    return patterns;
                });
    }
}
