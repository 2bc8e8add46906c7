package org.wireplan.cost;

import static org.wireplan.cost.Stage.Kind.CONTINUING;
import static org.wireplan.cost.Stage.Kind.DELAY;
import static org.wireplan.cost.Stage.Kind.QUEUED;
import static org.wireplan.cost.Stage.Kind.TRAILING;
import static org.wireplan.cost.Stage.START;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Until;

/** The stages that one fragment passes through, each after those that it waits for. */
final class Chain {
    /** A descriptor holds a place in {@code who}'s queue from the start of one stage to the end of another. */
    record Slot(Role who, int taken, int freed) {}

    final List<Slot> slots = new ArrayList<>(2);
    final Role starter;
    final Turns turns;

    /** The stages at whose end the whole chain counts as posted, completed and arrived. */
    int posted = START;

    int completed = START;
    int arrived = START;

    /** The last stage whose end the starter sees, which frees the fragment's place in the window. */
    int finished = START;

    /** Whether the other rank has taken a step. */
    boolean handedOver;

    private int sourceFree = START;
    private int delivered = START;
    private int complete = START;

    private Stage[] stages = new Stage[16];
    private int size;
    private boolean hindersItself;
    private int @Nullable [][] followers;

    Chain(Role starter, int resources) {
        this.starter = starter;
        this.turns = new Turns(starter, resources);
    }

    int size() {
        return size;
    }

    Stage get(int index) {
        return stages[index];
    }

    List<Stage> stages() {
        return Arrays.asList(stages).subList(0, size);
    }

    int delay(int after, Work work, double nanos) {
        return nanos == 0 ? after : add(new Stage(DELAY, work, Resources.NONE, Line.of(nanos), null, after, START));
    }

    /** Waits for two stages. */
    int join(int after, int alsoAfter) {
        return add(new Stage(DELAY, Work.QUEUEING, Resources.NONE, Line.ZERO, null, after, alsoAfter));
    }

    int queued(int after, Work work, int resource, Line duration) {
        return addTurn(new Stage(QUEUED, work, resource, duration, null, after, START));
    }

    int continuing(int after, Work work, Role who, Line duration) {
        Stage stage = new Stage(CONTINUING, work, Resources.cpu(who), duration, null, after, START);
        if (!isFront(after)) {
            return addTurn(stage);
        }
        turns.addToFront(stage);
        return add(stage);
    }

    /** A descriptor goes straight through its NIC, but keeps the next one out for the gap. */
    int gap(int after, int nic, double nanos) {
        hindersItself |= turns.uses(nic);
        return addTurn(new Stage(QUEUED, Work.GAP, nic, Line.ZERO, Path.of(Work.GAP, nanos), after, START));
    }

    /** The last packet's way over the further hops, which the whole of {@code wire} must pass. */
    int hops(int after, int resource, Line duration, Line wire) {
        return add(new Stage(TRAILING, Work.HOPS, resource, duration, Path.of(Work.WIRE, wire), after, START));
    }

    private int addTurn(Stage stage) {
        turns.add(size, stage);
        return add(stage);
    }

    private int add(Stage stage) {
        if (size == stages.length) {
            stages = Arrays.copyOf(stages, 2 * size);
        }
        hindersItself |= stage.after() != size - 1 || stage.alsoAfter() != START;
        stages[size] = stage;
        return size++;
    }

    /** The milestone is reached no sooner than the end of this stage. */
    void mark(Milestone milestone, int stage) {
        int before = stageAt(milestone);
        int both = before == START || before == stage ? stage : join(before, stage);
        switch (milestone) {
            case SOURCE_FREE -> sourceFree = both;
            case DELIVERED -> delivered = both;
            case COMPLETE -> complete = both;
        }
    }

    /** The stage at whose end a milestone is reached, or {@link Stage#START} if this chain does not mark it. */
    int stageAt(Milestone milestone) {
        return switch (milestone) {
            case SOURCE_FREE -> sourceFree;
            case DELIVERED -> delivered;
            case COMPLETE -> complete;
        };
    }

    int stageAt(Until moment) {
        return new Moments(posted, completed, arrived).at(moment);
    }

    /** The stages that wait for this one. Only for a chain that is whole. */
    int[] followers(int index) {
        if (followers == null) {
            followers = new int[size][];
            int[] found = new int[size];
            for (int before = 0; before < size; before++) {
                int count = 0;
                for (int i = before + 1; i < size; i++) {
                    if (stages[i].after() == before || stages[i].alsoAfter() == before) {
                        found[count++] = i;
                    }
                }
                followers[before] = Arrays.copyOf(found, count);
            }
        }
        return followers[index];
    }

    /** Whether a stage can find its resource still taken by an earlier one: the chain forks, or uses a NIC twice. */
    boolean hindersItself() {
        return hindersItself;
    }

    /** How long this fragment keeps the next out of a stage, or null if fragments do not queue there. */
    @Nullable
    Path turnAt(int index) {
        return turns.at(index, stages[index]);
    }

    /** Whether a stage belongs to the piece of CPU work that starts the fragment. */
    boolean isFront(int index) {
        for (int i = index; i != START; i = stages[i].after()) {
            if (stages[i].kind() != CONTINUING) {
                return false;
            }
        }
        return true;
    }
}
