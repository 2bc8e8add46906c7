package org.wireplan.cost;

import org.jspecify.annotations.Nullable;

/**
 * One stretch of time on a fragment's way, after the stages with the indexes {@code after} and {@code alsoAfter}. As a
 * path, it is the time until the next stage may start.
 */
final class Stage extends Path {
    /** In place of an index: the start of the chain, or nothing. */
    static final int START = -1;

    enum Kind {
        /** Needs no resource. */
        DELAY,
        /** Waits for its resource. */
        QUEUED,
        /** Goes on with a CPU that it has already. */
        CONTINUING,
        /** Does not wait to start, but ends no sooner than its occupancy after the job before it. */
        TRAILING
    }

    private final Kind kind;
    private final Work work;
    private final int resource;
    private final Path occupancy;
    private final int after;
    private final int alsoAfter;

    /** {@code occupancy} is null where it is the duration. */
    Stage(Kind kind, Work work, int resource, Line duration, @Nullable Path occupancy, int after, int alsoAfter) {
        super(duration.fixed(), duration.perByte(), 0);
        this.kind = kind;
        this.work = work;
        this.resource = resource;
        this.occupancy = occupancy == null ? this : occupancy;
        this.after = after;
        this.alsoAfter = alsoAfter;
    }

    Kind kind() {
        return kind;
    }

    Work work() {
        return work;
    }

    int resource() {
        return resource;
    }

    /** The time until its resource may take another job. */
    Path occupancy() {
        return occupancy;
    }

    int after() {
        return after;
    }

    int alsoAfter() {
        return alsoAfter;
    }

    boolean waitsForResource() {
        return kind == Kind.QUEUED || kind == Kind.TRAILING;
    }

    @Override
    void addTo(Breakdown breakdown, Line times) {
        breakdown.add(work, line(), times);
    }
}
