package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Violation;
import org.wireplan.executor.fabric.Work;
import org.wireplan.executor.memory.Region;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** Finds a step's buffers for each of its runs, and checks that its rank may know of them. */
final class Operands {
    private final Program program;
    private final @Nullable Slot from;
    private final @Nullable Slot to;
    private final @Nullable Slot compare;
    private final @Nullable Slot compareTo;
    private final @Nullable Slot old;
    private final boolean ofDescription;
    private final boolean byTarget;
    private final boolean fills;

    /** Pinning a buffer needs neither a match nor its layout's description. */
    private final boolean touchesBytes;

    Operands(Program program, Step step, boolean ofDescription) {
        this.program = program;
        this.ofDescription = ofDescription;
        Places places = Places.of(step);
        from = slot(places.from());
        to = slot(places.to());
        compare = slot(places.compare());
        compareTo = slot(places.compareTo());
        old = slot(places.old());
        byTarget = step.who() == Role.TARGET;
        fills = step.action() instanceof Action.Fill;
        touchesBytes = !(step.action() instanceof Action.Register);
    }

    private @Nullable Slot slot(@Nullable Place place) {
        return place == null ? null : program.slots.add(place);
    }

    void bind(Work work, Scope scope) {
        if (from != null && to != null) {
            work.on(scope.from, scope.to - scope.from, region(from, scope), region(to, scope));
        }
        if (compare != null || old != null) {
            work.with(optional(compare, scope), optional(compareTo, scope), optional(old, scope));
        }
        if (fills) {
            work.fillWith(scope.operation.fillValue);
        }
    }

    private @Nullable Region optional(@Nullable Slot slot, Scope scope) {
        return slot == null ? null : region(slot, scope);
    }

    private Region region(Slot slot, Scope scope) {
        if (!slot.whole()) {
            return scope.frame.fragmentBuffer(slot, program);
        }
        OperationRun operation = scope.operation;
        boolean needsKnowing = slot.targetsUser() && touchesBytes;
        if (needsKnowing) {
            operation.checkReceiveIsMatched();
        }
        if (ofDescription != slot.description()) {
            throw new Violation(
                    "the " + slot.place() + " does not hold the " + (ofDescription ? "description" : "payload"));
        }
        Region region = operation.wholeBuffer(slot);
        if (needsKnowing && byTarget && region.blocks(scope.from, scope.to - scope.from) > 1) {
            operation.checkTargetKnowsLayout();
        }
        return region;
    }
}
