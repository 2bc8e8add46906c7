package org.wireplan.collective;

import org.wireplan.profile.OperationKind;

/** One line of a rank's program. Between two ranks, sends match receives in the order in which each are started. */
public sealed interface Instruction {
    /**
     * Starts a send, put or get. With the rank itself as its peer, it is a copy (a put) or a sum (an accumulate) from
     * {@code near} into {@code far}, and the program waits for it.
     *
     * @param far the peer's bytes; a send leaves those to its receive
     */
    record Transfer(OperationKind kind, int peer, Span near, Span far) implements Instruction {}

    /** Posts a receive, under one of the program's two requests. */
    record Receive(int peer, Span span, int request) implements Instruction {
        /** The copy out of the buffer in which a message has waited for this receive. A GPU's message has no further copy. */
        public Transfer lateCopy(int rank) {
            return new Transfer(OperationKind.PUT, rank, span, span);
        }
    }

    /** Waits. A send is done when its source is free, and a put or a get when it is complete. */
    enum Await implements Instruction {
        ALL,
        TRANSFERS,
        /** The latest receive under request 0. */
        FIRST_REQUEST,
        SECOND_REQUEST
    }
}
