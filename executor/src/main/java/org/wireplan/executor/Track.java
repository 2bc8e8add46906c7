package org.wireplan.executor;

import java.util.Comparator;

/**
 * A piece of hardware in a trace.
 *
 * @param owner the node of a NIC, and otherwise the rank
 * @param rail which of a node's NICs, and otherwise 0
 */
public record Track(Kind kind, int owner, int rail) implements Comparable<Track> {
    private static final Comparator<Track> ORDER =
            Comparator.comparingInt(Track::owner).thenComparing(Track::kind).thenComparingInt(Track::rail);

    /** What a track shows. */
    public enum Kind {
        CPU,
        /** A rank's GPU copy engine. */
        GPU,
        /** What a rank sends through its node's shared memory. */
        SHARED_MEMORY,
        /** What a NIC sends. */
        NIC,
        /** The part of a NIC that does atomics, while it goes on sending. */
        ATOMIC_UNIT
    }

    @Override
    public int compareTo(Track other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case CPU -> "rank " + owner + " CPU";
            case GPU -> "rank " + owner + " GPU";
            case SHARED_MEMORY -> "rank " + owner + " shm";
            case ATOMIC_UNIT -> "node " + owner + " atomics";
            case NIC -> "node " + owner + " NIC " + rail;
        };
    }
}
