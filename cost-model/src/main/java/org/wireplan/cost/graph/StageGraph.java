package org.wireplan.cost.graph;

import static org.wireplan.cost.graph.Stage.Kind.CONTINUING;
import static org.wireplan.cost.graph.Stage.Kind.DELAY;
import static org.wireplan.cost.graph.Stage.Kind.QUEUED;
import static org.wireplan.cost.graph.Stage.Kind.TRAILING;
import static org.wireplan.cost.graph.Stage.START;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Until;

/** The stages that one fragment passes through, each after those that it waits for. */
public final class StageGraph {
    /** A descriptor holds a place in {@code who}'s queue from the start of one stage to the end of another. */
    public record Slot(Role who, int taken, int freed) {}

    /** The stages in which a train takes its wire, and at whose ends it has left and has reached the other NIC. */
    public record Crossing(int wire, int sent, int arrived, Line wireBytes) {}

    public final List<Slot> slots = new ArrayList<>(2);
    public final List<Crossing> crossings = new ArrayList<>(2);
    public final Role starter;
    public final Occupancy occupancy;

    /** The stages at whose end the whole graph counts as posted, completed and arrived. */
    public int posted = START;

    public int completed = START;
    public int arrived = START;

    /** The last stage whose end the starter sees, which frees the fragment's place in the window. */
    public int finished = START;

    /** Whether the other rank has taken a step. */
    public boolean handedOver;

    /** Whether a step starts before the one before it is over. */
    boolean overlapsSteps;

    private int sourceFree = START;
    private int delivered = START;
    private int complete = START;

    private Stage[] stages = new Stage[16];
    private int size;
    private boolean hindersItself;
    private int @Nullable [][] followers;

    public StageGraph(Role starter, int resources) {
        this.starter = starter;
        this.occupancy = new Occupancy(starter, resources);
    }

    public int size() {
        return size;
    }

    public Stage get(int index) {
        return stages[index];
    }

    public List<Stage> stages() {
        return Arrays.asList(stages).subList(0, size);
    }

    int delay(int after, CostKind work, double nanos) {
        return nanos == 0 ? after : add(new Stage(DELAY, work, Resources.NONE, Line.of(nanos), null, after, START));
    }

    /** Waits for two stages. */
    int join(int after, int alsoAfter) {
        return add(new Stage(DELAY, CostKind.QUEUEING, Resources.NONE, Line.ZERO, null, after, alsoAfter));
    }

    /** Keeps a descriptor behind the one before it on a wire, though that may take longer to fetch. */
    int inOrderOn(int wire, int after) {
        for (int i = overlapsSteps ? size - 1 : START; i != START; i--) {
            if (stages[i].resource() == wire) {
                return join(after, i);
            }
        }
        return after;
    }

    int queued(int after, CostKind work, int resource, Line duration) {
        return addTurn(new Stage(QUEUED, work, resource, duration, null, after, START));
    }

    int continuing(int after, CostKind work, Role who, Line duration) {
        Stage stage = new Stage(CONTINUING, work, Resources.cpu(who), duration, null, after, START);
        if (!isFront(after)) {
            return addTurn(stage);
        }
        occupancy.addToFront(stage);
        return add(stage);
    }

    /** A descriptor goes straight through its NIC, but keeps the next one out for the gap. */
    int gap(int after, int nic, double nanos) {
        hindersItself |= occupancy.uses(nic);
        return addTurn(new Stage(QUEUED, CostKind.GAP, nic, Line.ZERO, Path.of(CostKind.GAP, nanos), after, START));
    }

    /** The last packet's way over the further hops, which the whole of {@code wire} must pass. */
    int hops(int after, int resource, Line duration, Line wire) {
        return add(new Stage(TRAILING, CostKind.HOPS, resource, duration, Path.of(CostKind.WIRE, wire), after, START));
    }

    private int addTurn(Stage stage) {
        occupancy.add(size, stage);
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

    /** The stage at whose end a milestone is reached, or {@link Stage#START} if this graph does not mark it. */
    public int stageAt(Milestone milestone) {
        return switch (milestone) {
            case SOURCE_FREE -> sourceFree;
            case DELIVERED -> delivered;
            case COMPLETE -> complete;
        };
    }

    public int stageAt(Until moment) {
        return new Moments(posted, completed, arrived).at(moment);
    }

    /** The stages that wait for this one. Only for a graph that is whole. */
    public int[] followers(int index) {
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

    /** Whether a stage can find its resource still taken by an earlier one: the graph forks, or uses a NIC twice. */
    public boolean hindersItself() {
        return hindersItself;
    }

    /** How long this fragment keeps the next out of a stage, or null if fragments do not queue there. */
    @Nullable
    public Path turnAt(int index) {
        return occupancy.at(index, stages[index]);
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
