package org.wireplan.cost.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Milestone;

/** One operation under way. */
final class Flight {
    final Lane lane;
    private final Consumer<Milestone> reached;
    private final int[] passed;
    private int untilSourceFree;
    private int untilDelivered;
    private int untilComplete;
    private boolean receivePosted;
    private @Nullable List<Runnable> unmatched;

    Flight(Lane lane, boolean receivePosted, Consumer<Milestone> reached) {
        this.lane = lane;
        this.receivePosted = receivePosted;
        this.reached = reached;
        passed = new int[lane.course.legs.size()];
        untilSourceFree = lane.course.marks(Milestone.SOURCE_FREE);
        untilDelivered = lane.course.marks(Milestone.DELIVERED);
        untilComplete = lane.course.marks(Milestone.COMPLETE);
    }

    void start() {

        begin(0);
    }

    void postReceive() {
        receivePosted = true;
        if (unmatched != null) {
            unmatched.forEach(lane.rank(Role.TARGET).cpu()::run);
        }
    }

    /** Without a receive, the job runs again when that is posted. */
    boolean matches(Runnable job) {
        if (!receivePosted) {
            unmatched = unmatched == null ? new ArrayList<>(1) : unmatched;
            unmatched.add(job);
        }
        return receivePosted;
    }

    void mark(Milestone milestone) {
        int left = switch (milestone) {
            case SOURCE_FREE -> --untilSourceFree;
            case DELIVERED -> --untilDelivered;
            case COMPLETE -> --untilComplete;
        };
        if (left == 0) {
            reached.accept(milestone);
        }
    }

    /** A fragment of one leg has got to what a later one waits for. */
    void pass(int leg, int later) {
        if (++passed[later] == lane.course.legs.get(leg).fragments().size()) {
            begin(later);
        }
    }

    private void begin(int index) {
        Course.Leg leg = lane.course.legs.get(index);

        if (leg.window() > 0) {
            lane.window(index).join(this);
        } else {
            new Fragment(this, index).ready(leg.fragments().get(0));
        }
    }
}
