package org.wireplan.executor.interpreter;

import org.wireplan.schedule.Action;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** Follows the steps of a put with a signal: those that set its flag, and the writes that a flag could overtake. */
final class Signals {
    private static final Node SET = new Node() {
        @Override
        void start(Scope scope) {
            scope.operation.setFlag();
        }
    };

    private static final Node CHECK_FENCE = new Node() {
        @Override
        void start(Scope scope) {
            if (scope.operation.unorderedWrites > 0) {
                scope.operation.abort("its flag can overtake a write that is over nic.ordering.waw or on another rail");
            }
        }
    };

    private Signals() {}

    static boolean setsFlag(Step step) {
        return step.action() instanceof Action.Flag
                || (step.action() instanceof Action.Write write && write.immediate());
    }

    /** {@code rest}, led by what is to be noted of this step. */
    static Continuation watching(Step step, int rail, long orderedBytes, Continuation rest) {
        Continuation own = setsFlag(step) ? rest.after(Until.ARRIVED, SET) : rest;
        if (step.action() instanceof Action.Write) {
            long limit = rail == 0 && orderedBytes >= Action.Flag.BYTES ? orderedBytes : -1;
            return own.after(Until.POSTED, counting(limit, 1)).after(Until.COMPLETED, counting(limit, -1));
        }
        return step.action() instanceof Action.Flag ? own.after(Until.POSTED, CHECK_FENCE) : own;
    }

    private static Node counting(long orderedBytes, int change) {
        return new Node() {
            @Override
            void start(Scope scope) {
                scope.operation.unorderedWrites += scope.to - scope.from > orderedBytes ? change : 0;
            }
        };
    }
}
