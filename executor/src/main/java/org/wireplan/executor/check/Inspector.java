package org.wireplan.executor.check;

import org.wireplan.executor.interpreter.OperationRun;

/** Owns the user's buffers for one origin's operations, and reports whatever is wrong in them. */
public interface Inspector {
    /** Gives a run the user's buffers. */
    void equip(OperationRun run);

    /** An operation starts. {@code last} says that this origin will start no other. */
    default void issued(boolean last) {}

    /** Overwrites a range of the source. */
    void reuseSource(long from, long to);

    void delivered();

    /** The target can see a put's flag. */
    default void signalled() {}

    void complete(OperationRun run);

    /**
     * Everything is over. If an operation was aborted, only what lies outside the blocks can be judged.
     *
     * @return the bytes stored into the destination, or 0 if another origin that shares it is yet to finish
     */
    long finish(boolean aborted);
}
