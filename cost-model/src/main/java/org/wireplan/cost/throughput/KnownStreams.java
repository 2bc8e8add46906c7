package org.wireplan.cost.throughput;

import java.nio.DoubleBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.schedule.Milestone;

/**
 * The periods of the streams that were simulated lately. A stream is simulated at a size on a grid, so neighbouring
 * sizes, and machines that differ in something else, ask for the same one again and again.
 */
final class KnownStreams {
    private static final int MOST_KEPT = 4096;
    private static final Map<DoubleBuffer, Double> PERIODS = new ConcurrentHashMap<>();

    private KnownStreams() {}

    static double periodNanos(List<Leg> legs, long sizeBytes, int queueDepth, int resources, int underWay) {
        DoubleStream.Builder figures =
                DoubleStream.builder().add(queueDepth).add(resources).add(underWay);
        legs.forEach(leg -> describe(leg, sizeBytes, figures));
        DoubleBuffer stream = DoubleBuffer.wrap(figures.build().toArray());
        Double period = PERIODS.get(stream);
        if (period == null) {
            period = new StreamSimulation(legs, sizeBytes, queueDepth, resources).periodNanos(underWay);
            if (PERIODS.size() >= MOST_KEPT) {
                PERIODS.clear();
            }
            PERIODS.put(stream, period);
        }
        return period;
    }

    /** All that a {@link StreamSimulation} reads of a leg. */
    @SuppressWarnings("EnumOrdinal") // The numbers are only compared, within one run.
    private static void describe(Leg leg, long sizeBytes, DoubleStream.Builder figures) {
        List<StageGraph> fragments = leg.fragments();
        figures.add(leg.window()).add(leg.waitsFor().ordinal()).add(fragments.size());
        for (int i = 0; i < fragments.size(); i++) {
            StageGraph graph = fragments.get(i);
            if (i > 0 && graph.equals(fragments.get(i - 1))) {
                figures.add(-1);
                continue;
            }
            figures.add(graph.size()).add(graph.starter.ordinal()).add(graph.stageAt(Milestone.COMPLETE));
            figures.add(graph.posted)
                    .add(graph.arrived)
                    .add(graph.completed)
                    .add(graph.finished)
                    .add(graph.slots.size());
            graph.slots.forEach(slot -> figures.add(slot.who().ordinal()).add(slot.freed()));
            for (Stage stage : graph.stages()) {
                figures.add(stage.kind().ordinal()).add(stage.work().ordinal()).add(stage.resource());
                figures.add(stage.after())
                        .add(stage.alsoAfter())
                        .add(stage.at(sizeBytes))
                        .add(stage.occupancy().at(sizeBytes));
            }
        }
    }
}
