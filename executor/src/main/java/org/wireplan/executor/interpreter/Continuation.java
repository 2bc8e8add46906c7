package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
import org.wireplan.schedule.Until;

/**
 * What follows each moment of a flow, or null for nothing. A flow reaches each moment once, in any order. "Then" needs
 * no state while it runs, as the next flow is simply in the continuation of the one before.
 */
record Continuation(
        @Nullable Node posted,
        @Nullable Node arrived,
        @Nullable Node completed) {
    static final Continuation NONE = new Continuation(null, null, null);

    void follow(Until moment, Scope scope) {
        Node next = at(moment);
        if (next != null) {
            next.start(scope);
        }
    }

    /** This continuation, with a node that comes before the others of its moment. */
    Continuation after(Until moment, Node first) {
        Node rest = at(moment);
        Node both = rest == null ? first : new Both(first, rest);
        return new Continuation(
                moment == Until.POSTED ? both : posted,
                moment == Until.ARRIVED ? both : arrived,
                moment == Until.COMPLETED ? both : completed);
    }

    /** What is left of it for a part of a sequence, which may stand for the whole in its posting or in its end. */
    Continuation keeping(boolean posting, boolean end) {
        return new Continuation(posting ? posted : null, end ? arrived : null, end ? completed : null);
    }

    /** The continuation of a nested flow's body: it tells its scope of each moment that something here follows. */
    Continuation fromWithin() {
        Continuation reports = NONE;
        for (Until moment : Until.values()) {
            reports = at(moment) == null ? reports : reports.reporting(moment);
        }
        return reports;
    }

    /** This continuation, or if nothing follows a moment, one that tells the scope of it. */
    Continuation reporting(Until moment) {
        return at(moment) != null ? this : after(moment, new Report(moment));
    }

    private @Nullable Node at(Until moment) {
        if (moment == Until.POSTED) {
            return posted;
        }
        return moment == Until.ARRIVED ? arrived : completed;
    }

    private static final class Both extends Node {
        private final Node first;
        private final Node second;

        Both(Node first, Node second) {
            this.first = first;
            this.second = second;
        }

        @Override
        void start(Scope scope) {
            first.start(scope);
            second.start(scope);
        }
    }

    private static final class Report extends Node {
        private final Until moment;

        Report(Until moment) {
            this.moment = moment;
        }

        @Override
        void start(Scope scope) {
            scope.reached(moment);
        }
    }
}
