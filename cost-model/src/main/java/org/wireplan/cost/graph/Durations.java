package org.wireplan.cost.graph;

import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Host;
import org.wireplan.profile.Link;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Nic;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Registration;
import org.wireplan.profile.SharedMemory;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;

/** How long each single job takes on this machine. */
public record Durations(Operation op, HardwareProfile machine, ValidRange range) {

    double of(BySize value) {
        return range.valueOf(value);
    }

    /** A section that a schedule relies on. Only a schedule made for another machine can miss it. */
    <T> T section(@Nullable T section, String key) {
        if (section == null) {
            throw new InputException("The profile " + machine.name() + " has no " + key + ", which this needs.");
        }
        return section;
    }

    public int resources() {
        return Resources.count(machine.link().rails());
    }

    Gpu gpu() {
        return section(machine.gpu(), "gpu");
    }

    boolean isInGpu(@Nullable Place place) {
        return place != null && place.memory(op) == Memory.GPU;
    }

    Line blocks(Place place, Extent extent) {
        if (extent.bytes().isZero()) {
            return Line.ZERO;
        }
        return place.layout(op).strideBytes() == 0 ? Line.ONE : extent.blocks(place.role());
    }

    /** The blocks after the first, or none if there are no bytes. */
    Line furtherBlocks(@Nullable Place place, Extent extent) {
        return place == null || extent.bytes().isZero()
                ? Line.ZERO
                : blocks(place, extent).plus(-1);
    }

    Line cpuPass(Place from, Place to, Mover mover, BySize bandwidth, Extent extent) {
        Host.Copy copy = machine.host().copy();
        double perBlock = of(mover == Mover.HAND ? copy.perBlockByHand() : copy.perBlock());
        Line moving = extent.bytes().over(of(bandwidth));
        if (extent.isOneBlock()) {
            return moving.plus(perBlock);
        }
        Line blocks = range.max(blocks(from, extent), blocks(to, extent));
        Line time = blocks.times(perBlock).plus(moving);
        boolean far = Math.max(from.layout(op).strideBytes(), to.layout(op).strideBytes()) > copy.cacheLineBytes();
        return far && !blocks.isZero() ? time.plus(blocks.plus(-1).times(of(copy.perFarBlock()))) : time;
    }

    Line mappedCopy(Place from, Place to, Extent extent) {
        Gpu.Mapping mapping = section(gpu().mapping(), "gpu.mapping");
        boolean reads = isInGpu(from);
        return range.max(blocks(from, extent), blocks(to, extent))
                .times(of(reads ? mapping.readLatency() : mapping.writeLatency()))
                .plus(extent.bytes().over(of(reads ? mapping.readBandwidth() : mapping.writeBandwidth())));
    }

    Line sharedCopy(Action.Copy copy, Extent extent) {
        BySize bandwidth =
                copy.mover() == Mover.BOUNCE ? section(node().bounceBandwidth(), "node.bounce") : node().bandwidth();
        return cpuPass(copy.from(), copy.to(), Mover.CPU, bandwidth, extent);
    }

    Line kernelCopy(Action.Copy copy, Extent extent) {
        SharedMemory.KernelCopy kernel = section(node().kernelCopy(), "node.kernel_copy");
        return range.max(blocks(copy.from(), extent), blocks(copy.to(), extent))
                .times(of(kernel.call()))
                .plus(extent.bytes().over(of(kernel.bandwidth())));
    }

    private SharedMemory node() {
        return section(machine.node(), "node");
    }

    /** How long the copy engine is busy. {@code kept} is where a reduction leaves the old values. */
    Line enginePass(Place from, Place to, @Nullable Place kept, Extent extent) {
        Gpu.Engine engine = gpu().copy();
        boolean withinGpu = isInGpu(from) && isInGpu(to) && (kept == null || isInGpu(kept));
        BySize bandwidth = crossesGpus(from, to)
                ? section(gpu().peer(), "gpu.peer").bandwidth()
                : withinGpu ? engine.deviceBandwidth() : engine.bandwidth();
        Line time = extent.bytes().over(of(bandwidth)).plus(of(engine.gap()));
        return engine.perBlock() == null
                ? time
                : time.plus(range.max(furtherBlocks(from, extent), furtherBlocks(to, extent))
                        .times(of(engine.perBlock())));
    }

    Gpu.Kernel gpuKernel() {
        return section(gpu().kernel(), "gpu.kernel");
    }

