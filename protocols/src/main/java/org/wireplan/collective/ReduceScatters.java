package org.wireplan.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.wireplan.profile.OperationKind;

/** The algorithms of reduce-scatter. Rank {@code r} ends with block {@code r} of an even cut. */
final class ReduceScatters {
    static final Algorithm NONOVERLAPPING =
            Algorithm.of("non-overlapping", "Open MPI's reduce, then a linear scatter", ReduceScatters::nonoverlapping);
    static final Algorithm HALVING =
            Algorithm.of("recursive_halving", "pairs swap halves, half as far off each round", ReduceScatters::halving);
    static final Algorithm RING = Algorithm.of(
            "ring",
            "blocks go round a ring",
            call -> List.of(
                    call.copyingInput(call.work()),
                    Ring.adding(
                            call.group(),
                            call.evenCut(call.ranks()),
                            call.work(),
                            -1,
                            1,
                            call.op().unitBytes()),
                    keeping(call, member -> true)));
    static final Algorithm BUTTERFLY =
            Algorithm.of("butterfly", "pairs swap halves, twice as far off each round", ReduceScatters::butterfly);

    static final Algorithm MPICH_PAIRWISE =
            Algorithm.of("pairwise", "each rank sends every block to its owner in turn", ReduceScatters::pairwise);
    static final Algorithm MPICH_DOUBLING =
            Algorithm.of("recursive_doubling", "pairs swap all blocks but their own group's", ReduceScatters::doubling);

    private ReduceScatters() {}

    private static Span block(Call call, Span vector, long member) {
        return call.evenCut(call.ranks()).of(vector, member);
    }

    private static Span result(Call call, int member) {
        return call.output().part(0, block(call, call.work(), member).bytes());
    }

    private static Pattern keeping(Call call, IntPredicate holds) {
        return Exchange.once(call.group(), (member, out) -> {
            if (holds.test(member)) {
                out.copy(block(call, call.work(), member), result(call, member));
            }
        });
    }

    /** The blocks that each core stands for. */
    private static Blocks shares(Call call, Fold fold) {
        Blocks blocks = call.evenCut(call.ranks());
        return new Blocks(fold.size(), number -> blocks.start().applyAsLong(fold.firstOf(number)));
    }

    private static void handUnlessEmpty(boolean receives, int peer, Span span, Script out) {
        if (span.bytes() > 0) {
            Fold.hand(receives, peer, span, out);
        }
    }

    private static List<Pattern> nonoverlapping(Call call) {
        int owners = (int) Math.min(call.ranks(), call.elements());
        Pattern scatter =
                new Sweep(call.group().first(owners), Sweep.Growth.LINEAR, 1, (member, segment, sweep, out) -> {
                    if (member != 0) {
                        out.receive(0, result(call, member));
                        return;
                    }
                    out.copy(block(call, call.work(), 0), result(call, 0));
                    for (int other = 1; other < sweep.members(); other++) {
                        out.send(other, block(call, call.work(), other)).await();
                    }
                });
        return Algorithm.inOrder(
                call.as(OperationKind.REDUCE, call.input(), call.work(), call.bytes())
                        .asChosen(),
                List.of(scatter));
    }

    private static List<Pattern> halving(Call call) {
        Fold fold = new Fold(call.group(), 1);
        Blocks shares = shares(call, fold);
        Pattern rounds = Exchange.of(fold.core(), fold.levels(), (number, round, out) -> {
                    int width = fold.size() >> (round + 1);
                    IntFunction<Span> half =
                            core -> shares.of(call.work(), core / width * (long) width, (core / width + 1L) * width);
                    handUnlessEmpty(false, number ^ width, half.apply(number ^ width), out);
                    if (half.apply(number).bytes() > 0) {
                        out.receiveAndAdd(number ^ width, half.apply(number));
                    }
                })
                .busiestAt(0);
        return Algorithm.inOrder(
                List.of(call.copyingInput(call.work())),
                fold.whole(call.work()),
                List.of(rounds, keeping(call, member -> !fold.waits(member))),
                fold.inPairs(
                        0,
                        (member, out) -> handUnlessEmpty(
                                fold.waits(member),
                                member ^ 1,
                                fold.waits(member) ? result(call, member) : block(call, call.work(), member ^ 1),
                                out)));
    }

