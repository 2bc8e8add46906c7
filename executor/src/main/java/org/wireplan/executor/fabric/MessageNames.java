package org.wireplan.executor.fabric;

import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Step;

/** Names an active message for a trace, by what it carries and what has happened before it. */
final class MessageNames {
    private MessageNames() {}

    @SuppressWarnings("ReferenceEquality") // A flow may send equal messages for different ends.
    static String of(Action.Message message, Role who, Flow flow, Operation op) {
        if (op.kind() == OperationKind.BARRIER) {
            return "barrier signal";
        }
        boolean moved = false;
        boolean byRdma = false;
        boolean describing = false;
        for (Step step : flow.steps()) {
            Action action = step.action();
            if (action == message) {
                break;
            }
            if (action instanceof Action.Copy copy && step.who() == Role.ORIGIN) {
                describing = copy.from().buffer() == Place.Buffer.DESCRIPTION;
            }
            if (action.isPosted()) {
                byRdma = !step.isMessage() && step.who() == who;
            }
            moved |= !describing && !action.reachedByNic().isEmpty();
        }
        if (message.cargo() != null) {
            return describing && who == Role.ORIGIN
                    ? "layout"
                    : message.cargo().to().content() == Place.Content.RESULT ? "old values" : "data";
        }
        if (byRdma) {
            return "FIN";
        }
        if (op.kind() == OperationKind.SEND && !moved) {
            return who == Role.ORIGIN ? "RTS" : "CTS";
        }
        return who == Role.ORIGIN && !moved ? "request" : "reply";
    }
}
