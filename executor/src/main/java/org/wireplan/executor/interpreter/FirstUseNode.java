package org.wireplan.executor.interpreter;

import org.wireplan.schedule.Until;

/** Runs a body in the first use of the buffers, and is over at once in any other. The two have the same continuation. */
final class FirstUseNode extends Node {
    private final Node body;
    private final Continuation continuation;

    FirstUseNode(Node body, Continuation continuation) {
        this.body = body;
        this.continuation = continuation;
    }

    @Override
    void start(Scope scope) {
        if (scope.operation.isFirstUse()) {
            body.start(scope);
            return;
        }
        continuation.follow(Until.POSTED, scope);
        continuation.follow(Until.ARRIVED, scope);
        continuation.follow(Until.COMPLETED, scope);
    }
}
