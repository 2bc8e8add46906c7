package org.wireplan.collective;

import java.util.List;
import java.util.function.LongFunction;

/** The algorithms of reduce. */
final class Reductions {
    static final Algorithm LINEAR = Algorithm.of(
            "linear",
            "the root adds up every rank's vector in turn",
            call -> up(call, call.group().reversed().ledBy(call.ranks() - 1 - call.root()), Tree.FLAT, false));
    static final Algorithm CHAIN = Algorithm.of(
                    "chain",
                    "segments up several chains",
                    call -> up(call, Tree.chains(call.variant().fanout())))
            .segmented();
    static final Algorithm PIPELINE = Algorithm.of(
                    "pipeline", "segments up one chain", call -> up(call, Tree.chains(1)))
            .segmented();
    static final Algorithm BINARY = Algorithm.of("binary", "segments up a binary tree", call -> up(call, Tree.BINARY))
            .segmented();
    static final Algorithm BINOMIAL = Algorithm.of(
                    "binomial", "segments up a binomial tree", call -> up(call, Tree.BLOCK_BINOMIAL))
            .segmented();
    static final Algorithm IN_ORDER = Algorithm.of(
                    "in-order_binary", "segments up a binary tree that keeps the ranks' order", Reductions::inOrder)
            .segmented();
    static final Algorithm RABENSEIFNER = Algorithm.of(
                    "rabenseifner", "recursive halving, then a binomial gather", call -> halving(call, true))
            .orElse(LINEAR, Algorithms.FEW_ELEMENTS, call -> call.elements() < call.core());

    static final Algorithm MPICH_HALVING = Algorithm.of(
                    "reduce_scatter_gather", RABENSEIFNER.summary(), call -> halving(call, false))
            .needing(Algorithms.ENOUGH_ELEMENTS, call -> call.elements() >= call.core());

    private Reductions() {}

    private static List<Pattern> up(Call call, Tree tree) {
        return up(call, call.rooted(), tree, true);
    }

    /** The first child's segment lands where the sum is kept, unless the rank's own vector is there already. */
    private static List<Pattern> up(Call call, Group group, Tree tree, boolean receivesAhead) {
        Blocks segments = Blocks.segments(call.segmentBytes(), call.bytes());
        boolean inPlace = call.input().equals(call.output());
        return List.of(new Sweep(group, tree.growth(), segments.count(), (member, segment, sweep, out) -> {
            int[] children = tree.children(member, sweep.members());
            Span own = segments.of(call.input(), segment);
            Span sum = segments.of(call.output(), segment);
            LongFunction<Span> inbox = turn -> {
                Span part = segments.of(call.output(), turn / children.length);
                return turn % children.length == 0 && !inPlace
                        ? part
                        : part.scratch().part(turn % 2 * call.segmentBytes(), part.bytes());
            };
            for (long turn = segment * children.length; turn < (segment + 1) * children.length; turn++) {
                long end = receivesAhead ? Math.min(turn + 2, sweep.segments() * children.length) : turn + 1;
                for (long next = receivesAhead && turn > 0 ? turn + 1 : turn; next < end; next++) {
                    out.receive(children[(int) (next % children.length)], inbox.apply(next), (int) (next % 2));
                }
                out.await((int) (turn % 2)).add(inbox.apply(turn).equals(sum) ? own : inbox.apply(turn), sum);
            }
            if (member != 0) {
                out.send(tree.parent(member, sweep.members()), children.length == 0 ? own : sum);
            } else if (children.length == 0) {
                out.copy(own, sum);
            }
            if (children.length > 0
                    || (segment + 1) % Math.max(1, call.variant().maxRequests()) == 0) {
                out.awaitTransfers();
            }
        }));
    }

    private static List<Pattern> inOrder(Call call) {
        return Algorithm.inOrder(
                up(call, call.group().reversed(), Tree.IN_ORDER, true),
                handOver(call, call.ranks() - 1, call.output()));
    }

    private static List<Pattern> handOver(Call call, int holder, Span span) {
        Group two = call.group()
                .select(
                        2,
                        member -> member == 0 ? call.root() : holder,
                        member -> member == call.root() ? 0 : member == holder ? 1 : -1);
        return holder == call.root()
                ? List.of()
                : List.of(Exchange.once(two, (member, out) -> Fold.hand(member == 0, member ^ 1, span, out))
                        .busiestAt(0));
    }

    /** A root that was folded away takes over from core 0. */
    private static List<Pattern> halving(Call call, boolean byElements) {
        Fold fold = new Fold(call.group(), 0);
        Span vector = call.output();
        Blocks blocks = call.evenCut(byElements ? call.elements() : fold.size());
        boolean standsIn = fold.waits(call.root());
        int rootCore = standsIn ? 0 : fold.coreOf(call.root());
        Group gathering = standsIn
                ? call.group()
                        .select(
                                fold.size(),
                                number -> number == 0 ? call.root() : fold.memberOf(number),
                                member -> member == call.root()
                                        ? 0
                                        : member == 0 || fold.waits(member) ? -1 : fold.coreOf(member))
                : fold.core();
        Pattern gather = Exchange.of(gathering, fold.levels(), (number, round, out) -> {
                    long level = fold.levels() - 1 - round;
                    int distance = (number ^ rootCore) >> level;
                    int partner = number ^ (1 << level);
                    if (distance <= 1) {
                        Fold.hand(
                                distance == 0,
                                partner,
                                Fold.window(blocks, vector, distance == 0 ? partner : number, level),
                                out);
                    }
                })
                .busiestAt(rootCore);
        return Algorithm.inOrder(
                List.of(call.copyingInput(vector)),
                byElements ? fold.split(vector, call.op().unitBytes()) : fold.whole(vector),
                List.of(fold.halving(blocks, vector)),
                standsIn ? handOver(call, 0, Fold.window(blocks, vector, 0, fold.levels() - 1L)) : List.of(),
                List.of(gather));
    }
}
