package org.wireplan.executor.interpreter;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.fabric.Costs;
import org.wireplan.executor.fabric.Listener;
import org.wireplan.executor.fabric.Verb;
import org.wireplan.executor.fabric.Violation;
import org.wireplan.executor.fabric.Work;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Step;
import org.wireplan.schedule.Until;

/** One step. It waits for its rank's CPU, gives its work to the port, and follows its sequel as that goes on. */
final class StepNode extends Node {
    private final Step step;
    private final Role who;
    private final @Nullable Verb verb;
    private final Operands operands;
    private final int window;
    private final boolean decidesLoop;
    private final Sequel sequel;
    private @Nullable StepRun idle;

    /** A refused post holds up {@code window}, if there is one. */
    StepNode(Costs costs, Step step, int rail, Operands operands, int window, boolean decidesLoop, Sequel sequel) {
        this.step = step;
        this.who = step.who();
        this.verb = step.action() instanceof Action.Match ? null : Verb.of(costs, step, rail);
        this.operands = operands;
        this.window = window;
        this.decidesLoop = decidesLoop;
        this.sequel = sequel;
    }

    @Override
    void start(Scope scope) {
        StepRun run = idle == null ? new StepRun() : idle;
        idle = run.nextIdle;
        scope.hold();
        run.scope = scope;
        run.momentsLeft = 3;
        run.resume();
    }

    /** The step on one range, as a job. Once its operation is aborted it does nothing, so that the rest unwinds. */
    @SuppressWarnings("NullAway.Init") // start sets the scope
    final class StepRun extends Event implements Listener {
        private final @Nullable Work work = verb == null ? null : verb.newWork(this);
        private Scope scope;
        private int momentsLeft;
        private @Nullable StepRun nextIdle;

        void resume() {
            scope.operation.route.port(who).run(this);
        }

        @Override
        public void fire() {
            OperationRun operation = scope.operation;
            if (operation.isAborted()) {
                pass();
            } else if (work != null) {
                start(work, operation);
            } else if (operation.match(this)) {
                pass();
            }
        }

        private void start(Work ready, OperationRun operation) {
            try {
                operands.bind(ready, scope);
                operation.route.port(who).start(ready, operation.route.port(who.other()));
            } catch (Violation violation) {
                refuse(violation);
            }
        }

        private void refuse(Violation violation) {
            String action = step.action().getClass().getSimpleName().toLowerCase(Locale.ROOT);
            scope.operation.abort("the " + who + "'s " + action + " breaks a rule: " + violation.getMessage());
            pass();
        }

        private void pass() {
            reached(Until.POSTED);
            reached(Until.ARRIVED);
            reached(Until.COMPLETED);
        }

        @Override
        public void reached(Until moment) {
            sequel.follow(moment, scope);
            if (--momentsLeft == 0) {
                nextIdle = idle;
                idle = this;
                scope.release();
            }
        }

        @Override
        public void refused() {
            if (window != Compiler.NO_WINDOW) {
                scope.operation.route.window(window).postRefused();
            }
        }

        @Override
        public void accepted() {
            if (window != Compiler.NO_WINDOW) {
                scope.operation.route.window(window).postAccepted();
            }
        }

        @Override
        public void failed() {
            scope.operation.fail();
        }

        @Override
        public void compareFailed(long storesSeen) {
            if (decidesLoop && scope.loop != null && !scope.operation.isAborted()) {
                scope.loop.lose(storesSeen);
            }
        }
    }
}