    /** A core ends with the share whose number is its own with the bits reversed. */
    private static List<Pattern> butterfly(Call call) {
        Fold fold = new Fold(call.group(), 1);
        IntUnaryOperator mirror = number -> Integer.reverse(number) >>> (Integer.SIZE - fold.levels());
        Pattern toOwners = Exchange.once(call.group(), (member, out) -> {
                    int share = mirror.applyAsInt(fold.coreOf(member));
                    if (fold.memberOf(share) != member) {
                        out.receive(fold.memberOf(share), result(call, member));
                    }
                    for (int owner = fold.firstOf(share);
                            owner < fold.firstOf(share + 1L) && !fold.waits(member);
                            owner++) {
                        if (owner == member) {
                            out.copy(block(call, call.work(), owner), result(call, owner));
                        } else {
                            out.send(owner, block(call, call.work(), owner));
                        }
                    }
                })
                .busiestAt(1);
        return Algorithm.inOrder(
                List.of(call.copyingInput(call.work())),
                fold.whole(call.work()),
                List.of(fold.halving(shares(call, fold), call.work()), toOwners));
    }

    private static List<Pattern> pairwise(Call call) {
        return List.of(
                Exchange.once(
                        call.group(),
                        (member, out) -> out.copy(block(call, call.input(), member), result(call, member))),
                Exchange.of(
                                call.group(),
                                call.ranks() - 1L,
                                (member, round, out) -> out.send(
                                                member + round + 1, block(call, call.input(), member + round + 1))
                                        .receiveAndAdd(member - round - 1, result(call, member)))
                        .busiestAt(0));
    }

    /** A message is packed from the blocks before the sender's group and those after it. */
    private static List<Pattern> doubling(Call call) {
        Blocks blocks = call.evenCut(call.ranks());
        List<Pattern> patterns = new ArrayList<>(List.of(call.copyingInput(call.work())));
        for (Doubling round : Doubling.rounds(call.group())) {
            IntFunction<Span> before = first -> blocks.of(call.work(), 0, first);
            IntFunction<Span> after = first -> blocks.of(call.work(), (long) first + round.width(), call.ranks());
            IntFunction<Span> inbox = first -> call.work()
                    .scratch()
                    .part(0, before.apply(first).bytes() + after.apply(first).bytes());
            IntFunction<Span> outbox = first ->
                    inbox.apply(first).part(call.bytes(), inbox.apply(first).bytes());
            patterns.add(Exchange.once(call.group(), (member, out) -> {
                        int first = round.own(member);
                        Span head = before.apply(first);
                        Span tail = after.apply(first);
                        if ((member ^ round.width()) < call.ranks()) {
                            out.copy(head, outbox.apply(first).part(0, head.bytes()))
                                    .copy(tail, outbox.apply(first).part(head.bytes(), tail.bytes()));
                        }
                    })
                    .busiestAt(0));
            patterns.addAll(round.patterns(
                    member -> outbox.apply(round.own(member)), member -> inbox.apply(round.other(member))));
            patterns.add(Exchange.once(call.group(), (member, out) -> {
                        int first = round.other(member);
                        Span head = before.apply(first);
                        Span tail = after.apply(first);
                        if (first < call.ranks()) {
                            out.add(inbox.apply(first).part(0, head.bytes()), head)
                                    .add(inbox.apply(first).part(head.bytes(), tail.bytes()), tail);
                        }
                    })
                    .busiestAt(0));
        }
        patterns.add(keeping(call, member -> true));
        return patterns;
    }
}
