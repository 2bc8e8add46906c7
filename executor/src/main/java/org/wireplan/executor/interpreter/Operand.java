package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Violation;
import org.wireplan.executor.memory.Region;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** A buffer that a step names. It finds the region for each run, and checks that the step's rank may know of it. */
final class Operand {
    private final Slot slot;
    private final boolean ofDescription;
    private final boolean needsMatch;
    private final boolean needsLayout;
    private final boolean needsChecks;

    private Operand(Program program, Step step, Place place, boolean ofDescription) {
        this.slot = program.slots.of(place);
        this.ofDescription = ofDescription;
        // Pinning a buffer needs neither a match nor its layout's description.
        boolean walksWindow = slot.kind == Slot.Kind.WINDOW && !(step.action() instanceof Action.Register);
        needsMatch = walksWindow && program.receiveIsLate;
        needsLayout = walksWindow && step.who() == Role.TARGET && !program.targetOwnsLayout;
        needsChecks = needsMatch || needsLayout || isMisplaced();
    }

    static @Nullable Operand of(Program program, Step step, @Nullable Place place, boolean ofDescription) {
        return place == null ? null : new Operand(program, step, place, ofDescription);
    }

    Region in(Scope scope) {
        if (needsChecks) {
            check(scope);
        }
        return slot.in(scope);
    }

    private void check(Scope scope) {
        if (needsMatch) {
            scope.operation.checkReceiveIsMatched();
        }
        if (isMisplaced()) {
            throw new Violation(
                    "the " + slot.place + " does not hold the " + (ofDescription ? "description" : "payload"));
        }
        if (needsLayout && slot.in(scope).blocks(scope.from, scope.to - scope.from) > 1) {
            scope.operation.checkTargetKnowsLayout();
        }
    }

    private boolean isMisplaced() {
        return slot.kind != Slot.Kind.FRAGMENT && ofDescription != (slot.place.buffer() == Place.Buffer.DESCRIPTION);
    }
}
