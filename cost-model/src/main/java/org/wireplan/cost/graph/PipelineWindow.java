package org.wireplan.cost.graph;

/** Fragment {@code i + size} cannot begin before fragment {@code i} has ended the stage {@code freedAt}. */
public record PipelineWindow(int size, int freedAt) {

    /** The pipeline's own window, or the NIC's queue if that is the smaller. */
    public static PipelineWindow of(int fragments, StageGraph graph, int queueDepth) {
        int together = 0;
        int freedAt = graph.finished;
        for (StageGraph.Slot slot : graph.slots) {
            if (slot.who() == graph.starter && (together == 0 || graph.isFront(slot.taken()))) {
                together++;
                freedAt = slot.freed();
            }
        }
        int queued = together == 0 ? Integer.MAX_VALUE : Math.max(1, queueDepth / together);
        return fragments <= queued
                ? new PipelineWindow(fragments, graph.finished)
                : new PipelineWindow(queued, freedAt);
    }
}
