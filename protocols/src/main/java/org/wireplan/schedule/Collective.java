package org.wireplan.schedule;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.wireplan.collective.Pattern;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;

/**
 * A collective among all the operation's ranks. It is the whole of its schedule, and reaches every milestone when the
 * last rank is done. Its steps are those of its transfers, for which one message stands here.
 *
 * @param inner chooses for a collective that its algorithm calls
 * @param transfers gives the schedule of each send, copy and sum
 */
public record Collective(Variant variant, Function<Operation, Variant> inner, Function<Operation, Schedule> transfers)
        implements Flow {
    private static final Step MESSAGE = Step.signal(Role.ORIGIN, 0);

    public List<Pattern> patterns(Operation op) {
        return variant.patterns(op, inner);
    }

    @Override
    public Step firstStep() {
        return MESSAGE;
    }

    @Override
    public Step lastStep() {
        return MESSAGE;
    }

    @Override
    public List<Step> steps() {
        return List.of(MESSAGE);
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
