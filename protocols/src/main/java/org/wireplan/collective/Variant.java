package org.wireplan.collective;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.wireplan.operation.Operation;
import org.wireplan.units.Sizes;

/**
 * An algorithm with its parameters.
 *
 * @param segmentBytes 0 for no segments
 * @param fanout the chains of a chain
 * @param radix of a k-nomial tree
 * @param maxRequests the sends that may be open, where an algorithm has such a limit; 0 for its default
 */
public record Variant(Algorithm algorithm, long segmentBytes, int fanout, int radix, int maxRequests) {
    /** Unsegmented, with the defaults of a forced algorithm in Open MPI. */
    public static Variant of(Algorithm algorithm) {
        return new Variant(algorithm, 0, 4, 4, 0);
    }

    /** An algorithm without segments stays as it is. */
    public Variant withSegment(long bytes) {
        return new Variant(algorithm, algorithm.isSegmented() ? bytes : 0, fanout, radix, maxRequests);
    }

    /** Such as {@code pipeline in segments of 64 KiB}. */
    public String label() {
        return algorithm.name() + (segmentBytes == 0 ? "" : " in segments of " + Sizes.format(segmentBytes));
    }

    Variant with(Algorithm other) {
        return new Variant(other, 0, fanout, radix, maxRequests).withSegment(segmentBytes);
    }

    /**
     * What the ranks do, in order.
     *
     * @param inner chooses for a collective that this one calls
     */
    public List<Pattern> patterns(Operation op, Function<Operation, Variant> inner) {
        if (op.sizeBytes() == 0 && op.kind().isCollective()) {
            return List.of();
        }
        Call call = Call.of(op, this, inner);
        return call.ranks() == 1 ? List.of(call.copyingInput(call.output())) : algorithm.patterns(call);
    }

    /** The algorithm that runs in its place for this operation, and why. */
    public Optional<Algorithm.Fallback> fallback(Operation op) {
        return algorithm.fallback(Call.of(op, this, any -> this));
    }

    /** What runs for this operation, after every fallback. A segment that covers the vector is none. */
    public Variant running(Operation op) {
        return fallback(op)
                .map(other -> with(other.algorithm()).running(op))
                .orElse(segmentBytes >= op.sizeBytes() ? withSegment(0) : this);
    }

    /** Why it cannot be used for this operation. */
    public Optional<String> refusal(Operation op) {
        return algorithm.refusal(Call.of(op, this, any -> this));
    }
}
