package org.wireplan.executor.interpreter;

import org.wireplan.executor.fabric.Tally;
import org.wireplan.schedule.Until;

/** Runs a body again until its compare-and-swap wins. */
final class RetryNode extends NestingNode {
    /** After this many losses to nobody, the loop is taken never to learn the element's value. */
    private static final int MAX_UNOPPOSED_LOSSES = 100;

    /** What a step is to the loop around it. */
    enum InLoop {
        NO,
        REPEATED,
        DECIDES
    }

    private final Node body;
    private final Tally tally;

    /** The body must report its completion, whether anything follows that or not. */
    RetryNode(Node body, Continuation continuation, Tally tally) {
        super(continuation);
        this.body = body;
        this.tally = tally;
    }

    @Override
    Nested newScope() {
        return new Loop();
    }

    /** The attempts on one range. */
    final class Loop extends Nested {
        private boolean firstAttempt;
        private boolean lost;
        private int unopposedLosses;
        private long storesSeen;

        @Override
        void begin() {
            firstAttempt = true;
            unopposedLosses = 0;
            loop = this;
            attempt();
        }

        private void attempt() {
            lost = false;
            body.start(this);
        }

        /** A mark counts once: when the compare-and-swap wins, if its step can know that, and else the first time. */
        boolean counts(InLoop step, Until moment) {
            boolean knows = step == InLoop.DECIDES && moment != Until.POSTED;
            return knows ? !lost : firstAttempt;
        }

        /** The compare-and-swap found another value, when its NIC had done this many stores. */
        void lose(long stores) {
            lost = true;
            unopposedLosses = stores == storesSeen ? unopposedLosses + 1 : 0;
            storesSeen = stores;
            if (unopposedLosses == MAX_UNOPPOSED_LOSSES) {
                operation.abort("its compare-and-swap fails again and again, though nothing changes the element");
            }
        }

        @Override
        void reached(Until moment) {
            if (counts(InLoop.DECIDES, moment)) {
                super.reached(moment);
            } else if (moment == Until.COMPLETED) {
                firstAttempt = false;
                tally.retries++;
                attempt();
            }
        }
    }
}
