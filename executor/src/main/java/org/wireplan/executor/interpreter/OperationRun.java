package org.wireplan.executor.interpreter;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Violation;
import org.wireplan.executor.memory.Filler;
import org.wireplan.executor.memory.Region;
import org.wireplan.executor.memory.Tile;
import org.wireplan.operation.Pinning;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Milestone;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Until;

/** One operation in flight: its buffers, its milestones, what its target knows, and whether it was aborted. */
@SuppressWarnings("NullAway.Init") // its route lends it to an owner
public final class OperationRun extends Scope {
    /** Whoever issued the operation. */
    public interface Owner {
        /** The schedule says that this range of the source may be used again. */
        default void sourceFree(OperationRun run, long from, long to) {}

        void reached(OperationRun run, Milestone milestone);

        /** Nothing of it is left in any queue, whether it was aborted or not. */
        void ended(OperationRun run);
    }

    /** Follows the arrival of a message whose header describes the target's layout. */
    static final Node DESCRIBE_LAYOUT = new Node() {
        @Override
        void start(Scope scope) {
            scope.operation.described = true;
        }
    };

    final Route route;

    byte fillValue;

    @Nullable
    OperationRun nextIdle;

    private Owner owner;
    private List<StepNode.StepRun> awaitingReceive = List.of();
    private @Nullable String problem;
    private long untilSourceFree;
    private long untilDelivered;
    private long untilComplete;
    private byte milestonesLeft;
    private boolean used;
    private boolean firstUse;
    private boolean receivePosted;
    private boolean matched;
    private boolean described;
    private boolean complete;
    private boolean failed;

    OperationRun(Route route) {
        super(route.program.slots.count());
        this.route = route;
        operation = this;
        to = route.program.sizeBytes;
    }

    void lendTo(Owner borrower, boolean isFirstUse) {
        owner = borrower;
        firstUse = isFirstUse;
    }

    /** Whether it has run before, and still has the buffers of that time. */
    public boolean isUsed() {
        return used;
    }

    /** Gives it a buffer that holds the whole payload. After the first use, one that is registered once is so. */
    public void put(Region region) {
        Program program = route.program;
        if (!firstUse && region.pinning() == Pinning.UNREGISTERED && program.outline.registersOnce(region.place)) {
            region.pin();
        }
        Slot slot = program.slots.find(region.place);
        if (slot != null) {
            regions[slot.index()] = region;
        }
    }

    /** Sets what a memset stores. */
    public void fillWith(byte value) {
        fillValue = value;
    }

    public void start(boolean isReceivePosted) {
        Program program = route.program;
        Marks marks = firstUse ? program.outline.firstUseMarks : program.outline.laterMarks;
        untilSourceFree = marks.sourceFree;
        untilDelivered = marks.delivered;
        untilComplete = marks.complete;
        milestonesLeft = 3;
        used = true;
        receivePosted = isReceivePosted;
        matched = !program.receiveIsLate;
        described = program.targetOwnsLayout;
        complete = false;
        failed = false;
        problem = null;
        openAsFrame();
        hold();
        program.root.start(this);
        release();
    }

    /** The user's buffers are given, and the others come on first use. */
    Region wholeBuffer(Slot slot) {
        Region region = regions[slot.index()];
        return region != null ? region : allocate(slot);
    }

    private Region allocate(Slot slot) {
        Program program = route.program;
        long bytes = slot.description() ? program.outline.descriptionBytes : program.sizeBytes;
        slot.checkHolds(bytes);
        long address = program.memory.allocate(bytes);
        if (slot.place().equals(Slots.DESCRIPTION)) {
            Tile.random(program.memory, bytes, bytes).fill(0, address, bytes);
        } else {
            program.memory.fill(address, bytes, Filler.STALE);
        }
        Region region = new Region(program.memory, slot.place(), program.costs.op).at(address);
        put(region);
        return region;
    }

    boolean isFirstUse() {
        return firstUse;
    }

    public boolean isComplete() {
        return complete;
    }

    void mark(Milestone milestone, long first, long end) {
        if (isAborted()) {
            return;
        }
        long left;
        if (milestone == Milestone.SOURCE_FREE) {
            owner.sourceFree(this, first, end);
            left = --untilSourceFree;
        } else {
            left = milestone == Milestone.DELIVERED ? --untilDelivered : --untilComplete;
        }
        if (left == 0) {
            milestonesLeft--;
            complete |= milestone == Milestone.COMPLETE;
            owner.reached(this, milestone);
        }
    }

    /** Whether the receive is posted. If not, the step runs again once it is. */
    boolean match(StepNode.StepRun step) {
        if (!receivePosted) {
            awaitingReceive = new ArrayList<>(awaitingReceive);
            awaitingReceive.add(step);
        }
        matched |= receivePosted;
        return receivePosted;
    }

    public void postReceive() {
        receivePosted = true;
        awaitingReceive.forEach(StepNode.StepRun::resume);
        awaitingReceive = List.of();
    }

    void checkReceiveIsMatched() {
        if (!matched) {
            throw new Violation("the receive is late, so its buffer is unknown until a match");
        }
    }

    void checkTargetKnowsLayout() {
        described = described || targetHasDescription();
        if (!described) {
            throw new Violation("the target walks a layout whose description it has not got");
        }
    }

    private boolean targetHasDescription() {
        Program program = route.program;
        long bytes = program.outline.descriptionBytes;
        return bytes > 0
                && program.memory.mismatch(address(Slots.DESCRIPTION), address(Slots.DESCRIPTION_COPY), bytes) < 0;
    }

    private long address(Place description) {
        return wholeBuffer(Objects.requireNonNull(route.program.slots.find(description)))
                .address(0);
    }

    /** No further step does anything. The first reason stands. */
    public void abort(String reason) {
        if (problem == null) {
            problem = reason;
            postReceive();
        }
    }

    /** Aborts it for an injected fault. */
    void fail() {
        if (problem == null) {
            failed = true;
            route.program.tally.failures++;
            abort("a transfer completed with an error");
        }
    }

    public boolean isAborted() {
        return problem != null;
    }

    public boolean hasFailed() {
        return failed;
    }

    public @Nullable String problem() {
        return problem;
    }

    public boolean isUnderWay() {
        return isHeld();
    }

    /** Why it cannot go on, once the fabric has nothing left to do. */
    public String describeWait() {
        return awaitingReceive.isEmpty()
                ? "a place in a window that earlier operations fill"
                : "rank " + route.rank(Role.TARGET) + " to post a receive";
    }

    @Override
    void reached(Until moment) {}

    @Override
    void end() {
        if (milestonesLeft > 0) {
            abort("the schedule ends before it has reached every milestone");
        }
        owner.ended(this);
        route.takeBack(this);
    }
}
