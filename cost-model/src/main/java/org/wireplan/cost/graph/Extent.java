package org.wireplan.cost.graph;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.Line;
import org.wireplan.operation.Role;

/** How much a step works on: its bytes, and the blocks that they touch in each end's layout. */
public record Extent(Line bytes, Line originBlocks, Line targetBlocks) {
    public static Extent contiguous(Line bytes) {
        return new Extent(bytes, Line.ONE, Line.ONE);
    }

    /** Written out, because a record's own is slow until the optimising compiler has seen it. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Extent that
                && bytes.is(that.bytes)
                && originBlocks.is(that.originBlocks)
                && targetBlocks.is(that.targetBlocks);
    }

    @Override
    public int hashCode() {
        return Long.hashCode((long) (bytes.fixed() + 8191 * originBlocks.fixed() + 127 * targetBlocks.fixed()));
    }

    boolean isOneBlock() {
        return originBlocks.is(1) && targetBlocks.is(1) && !bytes.isZero();
    }

    Line blocks(Role role) {
        return role == Role.ORIGIN ? originBlocks : targetBlocks;
    }
}
