package org.wireplan.collective;

import java.util.function.LongFunction;

/** Passes round a ring: in round {@code k}, member {@code r} sends block {@code r + first - k} to the next. */
final class Ring {
    private Ring() {}

    static Pattern copying(Group group, Blocks blocks, Span vector, int first) {
        return Exchange.of(
                group,
                group.size() - 1L,
                (member, round, out) -> out.receive(member - 1L, blocks.of(vector, (long) member + first - round - 1))
                        .send(member + 1L, blocks.of(vector, (long) member + first - round)));
    }

    /** One pass for each of {@code phases} even parts of the blocks. */
    static Pattern adding(Group group, Blocks blocks, Span vector, int first, long phases, int unit) {
        long steps = group.size() - 1L;
        return Exchange.of(group, steps * phases, (member, round, out) -> {
            LongFunction<Span> part = behind -> {
                Span block = blocks.of(vector, (long) member + first - round % steps - behind);
                return Blocks.even(block.bytes(), unit, phases).of(block, round / steps);
            };
            out.send(member + 1L, part.apply(0)).receiveAndAdd(member - 1L, part.apply(1));
        });
    }
}
