package org.wireplan.collective;

import java.util.List;
import java.util.function.IntFunction;

/** The algorithms of gather, and those of scatter, which are the same ways in reverse. */
final class Gathers {
    static final Algorithm LINEAR =
            Algorithm.of("basic_linear", "the root receives from each rank in turn", call -> flat(call, true, 1));
    static final Algorithm BINOMIAL =
            Algorithm.of("binomial", "blocks gather up a binomial tree", call -> binomial(call, true));
    static final Algorithm LINEAR_SYNC = Algorithm.of("linear_sync", "the root asks each rank in turn", Gathers::asking)
            .segmented();

    static final Algorithm SCATTER_LINEAR =
            Algorithm.of("basic_linear", "the root sends to each rank in turn", call -> flat(call, false, 1));
    static final Algorithm SCATTER_BINOMIAL =
            Algorithm.of("binomial", "blocks spread down a binomial tree", call -> binomial(call, false));
    static final Algorithm SCATTER_NONBLOCKING = Algorithm.of(
            "linear_nb",
            "the root starts every send at once",
            call -> flat(call, false, call.variant().maxRequests()));

    /** Where a member keeps the blocks of the members from {@code first} up to {@code end}. */
    @FunctionalInterface
    interface Subtrees {
        Span at(int member, long first, long end);
    }

    private Gathers() {}

    /** A block binomial tree, a level to a round, from the leaves up or from the root down. No empty message is sent. */
    static Pattern binomialRounds(Call call, boolean up, Subtrees subtrees) {
        return Exchange.of(call.rooted(), call.doublings(), (member, round, out) -> {
                    int width = 1 << (up ? round : call.doublings() - 1 - round);
                    int child = member | width;
                    if (member % width == 0 && child < call.ranks()) {
                        Span span = subtrees.at(member, child, Math.min(call.ranks(), child + width));
                        if (span.bytes() > 0) {
                            Fold.hand(up == (member != child), member ^ width, span, out);
                        }
                    }
                })
                .busiestAt(0);
    }

    /** Copies all blocks, each this many places on. */
    static void rotate(Call call, Span from, Span to, int places, Script out) {
        Blocks blocks = call.blocks();
        int ranks = call.ranks();
        out.copy(blocks.of(from, 0, (long) ranks - places), blocks.of(to, places, ranks))
                .copy(blocks.of(from, (long) ranks - places, ranks), blocks.of(to, 0, places));
    }

    /** The root waits after every {@code together} ranks, or with 0 after all. */
    private static List<Pattern> flat(Call call, boolean up, int together) {
        Group group = call.group().ledBy(call.root());
        Span all = up ? call.output() : call.input();
        Span own = up ? call.input() : call.output();
        return List.of(new Sweep(group, Sweep.Growth.LINEAR, 1, (member, segment, sweep, out) -> {
            if (member != 0) {
                Fold.hand(!up, 0, own, out);
                return;
            }
            Span place = call.blocks().of(all, call.root());
            out.copy(up ? own : place, up ? place : own);
            for (int other = 1; other < sweep.members(); other++) {
                Fold.hand(up, other, call.blocks().of(all, group.rank(other)), out);
                if (together > 0 && other % together == 0) {
                    out.await();
                }
            }
        }));
    }

    /** A rank keeps its subtree's blocks with its own first. A leaf needs no copy, and a root of rank 0 no rotation. */
    private static List<Pattern> binomial(Call call, boolean up) {
        Span all = up ? call.output() : call.input();
        Span own = up ? call.input() : call.output();
        IntFunction<Span> held = member -> member == 0 && call.root() == 0
                ? all
                : member % 2 == 1 || member + 1 == call.ranks() ? own : call.work();
        Pattern ownBlock = Exchange.once(
                        call.rooted(),
                        (member, out) -> out.copy(up ? own : held.apply(member), up ? held.apply(member) : own))
                .busiestAt(0);
        Pattern rounds = binomialRounds(
                call, up, (member, first, end) -> call.blocks().of(held.apply(member), first - member, end - member));
        Pattern rotation = Exchange.once(
                        call.rooted().first(call.root() == 0 ? 0 : 1),
                        (member, out) -> rotate(
                                call,
                                up ? call.work() : all,
                                up ? all : call.work(),
                                up ? call.root() : call.ranks() - call.root(),
                                out))
                .busiestAt(0);
        return up ? List.of(ownBlock, rounds, rotation) : List.of(rotation, rounds, ownBlock);
    }

    /** A rank answers with its first segment and then the rest, and the root moves on when it has the first. */
    private static List<Pattern> asking(Call call) {
        Group group = call.group().ledBy(call.root());
        Blocks parts = new Blocks(2, part -> part == 1 ? call.segmentBytes() : part / 2 * call.bytes());
        return List.of(new Sweep(group, Sweep.Growth.LINEAR, 1, (member, segment, sweep, out) -> {
            if (member != 0) {
                out.receive(0, Span.NOTHING)
                        .await()
                        .send(0, parts.of(call.input(), 0))
                        .await()
                        .send(0, parts.of(call.input(), 1));
                return;
            }
            for (int other = 1; other < sweep.members(); other++) {
                Span block = call.blocks().of(call.output(), group.rank(other));
                out.receive(other, parts.of(block, 0), 0)
                        .send(other, Span.NOTHING)
                        .awaitTransfers()
                        .receive(other, parts.of(block, 1), 1)
                        .await(0);
            }
            out.copy(call.input(), call.blocks().of(call.output(), call.root()));
        }));
    }
}
