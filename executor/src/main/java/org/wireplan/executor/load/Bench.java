package org.wireplan.executor.load;

import org.wireplan.executor.check.Findings;
import org.wireplan.executor.fabric.Fabric;
import org.wireplan.executor.fabric.Noise;
import org.wireplan.executor.fabric.Placement;
import org.wireplan.executor.fabric.Tally;
import org.wireplan.executor.fabric.Tracer;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.profile.HardwareProfile;

/** What the phases of one run share: memory, randomness, and the record of what happened. */
public final class Bench implements AutoCloseable {
    public final OffHeap memory = OffHeap.borrow();
    public final Tally tally = new Tally();
    public final Ledger ledger = new Ledger();
    public final Findings findings;

    final long seed;

    private final Noise noise;
    private final Tracer tracer;

    public Bench(long seed, Noise noise, Tracer tracer, boolean checked) {
        this.seed = seed;
        this.noise = noise;
        this.tracer = tracer;
        this.findings = new Findings(checked);
    }

    public Fabric newFabric(HardwareProfile machine, Placement placement) {
        return new Fabric(machine, placement, memory, noise, tracer, tally);
    }

    @Override
    public void close() {
        memory.giveBack();
    }
}
