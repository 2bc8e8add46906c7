package org.wireplan.cost.throughput;

import org.wireplan.cost.graph.Resources;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.CostKind;

/** A stage at one size, with all that a stream looks up each time that a fragment passes it. */
final class Task {
    final int index;
    final Stage stage;
    final double nanos;
    final double occupancyNanos;
    final Task[] followers;

    /** The NIC whose descriptor this takes to the wire, if it does. */
    final int nic;

    /** The CPU in whose queue its end frees a slot, if it does. */
    final int freesSlotOf;

    private Task(StageGraph graph, int index, long sizeBytes, Task[] later) {
        this.index = index;
        stage = graph.get(index);
        nanos = Math.max(0, stage.at(sizeBytes));
        occupancyNanos = Math.max(0, stage.occupancy().at(sizeBytes));
        int[] following = graph.followers(index);
        followers = new Task[following.length];
        for (int i = 0; i < followers.length; i++) {
            followers[i] = later[following[i]];
        }
        nic = nicBefore(graph, stage);
        freesSlotOf = slotFreedBy(graph, index);
    }

    /** The task with which a graph starts. */
    static Task first(StageGraph graph, long sizeBytes) {
        Task[] tasks = new Task[graph.size()];
        for (int i = tasks.length - 1; i >= 0; i--) {
            tasks[i] = new Task(graph, i, sizeBytes, tasks);
        }
        return tasks[0];
    }

    private static int nicBefore(StageGraph graph, Stage stage) {
        for (int i = stage.after(); i != Stage.START; i = graph.get(i).after()) {
            CostKind work = graph.get(i).work();
            if (work != CostKind.FETCH && work != CostKind.GPU_LATENCY) {
                return work == CostKind.GAP ? graph.get(i).resource() : Resources.NONE;
            }
        }
        return Resources.NONE;
    }

    private static int slotFreedBy(StageGraph graph, int index) {
        for (StageGraph.Slot slot : graph.slots) {
            if (slot.freed() == index) {
                return Resources.cpu(slot.who());
            }
        }
        return Resources.NONE;
    }
}
