package org.wireplan.cost.latency;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Until;

/** Hears of the work that an operation gives the machine, one lone step or pipeline after the other. */
@FunctionalInterface
public interface StageObserver {
    /** This many fragments pass through {@code graph}. */
    void add(StageGraph graph, Line times);

    /** The next item starts at this moment of the one before it. */
    default void waitFor(Until moment) {}

    /** Before an item's fragments. */
    default void open(Flow item, Path begin, @Nullable Backlog backlog) {}

    /** After them, with the times of the last. */
    default void close(Flow item, Timing last) {}
}
