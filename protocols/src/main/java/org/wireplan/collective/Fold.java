package org.wireplan.collective;

import java.util.List;
import java.util.function.BiConsumer;

/**
 * Brings ranks down to a power of two, the core. The lowest form pairs, and one of each pair waits.
 *
 * @param stays 0 if the even rank of a pair is in the core, and 1 if the odd one is
 */
record Fold(Group group, int stays) {
    int size() {
        return Integer.highestOneBit(group.size());
    }

    int levels() {
        return Integer.numberOfTrailingZeros(size());
    }

    int pairs() {
        return group.size() - size();
    }

    /** The core number of a member, or of its partner if it waits. */
    int coreOf(int member) {
        return member < 2 * pairs() ? member / 2 : member - pairs();
    }

    /** The first member that a core number stands for. */
    int firstOf(long number) {
        return (int) (number + Math.min(number, pairs()));
    }

    int memberOf(int number) {
        return firstOf(number) + (number < pairs() ? stays : 0);
    }

    boolean waits(int member) {
        return member < 2 * pairs() && member % 2 != stays;
    }

    Group core() {
        return group.select(size(), this::memberOf, member -> waits(member) ? -1 : coreOf(member));
    }

    /** The rank that waits sends its whole vector. */
    List<Pattern> whole(Span vector) {
        return inPairs(stays, (member, out) -> {
            if (waits(member)) {
                out.send(member ^ 1, vector);
            } else {
                out.receiveAndAdd(member ^ 1, vector);
            }
        });
    }

    /** Each of a pair adds up one half, and the one that waits then hands its half over. */
    List<Pattern> split(Span vector, int unit) {
        Span first = vector.part(0, vector.bytes() / unit / 2 * unit);
        Span second = vector.part(first.bytes(), vector.bytes() - first.bytes());
        return Algorithm.inOrder(
                inPairs(
                        stays,
                        (member, out) -> out.send(member ^ 1, waits(member) ? first : second)
                                .receiveAndAdd(member ^ 1, waits(member) ? second : first)),
                inPairs(stays, (member, out) -> hand(!waits(member), member ^ 1, second, out)));
    }

    /** The ranks that waited get the result. */
    List<Pattern> unfold(Span vector) {
        return inPairs(1 - stays, (member, out) -> hand(waits(member), member ^ 1, vector, out));
    }

    /** One round among the members that form pairs, if any do. */
    List<Pattern> inPairs(int busiest, BiConsumer<Integer, Script> turn) {
        return pairs() == 0
                ? List.of()
                : List.of(Exchange.once(group.first(2 * pairs()), turn).busiestAt(busiest));
    }

    /** In each round two cores halve the range of blocks that they have in common, and each adds up one half. */
    Pattern halving(Blocks blocks, Span vector) {
        return Exchange.of(core(), levels(), (number, level, out) -> {
            int partner = number ^ (1 << level);
            out.send(partner, window(blocks, vector, partner, level))
                    .receiveAndAdd(partner, window(blocks, vector, number, level));
        });
    }

    /** The same rounds backwards, in which they swap all that they hold. */
    Pattern doubling(Blocks blocks, Span vector) {
        return Exchange.of(core(), levels(), (number, round, out) -> {
            long level = levels() - 1 - round;
            int partner = number ^ (1 << level);
            out.receive(partner, window(blocks, vector, partner, level))
                    .send(partner, window(blocks, vector, number, level));
        });
    }

    /** What a core keeps in the halving round of this number. The lower of two keeps the first half. */
    static Span window(Blocks blocks, Span vector, int number, long level) {
        long first = 0;
        long count = blocks.count();
        for (int bit = 0; bit <= level; bit++) {
            boolean higher = (number >> bit & 1) == 1;
            first += higher ? count / 2 : 0;
            count = higher ? count - count / 2 : count / 2;
        }
        return blocks.of(vector, first, first + count);
    }

    static void hand(boolean receives, int peer, Span span, Script out) {
        if (receives) {
            out.receive(peer, span);
        } else {
            out.send(peer, span);
        }
    }
}
