package org.wireplan.collective;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A round of recursive doubling among any number of members: groups of {@code width} swap with their neighbours. Where
 * the last group is short, the one below it passes what it got on within itself.
 */
record Doubling(Group group, int width) {
    static List<Doubling> rounds(Group group) {
        return IntStream.iterate(1, width -> width < group.size(), width -> 2 * width)
                .mapToObj(width -> new Doubling(group, width))
                .toList();
    }

    /** The first member of a member's group. */
    int own(int member) {
        return member / width * width;
    }

    /** The same for the group that it swaps with, which may not exist. */
    int other(int member) {
        return own(member ^ width);
    }

    /** The spans that a member sends and receives. What it passes on is what it has received. */
    List<Pattern> patterns(IntFunction<Span> sent, IntFunction<Span> received) {
        List<Pattern> patterns = new ArrayList<>();
        patterns.add(Exchange.once(group, (member, out) -> {
                    if ((member ^ width) < group.size()) {
                        out.receive(member ^ width, received.apply(member)).send(member ^ width, sent.apply(member));
                    }
                })
                .busiestAt(0));
        int lower = group.size() / (2 * width) * (2 * width);
        int partners = group.size() - lower - width;
        for (int half = width / 2; half > 0 && partners > 0 && 2 * half > partners; half /= 2) {
            int step = half;
            IntPredicate passes =
                    place -> place % (2 * step) < Math.min(step, partners) && place % (2 * step) + step >= partners;
            patterns.add(Exchange.once(
                            group.select(width, place -> lower + place, member -> member - lower), (place, out) -> {
                                if (passes.test(place) || passes.test(place ^ step)) {
                                    Fold.hand(!passes.test(place), place ^ step, received.apply(lower + place), out);
                                }
                            })
                    .busiestAt(Math.min(step, partners) - 1));
        }
        return patterns;
    }
}
