package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Work;
import org.wireplan.executor.memory.Region;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Step;

/** Gives a step's work its range and its buffers. */
final class Operands {
    private final @Nullable Operand from;
    private final @Nullable Operand to;
    private final @Nullable Operand compare;
    private final @Nullable Operand compareTo;
    private final @Nullable Operand old;
    private final boolean needsMore;

    Operands(Program program, Step step, boolean ofDescription) {
        Places places = Places.of(step);
        from = Operand.of(program, step, places.from(), ofDescription);
        to = Operand.of(program, step, places.to(), ofDescription);
        compare = Operand.of(program, step, places.compare(), ofDescription);
        compareTo = Operand.of(program, step, places.compareTo(), ofDescription);
        old = Operand.of(program, step, places.old(), ofDescription);
        needsMore = compare != null || old != null || step.action() instanceof Action.Fill;
    }

    void bind(Work work, Scope scope) {
        if (from != null && to != null) {
            Region source = from.in(scope);
            Region destination = to.in(scope);
            work.on(scope.from, scope.to - scope.from, source, destination);
        } else {
            work.on(scope.from, scope.to - scope.from);
        }
        if (needsMore) {
            work.with(optional(compare, scope), optional(compareTo, scope), optional(old, scope));
            work.fillWith(scope.operation.fillValue);
        }
    }

    private static @Nullable Region optional(@Nullable Operand operand, Scope scope) {
        return operand == null ? null : operand.in(scope);
    }
}
