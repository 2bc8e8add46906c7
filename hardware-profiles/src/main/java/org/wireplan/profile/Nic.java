package org.wireplan.profile;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a network adapter can do, and what driving it costs.
 *
 * @param injectLimitBytes the largest inline write
 * @param sendInjectLimitBytes the largest inline message, its header included
 * @param registration null where memory needs no pinning
 * @param contexts null where every rank can have a transmit context of its own
 */
public record Nic(
        BySize post,
        BySize poll,
        BySize gap,
        BySize fetch,
        int queueDepth,
        long injectLimitBytes,
        long sendInjectLimitBytes,
        long maxMessageBytes,
        boolean write,
        boolean writeImmediate,
        boolean read,
        boolean drivenByCpu,
        @Nullable Iov iov,
        @Nullable Atomics atomics,
        Ordering ordering,
        @Nullable Registration registration,
        @Nullable Contexts contexts,
        ZeroCopy zeroCopy) {

    /** Whether it has atomics of its own that must never meet a CPU's on the same word. */
    public boolean isOwnAtomicDomain() {
        return atomics != null && !atomics.coherent() && !drivenByCpu;
    }

    /** The most blocks per descriptor at each end, and the CPU time for each block after the first at either. */
    public record Iov(int originBlocks, int targetBlocks, BySize perEntry) {}

    /** The target's NIC takes {@code time} for a descriptor, and {@code perElement} for each element after the first. */
    public record Atomics(
            BySize time, BySize perElement, long maxCount, Map<Datatype, Set<AtomicOp>> types, boolean coherent) {
        public boolean supports(Datatype type, AtomicOp op) {
            return types.getOrDefault(type, Set.of()).contains(op);
        }
    }

    /** The sizes up to which the NIC keeps each kind of access in order; {@link Long#MAX_VALUE} for any size. */
    public record Ordering(long readAfterWriteBytes, long writeAfterReadBytes, long writeAfterWriteBytes) {}

    /** What the CPU pays for letting the NIC at a user's buffer: once to look it up, and for each medium message that has left it. */
    public record ZeroCopy(BySize lookup, BySize completion) {
        public static final ZeroCopy FREE = new ZeroCopy(BySize.of(0), BySize.of(0));
    }

    /** A node's transmit contexts, and the CPU time that a post holds the lock of a shared one. */
    public record Contexts(int count, BySize lock) {}
}
