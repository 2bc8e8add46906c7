package org.wireplan.executor.interpreter;

import org.wireplan.operation.Operation;
import org.wireplan.schedule.Cut;

/** Runs a body on each fragment of a range, as its window lets it. */
final class PipelineNode extends NestingNode {
    private final Operation op;
    private final Range range;
    private final Cut cut;
    private final long fragments;
    private final int window;
    private final PieceNode body;

    PipelineNode(Operation op, Range range, Cut cut, int window, PieceNode body, Continuation continuation) {
        super(continuation);
        this.op = op;
        this.range = range;
        this.cut = cut;
        this.fragments = range.fragments(cut, op);
        this.window = window;
        this.body = body;
    }

    @Override
    Nested newScope() {
        return new Fragments();
    }

    /** One operation's way through the pipeline. It holds itself until its last fragment has started. */
    final class Fragments extends Group {
        private long position;
        private long unissued;

        @Override
        void begin() {
            position = range.from();
            unissued = fragments;
            expect(fragments);
            hold();
            operation.route.window(window).join(this);
        }

        boolean isAtLast() {
            return unissued == 1;
        }

        void issue() {
            long start = position;
            position = range.fragmentEnd(start, cut, op);
            body.start(this, start, position);
            if (--unissued == 0) {
                release();
            }
        }
    }
}
