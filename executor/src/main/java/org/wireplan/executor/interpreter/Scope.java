package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.memory.Filler;
import org.wireplan.executor.memory.Region;
import org.wireplan.schedule.Until;

/**
 * A range of one operation that flows are running on. It ends when nothing holds it any more. A scope with buffers of
 * its own, which hold only its range, is called a frame.
 */
@SuppressWarnings("NullAway.Init") // whoever opens it sets the operation and the frame
abstract class Scope {
    OperationRun operation;
    Scope frame;
    long from;
    long to;

    /** The innermost loop around it. */
    RetryNode.@Nullable Loop loop;

    /** By the index of their slot. */
    final @Nullable Region[] regions;

    private long slotsInUse;
    private int holders;

    Scope(int slots) {
        regions = new Region[slots];
    }

    /** The flow that it runs has reached a moment. */
    abstract void reached(Until moment);

    abstract void end();

    final void hold() {
        holders++;
    }

    final boolean isHeld() {
        return holders > 0;
    }

    final void release() {
        if (--holders == 0) {
            end();
        }
    }

    final void openAsFrame() {
        frame = this;
        slotsInUse = 0;
    }

    /** A buffer is spoilt each time that it is handed out, so that it never holds the right bytes by chance. */
    final Region fragmentBuffer(Slot slot, Program program) {
        Region buffer = regions[slot.index()];
        if (buffer == null) {
            buffer = new Region(program.memory, slot.place(), program.costs.op);
            regions[slot.index()] = buffer;
        }
        if ((slotsInUse & (1L << slot.index())) == 0) {
            slot.checkHolds(to - from);
            slotsInUse |= 1L << slot.index();
            buffer.cover(from, to - from);
            if (program.spoilsBuffers) {
                program.memory.fill(buffer.address(from), to - from, Filler.STALE);
            }
        }
        return buffer;
    }
}
