package org.wireplan.executor.interpreter;

import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.fabric.Port;
import org.wireplan.executor.fabric.Work;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Pipeline;

/** A program between two ranks. All its runs share its pipelines' windows. */
public final class Connection {
    public final Program program;

    private final Window[] windows;
    private Port origin;
    private Port target;

    /** Where it waits for another pair of ranks when its one run has ended; null if it stays with its own. */
    @Nullable
    Deque<Connection> spare;

    private @Nullable OperationRun idle;

    public Connection(Program program, Port origin, Port target) {
        this.program = program;
        this.origin = origin;
        this.target = target;
        windows = new Window[program.pipelines.size()];
        for (int i = 0; i < windows.length; i++) {
            Pipeline pipeline = program.pipelines.get(i);
            windows[i] = new Window(port(pipeline.starter()), pipeline.window());
        }
    }

    /** A run to equip and start. It comes back by itself when it has ended, and keeps its buffers for the next. */
    public OperationRun lend(OperationRun.Owner owner, boolean firstUse) {
        OperationRun run = idle == null ? new OperationRun(this) : idle;
        idle = run.nextIdle;
        run.lendTo(owner, firstUse);
        return run;
    }

    /** Makes a run now that it would otherwise make when it is first short of one. */
    public void addRun() {
        takeBack(new OperationRun(this));
    }

    void takeBack(OperationRun run) {
        run.nextIdle = idle;
        idle = run;
        if (spare != null) {
            spare.addLast(this);
        }
    }

    void moveTo(Port newOrigin, Port newTarget) {
        origin = newOrigin;
        target = newTarget;
    }

    public int rank(Role role) {
        return port(role).rank;
    }

    private Port port(Role role) {
        return role == Role.ORIGIN ? origin : target;
    }

    void submit(Role who, Work work, Scope scope) {
        port(who).submit(work, who == Role.ORIGIN ? target : origin, scope);
    }

    Window window(int index) {
        return windows[index];
    }
}
