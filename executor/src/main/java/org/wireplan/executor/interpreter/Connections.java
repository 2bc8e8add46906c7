package org.wireplan.executor.interpreter;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.wireplan.executor.fabric.Port;

/** A program between any pairs of ranks. Only one with windows needs a connection for each pair. */
public final class Connections {
    private final Program program;
    private final Map<Long, Connection> byPair = new HashMap<>();
    private final Deque<Connection> spare = new ArrayDeque<>();

    public Connections(Program program) {
        this.program = program;
    }

    /** A number for an ordered pair of ranks, whose hash spreads well. */
    private static long pair(int from, int to) {
        return from * 0x9E3779B1L + to;
    }

    /** A run to equip and start, as {@link Connection#lend} gives. */
    public OperationRun lend(Port origin, Port target, OperationRun.Owner owner) {
        if (!program.pipelines.isEmpty()) {
            return byPair.computeIfAbsent(
                            pair(origin.rank, target.rank), first -> new Connection(program, origin, target))
                    .lend(owner, false);
        }
        Connection connection = spare.isEmpty() ? new Connection(program, origin, target) : spare.removeLast();
        connection.spare = spare;
        connection.moveTo(origin, target);
        return connection.lend(owner, false);
    }
}
