package org.wireplan.cost.graph;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.Breakdown;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;

/**
 * One stretch of time on a fragment's way, after the stages with the indexes {@code after} and {@code alsoAfter}. As a
 * path, it is the time until the next stage may start.
 */
public final class Stage extends Path {
    /** In place of an index: the start of the graph, or nothing. */
    public static final int START = -1;

    public enum Kind {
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
    private final CostKind work;
    private final int resource;
    private final Path occupancy;
    private final int after;
    private final int alsoAfter;

    /** {@code occupancy} is null where it is the duration. */
    Stage(Kind kind, CostKind work, int resource, Line duration, @Nullable Path occupancy, int after, int alsoAfter) {
        super(duration.fixed(), duration.perByte(), 0);
        this.kind = kind;
        this.work = work;
        this.resource = resource;
        this.occupancy = occupancy == null ? this : occupancy;
        this.after = after;
        this.alsoAfter = alsoAfter;
    }

    public Kind kind() {
        return kind;
    }

    public CostKind work() {
        return work;
    }

    public int resource() {
        return resource;
    }

    /** The time until its resource may take another job. */
    public Path occupancy() {
        return occupancy;
    }

    public int after() {
        return after;
    }

    public int alsoAfter() {
        return alsoAfter;
    }

    public boolean waitsForResource() {
        return kind == Kind.QUEUED || kind == Kind.TRAILING;
    }

    @Override
    public void addTo(Breakdown breakdown, Line times) {
        breakdown.add(work, line(), times);
    }
}
