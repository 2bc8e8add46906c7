package org.wireplan.executor.interpreter;

import org.wireplan.schedule.Milestone;

/** How often a flow marks each milestone. A run counts down from these, and so never reaches one that has no mark. */
final class Marks {
    private static final long NEVER = Long.MAX_VALUE;

    long sourceFree = NEVER;
    long delivered = NEVER;
    long complete = NEVER;

    void add(Milestone milestone, long count) {
        switch (milestone) {
            case SOURCE_FREE -> sourceFree = plus(sourceFree, count);
            case DELIVERED -> delivered = plus(delivered, count);
            case COMPLETE -> complete = plus(complete, count);
        }
    }

    private static long plus(long sum, long count) {
        return sum == NEVER ? count : sum + count;
    }
}
