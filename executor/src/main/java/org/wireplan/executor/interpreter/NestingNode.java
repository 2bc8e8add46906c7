package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
import org.wireplan.schedule.Until;

/** A flow that runs others in a scope of its own. It keeps ended scopes for later use. */
abstract class NestingNode extends Node {
    private final Continuation continuation;
    private @Nullable Nested idle;

    NestingNode(Continuation continuation) {
        this.continuation = continuation;
    }

    abstract Nested newScope();

    @Override
    void start(Scope parent) {
        start(parent, parent.from, parent.to);
    }

    final void start(Scope parent, long from, long to) {
        Nested scope = idle == null ? newScope() : idle;
        idle = scope.nextIdle;
        parent.hold();
        scope.parent = parent;
        scope.operation = parent.operation;
        scope.frame = parent.frame;
        scope.loop = parent.loop;
        scope.from = from;
        scope.to = to;
        scope.hold();
        scope.begin();
        scope.release();
    }

    /** One run of the node. By default it reaches each moment when its body does. */
    @SuppressWarnings("NullAway.Init") // start sets the parent
    abstract class Nested extends Scope {
        private Scope parent;
        private @Nullable Nested nextIdle;

        abstract void begin();

        @Override
        void reached(Until moment) {
            continuation.follow(moment, parent);
        }

        @Override
        final void end() {
            nextIdle = idle;
            idle = this;
            parent.release();
        }
    }

    /** A run that reaches each moment when all its children have. */
    abstract class Group extends Nested {
        private long unposted;
        private long incomplete;
        private long underWay;

        final void expect(long children) {
            unposted = children;
            incomplete = children;
            underWay = children;
        }

        @Override
        final void reached(Until moment) {
            long left = switch (moment) {
                case POSTED -> --unposted;
                case COMPLETED -> --incomplete;
                case ARRIVED -> --underWay;
            };
            if (left == 0) {
                super.reached(moment);
            }
        }
    }
}
