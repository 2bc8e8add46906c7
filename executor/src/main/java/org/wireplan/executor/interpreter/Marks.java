package org.wireplan.executor.interpreter;

import org.wireplan.schedule.Milestone;

/** How often a flow marks each milestone. */
final class Marks {
    long sourceFree;
    long delivered;
    long complete;

    void add(Milestone milestone, long count) {
        switch (milestone) {
            case SOURCE_FREE -> sourceFree += count;
            case DELIVERED -> delivered += count;
            case COMPLETE -> complete += count;
        }
    }
}
