package org.wireplan.collective;

import java.util.List;

/** The algorithms of alltoall. */
final class AllToAlls {
    static final Algorithm LINEAR = Algorithm.of(
            "linear",
            "every send is started at once",
            call -> List.of(own(call), shifting(call, -1).inBatchesOf(0)));
    static final Algorithm PAIRWISE = Algorithm.of(
            "pairwise", "one send and one receive at a time", call -> List.of(own(call), shifting(call, 1)));
    static final Algorithm BRUCK =
            Algorithm.of("modified_bruck", "half the blocks move each round, twice as far", AllToAlls::bruck);
    static final Algorithm LINEAR_SYNC = Algorithm.of(
            "linear_sync",
            "sends are started at once, up to max_requests",
            call -> List.of(
                    own(call), shifting(call, -1).inBatchesOf(call.variant().maxRequests())));
    static final Algorithm TWO_PROC =
            PAIRWISE.named("two_proc").needing(Algorithms.TWO_RANKS, call -> call.ranks() == 2);

    static final Algorithm MPICH_PAIRWISE = Algorithm.of(
            "pairwise",
            PAIRWISE.summary(),
            call -> List.of(
                    own(call),
                    call.core() != call.ranks()
                            ? shifting(call, 1)
                            : Exchange.of(
                                    call.group(),
                                    call.ranks() - 1L,
                                    (member, round, out) ->
                                            swap(call, member ^ (round + 1), member ^ (round + 1), out))));
    static final Algorithm MPICH_SCATTERED = Algorithm.of(
            "scattered",
            "sends are started in batches",
            call -> List.of(Exchange.of(call.group(), call.ranks(), (member, round, out) -> {
                        if (round == 0) {
                            out.copy(
                                    call.blocks().of(call.input(), member),
                                    call.blocks().of(call.output(), member));
                        } else {
                            swap(call, member - round, member + round, out);
                        }
                    })
                    .inBatchesOf(
                            call.variant().maxRequests() == 0
                                    ? Algorithms.MPICH_THROTTLE
                                    : call.variant().maxRequests())));

    private AllToAlls() {}

    private static Pattern own(Call call) {
        return Exchange.once(
                call.group(),
                (member, out) -> out.copy(
                        call.blocks().of(call.input(), member), call.blocks().of(call.output(), member)));
    }

    private static Exchange shifting(Call call, int direction) {
        return Exchange.of(
                call.group(),
                call.ranks() - 1L,
                (member, round, out) ->
                        swap(call, member + direction * (round + 1), member - direction * (round + 1), out));
    }

    private static void swap(Call call, long to, long from, Script out) {
        out.receive(from, call.blocks().of(call.output(), from))
                .send(to, call.blocks().of(call.input(), to));
    }

    /** Slot {@code i} starts with the block for the rank {@code i} ahead, and ends with that from the one as far behind. */
    private static List<Pattern> bruck(Call call) {
        Blocks blocks = call.blocks();
        int ranks = call.ranks();
        return List.of(
                Exchange.once(
                        call.group(),
                        (member, out) -> Gathers.rotate(call, call.input(), call.work(), ranks - member, out)),
                Exchange.of(call.group(), call.doublings(), (member, round, out) -> {
                    long width = 1L << round;
                    long slots = ranks / (2 * width) * width + Math.max(0, ranks % (2 * width) - width);
                    Span moving = new Span(
                            Span.Buffer.WORK,
                            width * call.bytes(),
                            slots * call.bytes(),
                            slots > width ? width * call.bytes() : 0);
                    out.receive(member - width, moving.scratch())
                            .send(member + width, moving)
                            .await()
                            .copy(moving.scratch(), moving);
                }),
                Exchange.of(
                        call.group(),
                        ranks,
                        (member, slot, out) ->
                                out.copy(blocks.of(call.work(), slot), blocks.of(call.output(), member - slot))));
    }
}
