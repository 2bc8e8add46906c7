package org.wireplan.cost.graph;

import org.wireplan.schedule.Until;

/** The stages at whose ends a step is posted, completed and arrived. */
record Moments(int posted, int completed, int arrived) {
    static Moments all(int stage) {
        return new Moments(stage, stage, stage);
    }

    int at(Until moment) {
        return switch (moment) {
            case POSTED -> posted;
            case COMPLETED -> completed;
            case ARRIVED -> arrived;
        };
    }
}