    Line kernelPass(Action.Copy copy, Extent extent) {
        Gpu.Kernel kernel = gpuKernel();
        Line written = blocks(copy.to(), extent);
        Line time = extent.bytes()
                .over(of(kernel.bandwidth()))
                .plus(range.max(blocks(copy.from(), extent), written).times(of(kernel.perBlock())));
        return copy.to().layout(op).blockStart(1) < kernel.sectorBytes()
                ? time.plus(written.times(of(kernel.perSmallBlock())))
                : time;
    }

    double engineLatency(Place from, Place to) {
        return of(
                crossesGpus(from, to)
                        ? section(gpu().peer(), "gpu.peer").latency()
                        : gpu().copy().latency());
    }

    private boolean crossesGpus(Place from, Place to) {
        return from.role() != to.role() && op.peer() != Peer.SELF;
    }

    /** A rank that registers the buffer of another attaches it. */
    Line registration(Place place, Role who) {
        Gpu gpu = machine.gpu();
        Registration cost = place.role() != who && op.peer() == Peer.NODE
                ? section(node().attach(), "node.attach")
                : isInGpu(place)
                                && gpu != null
                                && gpu.direct() != null
                                && gpu.direct().registration() != null
                        ? gpu.direct().registration()
                        : machine.nic().registration();
        return cost == null
                ? Line.ZERO
                : pinnedBytes(place).over(of(cost.bandwidth())).plus(of(cost.fixed()));
    }

    private Line pinnedBytes(Place place) {
        Layout layout = place.layout(op);
        if (layout.fixedSizeBytes().isPresent()) {
            return Line.of((double) layout.extentBytes(op.sizeBytes()));
        }
        Extent whole = Stretch.payload(op).extent(range);
        double gap = layout.strideBytes() == 0 ? 0 : (double) (layout.strideBytes() - layout.blockStart(1));
        return whole.bytes().plus(furtherBlocks(place, whole).times(gap));
    }

    Line post(@Nullable Place near, @Nullable Place far, Extent extent) {
        Nic nic = machine.nic();
        if (nic.iov() == null || extent.isOneBlock()) {
            return Line.of(of(nic.post()));
        }
        Line entries = furtherBlocks(near, extent).plus(furtherBlocks(far, extent));
        return entries.times(of(nic.iov().perEntry())).plus(of(nic.post()));
    }

    /** What the ends of a transfer that lie in GPU memory add to its fetch. */
    double gpuFetch(@Nullable Place from, @Nullable Place to) {
        int ends = (isInGpu(from) ? 1 : 0) + (isInGpu(to) ? 1 : 0);
        return ends == 0 ? 0 : ends * of(section(gpu().direct(), "gpu.direct").latency());
    }

    public double railBandwidth(int rail, boolean touchesGpu) {
        Link link = machine.link();
        double bandwidth = of(link.bandwidth());
        if (!link.railBandwidths().isEmpty()) {
            bandwidth = Math.min(bandwidth, link.railBandwidths().get(rail));
        }
        if (link.busBandwidth() != null) {
            bandwidth = Math.min(bandwidth, of(link.busBandwidth()));
        }
        return touchesGpu
                ? Math.min(bandwidth, of(section(gpu().direct(), "gpu.direct").bandwidth()))
                : bandwidth;
    }

    /** The bytes on the wire, packet headers included. */
    Line wireBytes(Line bytes) {
        Link link = machine.link();
        if (link.packetHeaderBytes() == 0) {
            return bytes;
        }
        double mtu = (double) link.mtuBytes();
        Line packets = bytes.isConstant() || range.sizeAtMost((long) (ValidRange.STEPS * mtu))
                ? range.stepsFor(bytes, mtu)
                : range.max(Line.ONE, bytes.over(mtu));
        return bytes.plus(packets.times((double) link.packetHeaderBytes()));
    }

    Line largestPacket(Line bytes) {
        Link link = machine.link();
        return range.min(bytes, Line.of((double) link.mtuBytes())).plus((double) link.packetHeaderBytes());
    }

    Line atomic(Extent extent) {
        Nic.Atomics atomics = section(machine.nic().atomics(), "nic.atomics");
        return extent.bytes()
                .over(op.unitBytes())
                .plus(-1)
                .times(of(atomics.perElement()))
                .plus(of(atomics.time()));
    }

    /** How much later than its arrival a rank sees a message. */
    public double wakeup(Role receiver) {
        if (receiver == Role.ORIGIN || !op.conditions().target().progressThread()) {
            return 0;
        }
        return of(section(machine.host().progressWakeup(), "host.progress_thread.wakeup"));
    }
}
