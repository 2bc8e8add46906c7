package org.wireplan.executor.interpreter;

import java.util.ArrayDeque;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.fabric.Port;

/**
 * Lets a pipeline's fragments start, one operation after another, while few enough are unfinished and none of their
 * posts is refused. As a job, it starts one.
 */
final class Window extends Event {
    private final Port port;
    private final ArrayDeque<PipelineNode.Fragments> waiting = new ArrayDeque<>(1);
    private int room;
    private int refusedPosts;
    private boolean scheduled;

    Window(Port port, int size) {
        this.port = port;
        this.room = size;
    }

    /** A node that gives a fragment's place back to the window of this index. */
    static Node leaving(int index) {
        return new Node() {
            @Override
            void start(Scope scope) {
                scope.operation.route.window(index).fragmentFinished();
            }
        };
    }

    void join(PipelineNode.Fragments operation) {
        waiting.addLast(operation);
        goOn();
    }

    private void fragmentFinished() {
        room++;
        goOn();
    }

    void postRefused() {
        refusedPosts++;
    }

    void postAccepted() {
        refusedPosts--;
        goOn();
    }

    private boolean isOpen() {
        return room > 0 && refusedPosts == 0 && !waiting.isEmpty();
    }

    private void goOn() {
        if (!scheduled && isOpen()) {
            scheduled = true;
            port.runLast(this);
        }
    }

    @Override
    public void fire() {
        scheduled = false;
        if (!isOpen()) {
            return;
        }
        room--;
        PipelineNode.Fragments operation = waiting.getFirst();
        if (operation.isAtLast()) {
            waiting.removeFirst();
            // The next operation is new work, so a long stream cannot keep the CPU from its polls and handlers.
            if (isOpen()) {
                scheduled = true;
                port.runAsNewPiece(this);
            }
        }
        goOn();
        operation.issue();
    }
}
