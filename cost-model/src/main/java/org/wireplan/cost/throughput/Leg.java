package org.wireplan.cost.throughput;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.Line;
import org.wireplan.schedule.Until;

/**
 * One item of a flow's top level, as its fragments.
 *
 * @param repeats null unless there are too many to list, and one stands for this many
 * @param window 0 for a lone step
 * @param waitsFor the moment of the leg before at which this one starts
 */
record Leg(List<StageGraph> fragments, @Nullable Line repeats, int window, Until waitsFor) {
    StageGraph last() {
        return fragments.get(fragments.size() - 1);
    }

    /** Whether it is a pipeline whose fragments compete for a CPU more than once. */
    boolean comesBackTwice() {
        return window > 0 && last().occupancy.comesBackTwice();
    }
}
