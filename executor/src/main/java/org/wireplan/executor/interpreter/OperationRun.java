package org.wireplan.executor.interpreter;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Violation;
import org.wireplan.executor.memory.Region;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Until;

/** One operation in flight: its buffers, its milestones, what its target knows, and whether it was aborted. */
@SuppressWarnings("NullAway.Init") // its route lends it to an owner
public final class OperationRun extends Scope {
    /** Whoever issued the operation. */
    public interface Owner {
        /** The schedule says that this range of the source may be used again. */
        default void rangeFree(OperationRun run, long from, long to) {}

        void sourceFree(OperationRun run);

        void delivered(OperationRun run);

        /** The target can see a put's flag. */
        default void signalled(OperationRun run) {}

        void complete(OperationRun run);

        /** Nothing of it is left in any queue, whether it was aborted or not. */
        void ended(OperationRun run);
    }

    final Connection route;

    byte fillValue;

    /** The writes under way that the NIC does not keep ahead of a later one. */
    int unorderedWrites;

    @Nullable
    OperationRun nextIdle;

    /** The user's data at the two ends, which nearly every schedule uses. */
    @Nullable
    Region local;

    @Nullable
    Region window;

    private Owner owner;
    private @Nullable List<Runnable> awaitingReceive;
    private @Nullable String problem;
    private long untilSourceFree;
    private long untilDelivered;
    private long untilComplete;
    private long untilSignalled;
    private boolean aborted;
    private boolean firstUse;
    private boolean receivePosted;
    private boolean matched;
    private boolean described;
    private boolean failed;

    OperationRun(Connection route) {
        this.route = route;
        operation = this;
        frame = this;
        to = route.program.sizeBytes;
    }

    void lendTo(Owner borrower, boolean isFirstUse) {
        owner = borrower;
        firstUse = isFirstUse;
    }

    /** Whether it has the buffers of an earlier use. */
    public boolean isEquipped() {
        return window != null;
    }

    /** Gives it a buffer that holds the whole payload. After the first use, one that is registered once is so. */
    public void put(Region region) {
        Program program = route.program;
        if (!firstUse
                && region.pinning() == RegistrationState.UNREGISTERED
                && program.summary.registersOnce(region.place)) {
            region.pin();
        }
        Slot slot = program.slots.of(region.place);
        switch (slot.kind) {
            case LOCAL -> local = region;
            case WINDOW -> window = region;
            case WHOLE, FRAGMENT -> keep(slot, region);
        }
    }

    /** Says where one end's user buffer lies this time. */
    public void place(Role role, long address) {
        Region region = role == Role.ORIGIN ? local : window;
        if (region == null) {
            put(new Region(route.program.memory, Place.user(role), route.program.costs.op).at(address));
        } else {
            region.at(address);
        }
    }

    /** Sets what a memset stores. */
    public void fillWith(byte value) {
        fillValue = value;
    }

    public void start(boolean isReceivePosted) {
        Program program = route.program;
        Marks marks = firstUse ? program.summary.firstUseMarks : program.summary.laterMarks;
        untilSourceFree = marks.sourceFree;
        untilDelivered = marks.delivered;
        untilComplete = marks.complete;
        untilSignalled = program.summary.flags;
        receivePosted = isReceivePosted;
        matched = false;
        described = false;
        aborted = false;
        failed = false;
        openings++;
        hold();
        program.root.start(this);
        release();
    }

    boolean isFirstUse() {
        return firstUse;
    }

    public boolean isComplete() {
        return untilComplete <= 0;
    }

    void markSourceFree(long first, long end) {
        owner.rangeFree(this, first, end);
        if (--untilSourceFree == 0) {
            owner.sourceFree(this);
        }
    }

    void markDelivered() {
        if (--untilDelivered == 0) {
            owner.delivered(this);
        }
    }

    void setFlag() {
        if (!aborted && --untilSignalled == 0) {
            owner.signalled(this);
        }
    }

    void markComplete() {
        if (--untilComplete == 0) {
            owner.complete(this);
        }
    }

    /** Matches the receive, if that is posted. */
    boolean match() {
        matched |= receivePosted;
        return receivePosted;
    }

    void whenReceivePosted(Runnable step) {
        awaitingReceive = awaitingReceive == null ? new ArrayList<>() : awaitingReceive;
        awaitingReceive.add(step);
    }

    public void postReceive() {
        receivePosted = true;
        if (awaitingReceive != null) {
            awaitingReceive.forEach(Runnable::run);
            awaitingReceive = null;
        }
    }

    void checkReceiveIsMatched() {
        if (!matched) {
            throw new Violation("the receive is late, so its buffer is unknown until a match");
        }
    }

    void layoutDescribed() {
        described = true;
    }

    void checkTargetKnowsLayout() {
        described = described || route.program.hasDescriptionAtTarget(this);
        if (!described) {
            throw new Violation("the target walks a layout whose description it has not got");
        }
    }

    /** No further step does anything. The first reason stands. */
    public void abort(String reason) {
        if (!aborted) {
            aborted = true;
            problem = reason;
            postReceive();
        }
    }

    /** Aborts it for an injected fault. */
    void fail() {
        if (!aborted) {
            failed = true;
            route.program.tally.failures++;
            abort("a transfer completed with an error");
        }
    }

    public boolean isAborted() {
        return aborted;
    }

    public boolean hasFailed() {
        return failed;
    }

    public @Nullable String problem() {
        return aborted ? problem : null;
    }

    /** Why it cannot go on, once the fabric has nothing left to do. */
    public String describeWait() {
        return awaitingReceive == null
                ? "a place in a window that earlier operations fill"
                : "rank " + route.rank(Role.TARGET) + " to post a receive";
    }

    @Override
    void reached(Until moment) {}

    @Override
    void end() {
        if (untilSourceFree > 0 || untilDelivered > 0 || untilComplete > 0) {
            abort("the schedule ends before it has reached every milestone");
        } else if (route.program.summary.flags == 0 && route.program.costs.op.kind() == OperationKind.PUT_SIGNAL) {
            abort("the schedule never sets the flag");
        }
        owner.ended(this);
        route.takeBack(this);
    }
}
