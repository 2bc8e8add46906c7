package org.wireplan.executor.interpreter;

import org.wireplan.schedule.Until;

/** Runs a body in the first use of the buffers, and is over at once in any other. The two have the same sequel. */
final class FirstUseNode extends Node {
    private final Node body;
    private final Sequel sequel;

    FirstUseNode(Node body, Sequel sequel) {
        this.body = body;
        this.sequel = sequel;
    }

    @Override
    void start(Scope scope) {
        if (scope.operation.isFirstUse()) {
            body.start(scope);
            return;
        }
        sequel.follow(Until.POSTED, scope);
        sequel.follow(Until.ARRIVED, scope);
        sequel.follow(Until.COMPLETED, scope);
    }
}
