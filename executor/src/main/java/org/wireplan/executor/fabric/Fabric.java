package org.wireplan.executor.fabric;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Clock;
import org.wireplan.executor.clock.Pool;
import org.wireplan.executor.clock.Resource;
import org.wireplan.executor.memory.Capacity;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Nic;

/** The simulated machine: ranks on nodes, each built when it is first used. */
public final class Fabric {
    /** A generous size on the Java heap, for refusing a run in time. */
    private static final double HEAP_PER_RANK_AND_RAIL = 3 << 10;

    public final Clock clock = new Clock();

    final OffHeap memory;
    final Noise noise;
    final Tracer tracer;
    final Tally tally;
    final Pool<Packet> idlePackets = new Pool<>();

    private final HardwareProfile machine;
    private final Placement placement;
    private final Map<Integer, Port> ports = new HashMap<>();
    private final Map<Integer, Adapter> adapters = new HashMap<>();
    private final Map<Integer, Resource> contextLocks = new HashMap<>();
    private final List<Resource> resources = new ArrayList<>();

    public Fabric(
            HardwareProfile machine, Placement placement, OffHeap memory, Noise noise, Tracer tracer, Tally tally) {
        this.machine = machine;
        this.placement = placement;
        this.memory = memory;
        this.noise = noise;
        this.tracer = tracer;
        this.tally = tally;
    }

    public static void requireRoomFor(int ranks, HardwareProfile machine) {
        Capacity.requireHeap(HEAP_PER_RANK_AND_RAIL * ranks * machine.link().rails());
    }

    public Port port(int rank) {
        return ports.computeIfAbsent(rank, this::newPort);
    }

    private Port newPort(int rank) {
        Adapter nic = adapters.computeIfAbsent(placement.nodeOf(rank), this::newNic);
        return new Port(this, rank, nic, machine.nic().queueDepth(), sharedContext(rank));
    }

    private Adapter newNic(int node) {
        return new Adapter(this, machine.link(), rail -> tracer.nic(node, rail), tracer.atomicUnit(node));
    }

    /** The lock of a rank's transmit context, or null if it has one to itself. */
    private @Nullable Resource sharedContext(int rank) {
        Nic.Contexts contexts = machine.nic().contexts();
        if (contexts == null) {
            return null;
        }
        int seat = placement.seatOf(rank);
        int context = seat % contexts.count();
        if ((long) context + contexts.count() >= placement.ranksBeside(rank)) {
            return null;
        }
        return contextLocks.computeIfAbsent(rank - seat + context, firstRank -> newResource());
    }

    /** Whether nothing jitters, and nothing is traced. */
    boolean isPlain() {
        return !noise.jitters() && tracer == Tracer.NONE;
    }

    Resource newResource() {
        Resource resource = new Resource();
        resources.add(resource);
        return resource;
    }

    /** How long the busiest piece of hardware has worked. */
    public double busiestNanos() {
        double most = 0;
        for (Resource resource : resources) {
            most = Math.max(most, resource.busyNanos());
        }
        for (Port port : ports.values()) {
            most = Math.max(most, port.cpu.busyNanos());
        }
        return most;
    }
}
