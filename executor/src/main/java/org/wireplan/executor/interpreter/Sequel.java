package org.wireplan.executor.interpreter;

import org.wireplan.schedule.Until;

/**
 * What follows each moment of a flow, in order. A flow reaches each moment once, in any order. "Then" needs no state
 * while it runs, as the next flow is simply in the sequel of the one before.
 */
final class Sequel {
    private static final Node[] NOTHING = {};

    static final Sequel NONE = new Sequel(NOTHING, NOTHING, NOTHING);

    private final Node[] posted;
    private final Node[] arrived;
    private final Node[] completed;

    private Sequel(Node[] posted, Node[] arrived, Node[] completed) {
        this.posted = posted;
        this.arrived = arrived;
        this.completed = completed;
    }

    void follow(Until moment, Scope scope) {
        for (Node node : at(moment)) {
            node.start(scope);
        }
    }

    /** This sequel, with a node that comes before the others of its moment. */
    Sequel after(Until moment, Node first) {
        Node[] rest = at(moment);
        Node[] nodes = new Node[rest.length + 1];
        nodes[0] = first;
        System.arraycopy(rest, 0, nodes, 1, rest.length);
        return new Sequel(
                moment == Until.POSTED ? nodes : posted,
                moment == Until.ARRIVED ? nodes : arrived,
                moment == Until.COMPLETED ? nodes : completed);
    }

    /** What is left of it for a part of a sequence, which may stand for the whole in its posting or in its end. */
    Sequel keeping(boolean posting, boolean end) {
        return new Sequel(posting ? posted : NOTHING, end ? arrived : NOTHING, end ? completed : NOTHING);
    }

    /** The sequel of a nested flow's body: it tells its scope of each moment that something here follows. */
    Sequel fromWithin() {
        Sequel reports = NONE;
        for (Until moment : Until.values()) {
            reports = at(moment).length == 0 ? reports : reports.reporting(moment);
        }
        return reports;
    }

    /** This sequel, or if nothing follows a moment, one that tells the scope of it. */
    Sequel reporting(Until moment) {
        return at(moment).length > 0 ? this : after(moment, new Report(moment));
    }

    private Node[] at(Until moment) {
        if (moment == Until.POSTED) {
            return posted;
        }
        return moment == Until.ARRIVED ? arrived : completed;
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
