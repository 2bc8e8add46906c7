package org.wireplan.executor.interpreter;

import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** Marks a milestone for the range of a step that has reached a moment. */
final class MarkNode extends Node {
    private final Milestone milestone;
    private final Until moment;
    private final RetryNode.InLoop inLoop;
    private final boolean besidePayload;

    MarkNode(Step.Mark mark, RetryNode.InLoop inLoop, boolean besidePayload) {
        this.milestone = mark.milestone();
        this.moment = mark.moment();
        this.inLoop = inLoop;
        this.besidePayload = besidePayload;
    }

    @Override
    void start(Scope scope) {
        OperationRun operation = scope.operation;
        if (operation.isAborted() || (scope.loop != null && !scope.loop.counts(inLoop, moment))) {
            return;
        }
        if (milestone == Milestone.SOURCE_FREE) {
            operation.markSourceFree(scope.from, besidePayload ? scope.from : scope.to);
        } else if (milestone == Milestone.DELIVERED) {
            operation.markDelivered();
        } else {
            operation.markComplete();
        }
    }
}
