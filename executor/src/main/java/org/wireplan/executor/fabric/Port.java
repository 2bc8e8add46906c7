package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.clock.Resource;
import org.wireplan.profile.Link;

/** All that a rank's software sees of the machine. Only what lies behind it charges time or moves bytes. */
public final class Port {
    public final int rank;

    final Fabric fabric;
    final Cpu cpu;
    final SendQueue queue;

    /** How much later than its arrival a message is seen. */
    double wakeupNanos;

    private final Rail[] nicRails;
    private @Nullable Adapter sharedMemory;
    private @Nullable Resource copyEngine;

    Port(Fabric fabric, int rank, Adapter nic, int queueDepth, @Nullable Resource contextLock) {
        this.fabric = fabric;
        this.rank = rank;
        this.nicRails = nic.rails;
        this.queue = new SendQueue(queueDepth, contextLock);
        this.cpu = new Cpu(fabric, rank);
    }

    /**
     * Gives work its turn on the CPU, as {@link #run} does for a job.
     *
     * @param far the other rank of the operation
     */
    public void submit(Work work, Port far, Object context) {
        work.aim(this, far, context);
        cpu.run(work);
    }

    /** Runs the job in the CPU's present piece of work, or as a new piece if the caller is not a job of this CPU. */
    public void run(Event job) {
        cpu.run(job);
    }

    /** The same, but only once everything else in the piece has to wait. */
    public void runLast(Event job) {
        cpu.runLast(job);
    }

    public void runAsNewPiece(Event job) {
        cpu.runAsNewPiece(job);
    }

    /** Keeps the CPU from all communication for a while. */
    public void compute(double nanos) {
        cpu.compute(nanos);
    }

    /** When the job that the CPU is in will have had the time that it has spent; 0 if it is in none. */
    public double callEndsNanos() {
        return cpu.endOfJobNanos();
    }

    /** Gives the rank a progress thread, which sees each message this long after its arrival. */
    public void wakeAfter(double nanos) {
        wakeupNanos = nanos;
    }

    Rail rail(Costs costs, int index) {
        return costs.throughSharedMemory ? sharedMemory(costs.link).rails[index] : nicRails[index];
    }

    private Adapter sharedMemory(Link link) {
        if (sharedMemory == null) {
            sharedMemory = new Adapter(fabric, link, rail -> fabric.tracer.sharedMemory(rank, rail), Tracer.Lane.NONE);
        }
        return sharedMemory;
    }

    Resource copyEngine() {
        if (copyEngine == null) {
            copyEngine = fabric.newResource();
        }
        return copyEngine;
    }
}
