package org.wireplan.measurement;

import org.jspecify.annotations.Nullable;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/**
 * What a curve timed, in the planner's terms.
 *
 * @param blocks the layout at the origin, or null for contiguous data
 * @param reuse how often a buffer that was not yet registered was used, or 0 for a registered one
 * @param flows how many such transfers ran at once, in both directions or between several pairs; the time is that of
 *     one of them
 * @param datatype that of an atomic or an accumulate, or null where the log does not say
 * @param synchronised whether the time includes the calls that open and close an MPI access epoch; a flush is
 *     only the operation's completion
 */
public record Experiment(
        Activity activity,
        OperationKind op,
        Goal goal,
        Memory originMemory,
        Memory targetMemory,
        @Nullable Blocks blocks,
        long reuse,
        int flows,
        boolean synchronised,
        Forced forced,
        @Nullable Datatype datatype,
        Environment environment) {

    /** A whole operation, or one step of the origin's CPU by itself. */
    public enum Activity {
        OPERATION,
        /** A copy in host memory. */
        COPY,
        /** Handing the NIC one descriptor. */
        POST,
        /** The same, and taking its completion. */
        POST_AND_POLL,
        /** Pinning memory. */
        REGISTER
    }

    /** Blocks of one size at one stride. */
    public record Blocks(long blockBytes, long strideBytes) {}

    /**
     * What the benchmark fixed in place of a library's choice. Null and 0 leave a choice open.
     *
     * @param protocol a family or a protocol's id
     * @param window how many bounce buffers were in use
     * @param descriptorBlocks the most blocks in one descriptor
     */
    public record Forced(@Nullable String protocol, long fragmentBytes, int window, int descriptorBlocks) {
        public static final Forced NOTHING = new Forced(null, 0, 0, 0);
    }

    /** One contiguous operation at a time between registered host buffers, by the protocol of a library's choice. */
    public static Experiment of(OperationKind op, Goal goal) {
        return new Experiment(
                Activity.OPERATION,
                op,
                goal,
                Memory.HOST,
                Memory.HOST,
                null,
                0,
                1,
                false,
                Forced.NOTHING,
                null,
                Environment.UNKNOWN);
    }

    /** One step of the CPU by itself. */
    public static Experiment of(Activity step) {
        return new Experiment(
                step,
                OperationKind.PUT,
                Goal.LOCAL,
                Memory.HOST,
                Memory.HOST,
                null,
                0,
                1,
                false,
                Forced.NOTHING,
                null,
                Environment.UNKNOWN);
    }

    /** The same between buffers in these kinds of memory. */
    public Experiment withMemory(Memory origin, Memory target) {
        return new Experiment(
                activity, op, goal, origin, target, blocks, reuse, flows, synchronised, forced, datatype, environment);
    }

    /** The same from this layout at the origin; null for contiguous data. */
    public Experiment withBlocks(@Nullable Blocks layout) {
        return new Experiment(
                activity,
                op,
                goal,
                originMemory,
                targetMemory,
                layout,
                reuse,
                flows,
                synchronised,
                forced,
                datatype,
                environment);
    }

    /** The same from a buffer that is not yet registered, and is used this often; 0 for a registered one. */
    public Experiment withReuse(long uses) {
        return new Experiment(
                activity,
                op,
                goal,
                originMemory,
                targetMemory,
                blocks,
                uses,
                flows,
                synchronised,
                forced,
                datatype,
                environment);
    }

    /** The same with these choices fixed. */
    public Experiment withForced(Forced fixed) {
        return new Experiment(
                activity,
                op,
                goal,
                originMemory,
                targetMemory,
                blocks,
                reuse,
                flows,
                synchronised,
                fixed,
                datatype,
                environment);
    }

    /** The same under other settings. */
    public Experiment in(Environment other) {
        return new Experiment(
                activity,
                op,
                goal,
                originMemory,
                targetMemory,
                blocks,
                reuse,
                flows,
                synchronised,
                forced,
                datatype,
                other);
    }

    Experiment withOp(OperationKind kind) {
        return new Experiment(
                activity,
                kind,
                goal,
                originMemory,
                targetMemory,
                blocks,
                reuse,
                flows,
                synchronised,
                forced,
                datatype,
                environment);
    }

    /** Only an operation that reduces keeps it. */
    Experiment withDatatype(@Nullable Datatype type) {
        return new Experiment(
                activity,
                op,
                goal,
                originMemory,
                targetMemory,
                blocks,
                reuse,
                flows,
                synchronised,
                forced,
                op.reduces() ? type : null,
                environment);
    }

    /** The same for another goal. */
    public Experiment withGoal(Goal timed) {
        return new Experiment(
                activity,
                op,
                timed,
                originMemory,
                targetMemory,
                blocks,
                reuse,
                flows,
                synchronised,
                forced,
                datatype,
                environment);
    }

    Experiment withFlows(int count) {
        return new Experiment(
                activity,
                op,
                goal,
                originMemory,
                targetMemory,
                blocks,
                reuse,
                count,
                synchronised,
                forced,
                datatype,
                environment);
    }

    Experiment withSynchronisation(boolean included) {
        return new Experiment(
                activity,
                op,
                goal,
                originMemory,
                targetMemory,
                blocks,
                reuse,
                flows,
                included,
                forced,
                datatype,
                environment);
    }

    /** Whether either end is in GPU memory. */
    public boolean onGpu() {
        return originMemory == Memory.GPU || targetMemory == Memory.GPU;
    }
}
