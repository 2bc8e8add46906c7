package org.wireplan.cost.throughput;

import java.util.List;
import org.wireplan.cost.graph.Resources;
import org.wireplan.cost.graph.StageGraph;

/** A leg's window, which the operations of a stream share. It issues their fragments in turn. */
final class Credits {
    /** Sets a fragment on its way. */
    interface Launcher {
        void launch(Credits credits, StageGraph graph, Task first, boolean isLast);
    }

    final Leg leg;
    final int index;
    final int cpu;

    private final ReadyQueue queue;
    private final Launcher launcher;
    private final Task[] firstTasks;
    private int waiting;
    private int nextFragment;
    private int room;
    private int blocked;
    private boolean due;

    Credits(Leg leg, int index, long sizeBytes, ReadyQueue queue, Launcher launcher) {
        this.leg = leg;
        this.index = index;
        this.cpu = Resources.cpu(leg.last().starter);
        this.queue = queue;
        this.launcher = launcher;
        this.room = leg.window();
        List<StageGraph> fragments = leg.fragments();
        firstTasks = new Task[fragments.size()];
        for (int i = 0; i < firstTasks.length; i++) {
            boolean repeats = i > 0 && fragments.get(i).equals(fragments.get(i - 1));
            firstTasks[i] = repeats ? firstTasks[i - 1] : Task.first(fragments.get(i), sizeBytes);
        }
    }

    /** An operation gets to this leg. */
    ReadyQueue.Job joining() {
        return new ReadyQueue.Job() {
            @Override
            void run() {
                if (leg.window() == 0) {
                    launch(firstTasks.length - 1);
                } else {
                    waiting++;
                    open();
                }
            }
        };
    }

    /** A fragment gives up its place in the window. */
    ReadyQueue.Job leaving() {
        return new ReadyQueue.Job() {
            @Override
            void run() {
                room++;
                open();
            }
        };
    }

    /** Nothing is issued while one of the starter's posts waits for a slot. */
    void block(int posts) {
        blocked += posts;
    }

    void open() {
        if (!due && waiting > 0 && room > 0 && blocked == 0) {
            due = true;
            queue.lastOnCpu(cpu, queue.now(), new Issue());
        }
    }

    private void launch(int fragment) {
        launcher.launch(this, leg.fragments().get(fragment), firstTasks[fragment], fragment == firstTasks.length - 1);
    }

    private final class Issue extends ReadyQueue.Job {
        @Override
        void run() {
            due = false;
            if (blocked > 0) {
                return;
            }
            int fragment = nextFragment;
            nextFragment = (nextFragment + 1) % firstTasks.length;
            room--;
            if (nextFragment == 0 && --waiting > 0 && room > 0) {
                due = true;
                queue.afreshOnCpu(cpu, queue.now(), new Issue());
            }
            open();
            launch(fragment);
        }
    }
}
