package org.wireplan.collective;

import java.util.List;
import org.wireplan.profile.OperationKind;

/** The algorithms of allreduce. */
final class AllReductions {
    static final Algorithm LINEAR = Algorithm.of(
            "basic_linear",
            "a linear reduce, then a linear bcast",
            call -> Algorithm.inOrder(Reductions.LINEAR.patterns(call), Broadcasts.LINEAR.patterns(call)));
    static final Algorithm NONOVERLAPPING = Algorithm.of(
            "nonoverlapping",
            "Open MPI's reduce, then its bcast",
            call -> Algorithm.inOrder(
                    call.as(OperationKind.REDUCE, call.input(), call.output(), call.bytes())
                            .asChosen(),
                    call.as(OperationKind.BCAST, call.output(), call.output(), call.bytes())
                            .asChosen()));
    static final Algorithm DOUBLING = Algorithm.of(
            "recursive_doubling",
            "pairs swap and add whole vectors, twice as far off each round",
            AllReductions::doubling);
    static final Algorithm RING = Algorithm.of(
                    "ring", "blocks go round a ring twice", call -> ring(call, call.evenCut(call.ranks()), 0, 1))
            .orElse(DOUBLING, Algorithms.FEW_ELEMENTS, call -> call.elements() < call.ranks());
    static final Algorithm SEGMENTED_RING = Algorithm.of(
                    "segmented_ring",
                    "a ring that adds up a segment of each block at a time",
                    call -> ring(call, call.evenCut(call.ranks()), 0, phases(call)))
            .segmented()
            .orElse(RING, "a block is less than a segment", call -> call.bytes() / call.ranks() < call.segmentBytes());
    static final Algorithm RABENSEIFNER = Algorithm.of(
                    "rabenseifner", "recursive halving, then recursive doubling", call -> halving(call, true))
            .orElse(LINEAR, Algorithms.FEW_ELEMENTS, call -> call.elements() < call.core());

    static final Algorithm MPICH_HALVING = Algorithm.of(
                    "reduce_scatter_allgather", RABENSEIFNER.summary(), call -> halving(call, false))
            .needing(Algorithms.ENOUGH_ELEMENTS, call -> call.elements() >= call.core());
    static final Algorithm MPICH_RING = Algorithm.of(
            "ring",
            RING.summary(),
            call -> ring(call, Blocks.ceiling(call.bytes(), call.op().unitBytes(), call.ranks()), -1, 1));

    private AllReductions() {}

    private static List<Pattern> doubling(Call call) {
        Fold fold = new Fold(call.group(), 1);
        Span vector = call.output();
        Pattern swaps = Exchange.of(
                fold.core(),
                fold.levels(),
                (number, level, out) ->
                        out.send(number ^ (1 << level), vector).receiveAndAdd(number ^ (1 << level), vector));
        return Algorithm.inOrder(
                List.of(call.copyingInput(vector)), fold.whole(vector), List.of(swaps), fold.unfold(vector));
    }

    private static List<Pattern> ring(Call call, Blocks blocks, int first, long phases) {
        return List.of(
                call.copyingInput(call.output()),
                Ring.adding(
                        call.group(),
                        blocks,
                        call.output(),
                        first,
                        phases,
                        call.op().unitBytes()),
                Ring.copying(call.group(), blocks, call.output(), first + 1));
    }

    private static long phases(Call call) {
        long round = call.ranks() * (call.segmentBytes() / call.op().unitBytes());
        long rest = call.elements() % round;
        return call.elements() / round + (rest >= call.ranks() && rest > round / 2 ? 1 : 0);
    }

    private static List<Pattern> halving(Call call, boolean byElements) {
        Fold fold = new Fold(call.group(), byElements ? 0 : 1);
        Span vector = call.output();
        Blocks blocks = call.evenCut(byElements ? call.elements() : fold.size());
        return Algorithm.inOrder(
                List.of(call.copyingInput(vector)),
                byElements ? fold.split(vector, call.op().unitBytes()) : fold.whole(vector),
                List.of(fold.halving(blocks, vector), fold.doubling(blocks, vector)),
                fold.unfold(vector));
    }
}
