package org.wireplan.schedule;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.wireplan.collective.Algorithm;
import org.wireplan.collective.Pattern;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;

/**
 * A collective or a barrier among all the operation's ranks. It is the whole of its schedule, and reaches every milestone when the
 * last rank is done. Its steps are those of its transfers, for which one message stands here.
 *
 * @param inner chooses for a collective that its algorithm calls
 * @param transfers gives the schedule of each send, copy and sum
 * @param message in a barrier, what each of its messages is like
 */
public record Collective(
        Variant variant, Function<Operation, Variant> inner, Function<Operation, Schedule> transfers, Step message)
        implements Flow {
    public Collective(Variant variant, Function<Operation, Variant> inner, Function<Operation, Schedule> transfers) {
        this(variant, inner, transfers, Step.signal(Role.ORIGIN, 0));
    }

    /** A barrier by one of {@code BarrierAlgorithms}, whose messages are all this signal. */
    public static Collective barrier(Algorithm algorithm, Step signal) {
        if (!signal.isMessage()) {
            throw new IllegalArgumentException("a barrier is made of messages, not of " + signal);
        }
        Variant variant = Variant.of(algorithm);
        Flow one = signal.at(Until.POSTED, Milestone.SOURCE_FREE).reaching(Milestone.DELIVERED, Milestone.COMPLETE);
        Schedule each = new Schedule("barrier-" + algorithm, Family.AM, one, 0, false);
        return new Collective(variant, any -> variant, any -> each, signal);
    }

    public List<Pattern> patterns(Operation op) {
        return variant.patterns(op, inner);
    }

    @Override
    public Step firstStep() {
        return message;
    }

    @Override
    public Step lastStep() {
        return message;
    }

    @Override
    public List<Step> steps() {
        return List.of(message);
    }

    @Override
    public Flow map(UnaryOperator<Step> change) {
        return this;
    }

    @Override
    public Flow mapLast(UnaryOperator<Step> change) {
        return this;
    }
}
