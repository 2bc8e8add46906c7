package org.wireplan.executor.fabric;

import org.wireplan.operation.Role;

/** A step that needs a turn on its CPU, but no time and no hardware. */
final class Nothing extends Verb {
    Nothing(Costs costs, Role who) {
        super(costs, who);
    }

    @Override
    public Work newWork(Listener listener) {
        return new Work(listener) {
            @Override
            public void start() {
                advance();
            }

            @Override
            void advance() {
                skip();
            }
        };
    }
}
