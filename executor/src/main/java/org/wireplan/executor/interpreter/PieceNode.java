package org.wireplan.executor.interpreter;

/** Runs a flow on a piece of a range: a fragment, a rail's share, a part of the payload, or the description. */
final class PieceNode extends NestingNode {
    private final Node body;
    private final boolean isFrame;

    /** A frame has fragment buffers of its own. */
    PieceNode(Node body, Continuation continuation, boolean isFrame) {
        super(continuation);
        this.body = body;
        this.isFrame = isFrame;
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
        return new Nested() {
            @Override
            void begin() {
                if (isFrame) {
                    frame = this;
                    openings++;
                }
                body.start(this);
            }
        };
    }
}
