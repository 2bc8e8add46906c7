package org.wireplan.executor;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A handle on something that was started. It finishes exactly once. */
public sealed class Request permits Receive {
    /** How a request stands. */
    public enum State {
        PENDING,
        COMPLETE,
        /** An error aborted it. Part of its destination may have been written. */
        FAILED,
        CANCELLED
    }

    private final Progress progress;
    private final Supplier<String> wait;
    private List<Consumer<Request>> callbacks = List.of();
    private State state = State.PENDING;

    private @Nullable String error;

    Request(Progress progress, Supplier<String> wait) {
        this.progress = progress;
        this.wait = wait;
        progress.started(this);
    }

    public final State state() {
        return state;
    }

    /** Whether it has finished. If not at first, time passes until some request does, so a loop of tests ends. */
    public final boolean test() {
        if (state == State.PENDING) {
            progress.step();
        }
        return state != State.PENDING;
    }

    /**
     * Lets time pass until it has finished.
     *
     * @throws DeadlockException if it never can, naming what waits on what
     */
    public final State await() {
        progress.runUntil(() -> state != State.PENDING);
        return state;
    }

    /** Calls back when it finishes, or now if it has. A callback may start operations, but not wait or test. */
    public final void whenFinished(Consumer<Request> callback) {
        if (state != State.PENDING) {
            callback.accept(this);
            return;
        }
        if (callbacks.isEmpty()) {
            callbacks = new ArrayList<>(2);
        }
        callbacks.add(callback);
    }

    /** Why it failed. */
    public final Optional<String> error() {
        return Optional.ofNullable(error);
    }

    final String describeWait() {
        return wait.get();
    }

    final void complete() {
        finish(State.COMPLETE, null);
    }

    final void finish(State outcome, @Nullable String reason) {
        if (state != State.PENDING) {
            throw new IllegalStateException("a request that is " + state + " cannot become " + outcome);
        }
        state = outcome;
        error = reason;

        progress.finished(this);
        callbacks.forEach(callback -> callback.accept(this));
        callbacks = List.of();
    }
}
