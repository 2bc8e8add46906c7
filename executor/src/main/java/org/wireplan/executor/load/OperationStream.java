package org.wireplan.executor.load;

import org.wireplan.operation.Operation;
import org.wireplan.schedule.Schedule;

/** One rank does an operation {@code count} times. A barrier is among its operation's first ranks. */
public record OperationStream(Operation op, Schedule schedule, int origin, int target, long count) {
    /** A stream that goes on until it is wound down. */
    public static final long ENDLESS = Long.MAX_VALUE;
}
