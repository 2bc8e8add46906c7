package org.wireplan.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.wireplan.profile.OperationKind;

/** The algorithms of allgather. */
final class AllGathers {
    static final Algorithm LINEAR = Algorithm.of("linear", "Open MPI's gather, then its bcast", call -> {
        Span all = call.blocks().of(call.output(), 0, call.ranks());
        return Algorithm.inOrder(
                call.as(OperationKind.GATHER, call.input(), call.output(), call.bytes())
                        .asChosen(),
                call.as(OperationKind.BCAST, all, all, all.bytes()).asChosen());
    });
    static final Algorithm BRUCK =
            Algorithm.of("bruck", "twice the blocks each round, then a rotation", AllGathers::bruck);
    static final Algorithm DOUBLING = Algorithm.of(
                    "recursive_doubling",
                    "pairs swap all that they hold, twice as far off each round",
                    AllGathers::doubling)
            .orElse(BRUCK, "the ranks are no power of two", call -> call.core() != call.ranks());
    static final Algorithm RING = Algorithm.of(
            "ring",
            "blocks go round a ring",
            call -> List.of(own(call), Ring.copying(call.group(), call.blocks(), call.output(), 0)));
    static final Algorithm NEIGHBOR = Algorithm.of(
                    "neighbor", "pairs of blocks are swapped left and right in turn", AllGathers::neighbor)
            .orElse(RING, "the ranks are an odd number", call -> call.ranks() % 2 == 1);
    static final Algorithm TWO_PROC = RING.named("two_proc").needing(Algorithms.TWO_RANKS, call -> call.ranks() == 2);
    static final Algorithm SPARBIT = Algorithm.of(
            "sparbit", "twice the blocks each round, half as far off, one to a message", AllGathers::sparbit);

    private AllGathers() {}

    private static Pattern own(Call call) {
        return Exchange.once(
                call.group(),
                (member, out) -> out.copy(call.input(), call.blocks().of(call.output(), member)));
    }

    private static List<Pattern> bruck(Call call) {
        Blocks blocks = call.blocks();
        return List.of(
                call.copyingInput(call.work()),
                Exchange.of(call.group(), call.doublings(), (member, round, out) -> {
                    long width = 1L << round;
                    Span incoming = blocks.of(call.work(), width, 2 * width);
                    out.receive(member + width, incoming)
                            .send(member - width, call.work().part(0, incoming.bytes()));
                }),
                Exchange.once(
                        call.group(), (member, out) -> Gathers.rotate(call, call.work(), call.output(), member, out)));
    }

    private static List<Pattern> doubling(Call call) {
        return List.of(own(call), Exchange.of(call.group(), call.doublings(), (member, round, out) -> {
            int partner = member ^ (1 << round);
            IntFunction<Span> held = holder ->
                    call.blocks().of(call.output(), (long) holder >> round << round, ((holder >> round) + 1L) << round);
            out.receive(partner, held.apply(partner)).send(partner, held.apply(member));
        }));
    }

    private static List<Pattern> neighbor(Call call) {
        Blocks pairs = Blocks.ofSize(2 * call.bytes(), call.bytes() * call.ranks(), call.ranks() / 2);
        Pattern first = Exchange.once(
                call.group(),
                (member, out) -> out.receive(member ^ 1, call.blocks().of(call.output(), member ^ 1))
                        .send(member ^ 1, call.blocks().of(call.output(), member)));
        return List.of(own(call), first, Exchange.of(call.group(), pairs.count() - 1, (member, round, out) -> {
            long side = (member + round) % 2 == 0 ? -1 : 1;
            out.receive(member + side, pairs.of(call.output(), member / 2 + side * (round / 2 + 1)))
                    .send(member + side, pairs.of(call.output(), member / 2 - side * ((round + 1) / 2)));
        }));
    }

    private static List<Pattern> sparbit(Call call) {
        List<Pattern> patterns = new ArrayList<>(List.of(own(call)));
        for (long width = Integer.highestOneBit(call.ranks() - 1); width > 0; width /= 2) {
            long distance = width;
            patterns.add(Exchange.of(
                            call.group(),
                            ((call.ranks() - 1) / distance + 1) / 2,
                            (member, block, out) -> out.receive(
                                            member - distance,
                                            call.blocks().of(call.output(), member - (2 * block + 1) * distance))
                                    .send(
                                            member + distance,
                                            call.blocks().of(call.output(), member - 2 * block * distance)))
                    .inBatchesOf(0));
        }
        return patterns;
    }
}
