package org.wireplan.cost.graph;

import org.wireplan.schedule.Until;

/**
 * The stages at whose ends a step is posted, completed and arrived.
 *
 * @param handed the NIC has the descriptor, although a CPU that drives the wire is free only at {@code posted}
 */
record Moments(int handed, int posted, int completed, int arrived) {
    Moments(int posted, int completed, int arrived) {
        this(posted, posted, completed, arrived);
    }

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
