package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;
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

    /** How often it has been opened as a frame. */
    int openings;

    /** The innermost loop around it. */
    RetryNode.@Nullable Loop loop;

    private @Nullable Held buffers;
    private int holders;

    /** The flow that it runs has reached a moment. */
    abstract void reached(Until moment);

    abstract void end();

    final void hold() {
        holders++;
    }

    public final boolean isUnderWay() {
        return holders > 0;
    }

    final void release() {
        if (--holders == 0) {
            end();
        }
    }

    final @Nullable Held find(Slot slot) {
        Held held = buffers;
        while (held != null && held.slot != slot) {
            held = held.next;
        }
        return held;
    }

    final Held keep(Slot slot, Region region) {
        Held held = find(slot);
        if (held == null) {
            held = new Held(slot, region, buffers);
            buffers = held;
        }
        held.region = region;
        return held;
    }
}
