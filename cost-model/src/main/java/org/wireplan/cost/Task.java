package org.wireplan.cost;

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

    private Task(Chain chain, int index, long sizeBytes, Task[] later) {
        this.index = index;
        stage = chain.get(index);
        nanos = Math.max(0, stage.at(sizeBytes));
        occupancyNanos = Math.max(0, stage.occupancy().at(sizeBytes));
        int[] following = chain.followers(index);
        followers = new Task[following.length];
        for (int i = 0; i < followers.length; i++) {
            followers[i] = later[following[i]];
        }
        nic = nicBefore(chain, stage);
        freesSlotOf = slotFreedBy(chain, index);
    }

    /** The task with which a chain starts. */
    static Task first(Chain chain, long sizeBytes) {
        Task[] tasks = new Task[chain.size()];
        for (int i = tasks.length - 1; i >= 0; i--) {
            tasks[i] = new Task(chain, i, sizeBytes, tasks);
        }
        return tasks[0];
    }

    private static int nicBefore(Chain chain, Stage stage) {
        for (int i = stage.after(); i != Stage.START; i = chain.get(i).after()) {
            Work work = chain.get(i).work();
            if (work != Work.FETCH && work != Work.GPU_LATENCY) {
                return work == Work.GAP ? chain.get(i).resource() : Resources.NONE;
            }
        }
        return Resources.NONE;
    }

    private static int slotFreedBy(Chain chain, int index) {
        for (Chain.Slot slot : chain.slots) {
            if (slot.freed() == index) {
                return Resources.cpu(slot.who());
            }
        }
        return Resources.NONE;
    }
}
