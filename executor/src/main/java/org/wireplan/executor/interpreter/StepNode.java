package org.wireplan.executor.interpreter;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Pool;
import org.wireplan.executor.fabric.Listener;
import org.wireplan.executor.fabric.Verb;
import org.wireplan.executor.fabric.Violation;
import org.wireplan.executor.fabric.Work;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Step;

/**
 * One step. It submits work to its rank's port, and follows its continuation as that goes on. Once the operation is aborted
 * it skips the work, so that the rest unwinds.
 */
final class StepNode extends Node implements Listener {
    private final Step step;
    private final Role who;
    private final Verb verb;
    private final Operands operands;
    private final boolean matches;
    private final int window;
    private final boolean decidesLoop;
    private final @Nullable Node afterPosted;
    private final @Nullable Node afterArrived;
    private final @Nullable Node afterCompleted;
    private final Pool<Work> idle = new Pool<>();

    /** A refused post holds up {@code window}, if there is one. */
    StepNode(Step step, Verb verb, Operands operands, int window, boolean decidesLoop, Continuation continuation) {
        this.step = step;
        this.who = step.who();
        this.verb = verb;
        this.operands = operands;
        this.matches = step.action() instanceof Action.Match;
        this.window = window;
        this.decidesLoop = decidesLoop;
        this.afterPosted = continuation.posted();
        this.afterArrived = continuation.arrived();
        this.afterCompleted = continuation.completed();
    }

    @Override
    void start(Scope scope) {
        Work work = idle.poll();
        scope.hold();
        scope.operation.route.submit(who, work == null ? verb.newWork(this) : work, scope);
    }

    private static Scope scopeOf(Work work) {
        return (Scope) work.context();
    }

    @Override
    public void begin(Work work) {
        Scope scope = scopeOf(work);
        OperationRun operation = scope.operation;
        if (operation.isAborted()) {
            work.skip();
        } else if (matches && !operation.match()) {
            operation.whenReceivePosted(() -> operation.route.submit(who, work, scope));
        } else {
            try {
                operands.bind(work, scope);
                work.start();
            } catch (Violation violation) {
                refuse(work, violation);
            }
        }
    }

    private void refuse(Work work, Violation violation) {
        String action = step.action().getClass().getSimpleName().toLowerCase(Locale.ROOT);
        scopeOf(work).operation.abort("the " + who + "'s " + action + " breaks a rule: " + violation.getMessage());
        work.skip();
    }

    @Override
    public void posted(Work work) {
        if (afterPosted != null) {
            afterPosted.start(scopeOf(work));
        }
    }

    @Override
    public void arrived(Work work) {
        if (afterArrived != null) {
            afterArrived.start(scopeOf(work));
        }
    }

    @Override
    public void completed(Work work) {
        if (afterCompleted != null) {
            afterCompleted.start(scopeOf(work));
        }
    }

    @Override
    public void ended(Work work) {
        idle.add(work);
        scopeOf(work).release();
    }

    @Override
    public void refused(Work work) {
        if (window != Compiler.NO_WINDOW) {
            scopeOf(work).operation.route.window(window).postRefused();
        }
    }

    @Override
    public void accepted(Work work) {
        if (window != Compiler.NO_WINDOW) {
            scopeOf(work).operation.route.window(window).postAccepted();
        }
    }

    @Override
    public void failed(Work work) {
        scopeOf(work).operation.fail();
    }

    @Override
    public void compareFailed(Work work, long storesSeen) {
        Scope scope = scopeOf(work);
        if (decidesLoop && scope.loop != null && !scope.operation.isAborted()) {
            scope.loop.lose(storesSeen);
        }
    }
}
