package org.wireplan.executor.fabric;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.executor.memory.Region;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Link;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Nic;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Registration;
import org.wireplan.profile.SharedMemory;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Schedule;

/** The machine as one operation meets it: on the way to its peer, with the figures of its size looked up once. */
public final class Costs {
    public final HardwareProfile machine;
    public final Operation op;
    public final String protocol;
    public final boolean ownBuffers;
    public final boolean toSelf;

    /** Who applies its atomics; null if it has none, or if the machine has only one domain. */
    public final @Nullable AtomicDomain atomicDomain;

    final Flow flow;
    final Nic nic;
    final Link link;
    final boolean throughSharedMemory;
    final boolean sharesBus;
    final long mtuBytes;
    final long packetHeaderBytes;
    final double latencyNanos;
    final double postNanos;
    final double pollNanos;
    final double gapNanos;
    final double iovEntryNanos;
    final double lockNanos;
    final double handlerNanos;
    final double copyBandwidth;

    /** Infinite where the machine sets no limit. */
    final double busBandwidth;

    public Costs(HardwareProfile wholeMachine, Operation op, Schedule schedule) {
        this.op = op;
        machine = wholeMachine.towards(op.peer());
        nic = machine.nic();
        link = machine.link();
        protocol = schedule.protocol();
        flow = schedule.flow();
        ownBuffers = schedule.ownBuffers();
        toSelf = op.peer() == Peer.SELF;
        atomicDomain = schedule.atomicDomain(op, wholeMachine).orElse(null);
        throughSharedMemory = op.peer() == Peer.NODE && wholeMachine.node() != null;
        mtuBytes = link.mtuBytes();
        packetHeaderBytes = link.packetHeaderBytes();
        latencyNanos = at(link.latency());
        postNanos = at(nic.post());
        pollNanos = at(nic.poll());
        gapNanos = at(nic.gap());
        iovEntryNanos = nic.iov() == null ? 0 : at(nic.iov().perEntry());
        lockNanos = nic.contexts() == null ? 0 : at(nic.contexts().lock());
        handlerNanos = machine.am() == null ? 0 : at(machine.am().handler());
        copyBandwidth = at(machine.host().copy().bandwidth());
        busBandwidth = link.busBandwidth() == null ? Double.POSITIVE_INFINITY : at(link.busBandwidth());
        sharesBus = busBandwidth != Double.POSITIVE_INFINITY;
    }

    double at(BySize figure) {
        return figure.at(op.sizeBytes());
    }

    SharedMemory sharedMemory() {
        if (!throughSharedMemory || machine.node() == null) {
            throw new Violation("only ranks of one node with shared memory reach each other's buffers");
        }
        return machine.node();
    }

    boolean isOnGpu(Place place) {
        return place.memory(op) == Memory.GPU;
    }

    Gpu.@Nullable Direct gpuDirect() {
        return machine.gpu() == null ? null : machine.gpu().direct();
    }

    /** What it costs to pin this kind of memory, or null if it needs no pinning. */
    @Nullable
    Registration registration(Region region) {
        Gpu.Direct direct = gpuDirect();
        return region.onGpu && direct != null && direct.registration() != null
                ? direct.registration()
                : nic.registration();
    }

    /** The wait before a NIC has the first bytes of a transfer between two places. */
    double fetchNanos(boolean inline, Place near, Place far) {
        return fetchNanos(inline, isOnGpu(near), isOnGpu(far));
    }

    double fetchNanos(boolean inline, boolean nearOnGpu, boolean farOnGpu) {
        Gpu.Direct direct = gpuDirect();
        double gpuNanos = direct == null ? 0 : at(direct.latency());
        return (inline ? 0 : at(nic.fetch())) + gpuNanos * ((nearOnGpu ? 1 : 0) + (farOnGpu ? 1 : 0));
    }

    double railBandwidth(int rail) {
        List<Double> limits = link.railBandwidths();
        return rail < limits.size() ? Math.min(at(link.bandwidth()), limits.get(rail)) : at(link.bandwidth());
    }

    double wireBandwidth(double railBandwidth, boolean gpuData) {
        Gpu.Direct direct = gpuDirect();
        double host = Math.min(railBandwidth, busBandwidth);
        return gpuData && direct != null ? Math.min(host, at(direct.bandwidth())) : host;
    }

    double wireNanos(long trainBytes, double bandwidth) {
        long packets = trainBytes == 0 ? 1 : (trainBytes - 1) / mtuBytes + 1;
        return (trainBytes + packets * packetHeaderBytes) / bandwidth;
    }
}
