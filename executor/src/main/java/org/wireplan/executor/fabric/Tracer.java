package org.wireplan.executor.fabric;

/** Gives each piece of hardware a lane in which to note what it does. By default the notes are dropped. */
public interface Tracer {
    Tracer NONE = new Tracer() {};

    int NO_MESSAGE = -1;

    /** What one piece of hardware did. */
    interface Lane {
        Lane NONE = new Lane() {};

        default void add(String activity, String protocol, double startNanos, double endNanos) {}

        /** Notes a message, and returns what its receiver names it by. */
        default int send(
                String name, String protocol, double startNanos, double endNanos, long payloadBytes, long headerBytes) {
            return NO_MESSAGE;
        }

        default void take(int message, double nanos) {}
    }

    default Lane cpu(int rank) {
        return Lane.NONE;
    }

    default Lane copyEngine(int rank) {
        return Lane.NONE;
    }

    default Lane sharedMemory(int rank, int rail) {
        return Lane.NONE;
    }

    default Lane nic(int node, int rail) {
        return Lane.NONE;
    }

    default Lane atomicUnit(int node) {
        return Lane.NONE;
    }
}
