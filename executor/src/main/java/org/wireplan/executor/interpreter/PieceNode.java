package org.wireplan.executor.interpreter;

import org.jspecify.annotations.Nullable;

/** Runs a flow on a piece of a range: a fragment, a rail's share, a part of the payload, or the description. */
final class PieceNode extends NestingNode {
    private final Node body;
    private final @Nullable Slots slots;

    /** With {@code slots}, the piece has fragment buffers of its own. */
    PieceNode(Node body, Sequel sequel, @Nullable Slots slots) {
        super(sequel);
        this.body = body;
        this.slots = slots;
    }

    /** A node that always runs it on this range. */
    Node on(Range range) {
        return new Node() {
            @Override
            void start(Scope scope) {
                PieceNode.this.start(scope, range.from(), range.to());
            }
        };
    }

    @Override
    Nested newScope() {
        return new Nested(slots == null ? 0 : slots.count()) {
            @Override
            void begin() {
                if (slots != null) {
                    openAsFrame();
                }
                body.start(this);
            }
        };
    }
}
