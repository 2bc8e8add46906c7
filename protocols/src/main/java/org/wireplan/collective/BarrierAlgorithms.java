package org.wireplan.collective;

import java.util.List;
import java.util.stream.IntStream;

/** Who signals whom in a barrier. Each message is empty. */
public final class BarrierAlgorithms {
    /** Every rank signals the last, which then signals each in rank order: itself too, through its NIC. */
    public static final Algorithm CENTRAL =
            Algorithm.of("central", "all signal the last rank, which releases each", BarrierAlgorithms::central);

    /** In round {@code j}, rank {@code i} signals rank {@code i + 2^j} once it has heard in every earlier round. */
    public static final Algorithm DISSEMINATION = Algorithm.of(
            "dissemination",
            "each rank signals one twice as far off, round by round",
            BarrierAlgorithms::dissemination);

    private BarrierAlgorithms() {}

    private static List<Pattern> central(Call call) {
        return List.of(new Sweep(call.group(), Sweep.Growth.LINEAR, 1, (member, segment, sweep, out) -> {
            int last = sweep.members() - 1;
            out.send(last, Span.NOTHING);
            if (member == last) {
                IntStream.rangeClosed(0, last).forEach(other -> out.receive(other, Span.NOTHING));
                out.await();
                IntStream.rangeClosed(0, last).forEach(other -> out.send(other, Span.NOTHING));
            }
            out.receive(last, Span.NOTHING);
        }));
    }

    private static List<Pattern> dissemination(Call call) {
        return List.of(Exchange.of(
                call.group(),
                call.doublings(),
                (member, round, out) ->
                        out.receive(member - (1L << round), Span.NOTHING).send(member + (1L << round), Span.NOTHING)));
    }
}
