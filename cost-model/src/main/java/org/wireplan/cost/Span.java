package org.wireplan.cost;

import org.wireplan.operation.Role;

/** How much a step works on: its bytes, and the blocks that they touch in each end's layout. */
record Span(Line bytes, Line originBlocks, Line targetBlocks) {
    static Span contiguous(Line bytes) {
        return new Span(bytes, Line.ONE, Line.ONE);
    }

    boolean isOneBlock() {
        return originBlocks.is(1) && targetBlocks.is(1) && !bytes.isZero();
    }

    Line blocks(Role role) {
        return role == Role.ORIGIN ? originBlocks : targetBlocks;
    }
}
