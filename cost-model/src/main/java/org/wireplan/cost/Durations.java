package org.wireplan.cost;

import org.jspecify.annotations.Nullable;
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
import org.wireplan.schedule.Mover;
import org.wireplan.schedule.Place;

/** How long each single job takes on this machine. */
record Durations(Operation op, HardwareProfile machine, Horizon horizon) {

    double of(BySize value) {
        return horizon.valueOf(value);
    }

    /** A section that a schedule relies on. Only a schedule made for another machine can miss it. */
    <T> T section(@Nullable T section, String key) {
        if (section == null) {
            throw new InputException("The profile " + machine.name() + " has no " + key + ", which this needs.");
        }
        return section;
    }

    int resources() {
        return Resources.count(machine.link().rails());
    }

    Gpu gpu() {
        return section(machine.gpu(), "gpu");
    }

    boolean isInGpu(@Nullable Place place) {
        return place != null && place.memory(op) == Memory.GPU;
    }

    Line blocks(Place place, Span span) {
        if (span.bytes().isZero()) {
            return Line.ZERO;
        }
        return place.layout(op).strideBytes() == 0 ? Line.ONE : span.blocks(place.role());
    }

    /** The blocks after the first, or none if there are no bytes. */
    Line furtherBlocks(@Nullable Place place, Span span) {
        return place == null || span.bytes().isZero()
                ? Line.ZERO
                : blocks(place, span).plus(-1);
    }

    Line cpuPass(Place from, Place to, Mover mover, BySize bandwidth, Span span) {
        Host.Copy copy = machine.host().copy();
        double perBlock = of(mover == Mover.HAND ? copy.perBlockByHand() : copy.perBlock());
        Line moving = span.bytes().over(of(bandwidth));
        if (span.isOneBlock()) {
            return moving.plus(perBlock);
        }
        Line blocks = horizon.max(blocks(from, span), blocks(to, span));
        Line time = blocks.times(perBlock).plus(moving);
        boolean far = Math.max(from.layout(op).strideBytes(), to.layout(op).strideBytes()) > copy.cacheLineBytes();
        return far && !blocks.isZero() ? time.plus(blocks.plus(-1).times(of(copy.perFarBlock()))) : time;
    }

    Line mappedCopy(Place from, Place to, Span span) {
        Gpu.Mapping mapping = section(gpu().mapping(), "gpu.mapping");
        boolean reads = isInGpu(from);
        return horizon.max(blocks(from, span), blocks(to, span))
                .times(of(reads ? mapping.readLatency() : mapping.writeLatency()))
                .plus(span.bytes().over(of(reads ? mapping.readBandwidth() : mapping.writeBandwidth())));
    }

    /** How long the copy engine is busy. {@code kept} is where a reduction leaves the old values. */
    Line enginePass(Place from, Place to, @Nullable Place kept, Span span) {
        Gpu.Engine engine = gpu().copy();
        boolean withinGpu = isInGpu(from) && isInGpu(to) && (kept == null || isInGpu(kept));
        BySize bandwidth = crossesGpus(from, to)
                ? section(gpu().peer(), "gpu.peer").bandwidth()
                : withinGpu ? engine.deviceBandwidth() : engine.bandwidth();
        Line time = span.bytes().over(of(bandwidth)).plus(of(engine.gap()));
        return engine.perBlock() == null
                ? time
                : time.plus(horizon.max(furtherBlocks(from, span), furtherBlocks(to, span))
                        .times(of(engine.perBlock())));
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

    Line registration(Place place) {
        Gpu gpu = machine.gpu();
        Registration cost = isInGpu(place)
                        && gpu != null
                        && gpu.direct() != null
                        && gpu.direct().registration() != null
                ? gpu.direct().registration()
                : machine.nic().registration();
        return cost == null
                ? Line.ZERO
                : extent(place).over(of(cost.bandwidth())).plus(of(cost.fixed()));
    }

    private Line extent(Place place) {
        Layout layout = place.layout(op);
        if (layout.fixedSizeBytes().isPresent()) {
            return Line.of((double) layout.extentBytes(op.sizeBytes()));
        }
        Span whole = Stretch.payload(op).span(horizon);
        double gap = layout.strideBytes() == 0 ? 0 : (double) (layout.strideBytes() - layout.blockStart(1));
        return whole.bytes().plus(furtherBlocks(place, whole).times(gap));
    }

    Line post(@Nullable Place near, @Nullable Place far, Span span) {
        Nic nic = machine.nic();
        if (nic.iov() == null || span.isOneBlock()) {
            return Line.of(of(nic.post()));
        }
        Line entries = furtherBlocks(near, span).plus(furtherBlocks(far, span));
        return entries.times(of(nic.iov().perEntry())).plus(of(nic.post()));
    }

    /** What the ends of a transfer that lie in GPU memory add to its fetch. */
    double gpuFetch(@Nullable Place from, @Nullable Place to) {
        int ends = (isInGpu(from) ? 1 : 0) + (isInGpu(to) ? 1 : 0);
        return ends == 0 ? 0 : ends * of(section(gpu().direct(), "gpu.direct").latency());
    }

    double railBandwidth(int rail, boolean touchesGpu) {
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
        Line packets = bytes.isConstant() || horizon.sizeAtMost((long) (Horizon.STEPS * mtu))
                ? horizon.stepsFor(bytes, mtu)
                : horizon.max(Line.ONE, bytes.over(mtu));
        return bytes.plus(packets.times((double) link.packetHeaderBytes()));
    }

    Line largestPacket(Line bytes) {
        Link link = machine.link();
        return horizon.min(bytes, Line.of((double) link.mtuBytes())).plus((double) link.packetHeaderBytes());
    }

    Line atomic(Span span) {
        Nic.Atomics atomics = section(machine.nic().atomics(), "nic.atomics");
        return span.bytes()
                .over(op.unitBytes())
                .plus(-1)
                .times(of(atomics.perElement()))
                .plus(of(atomics.time()));
    }

    /** How much later than its arrival a rank sees a message. */
    double wakeup(Role receiver) {
        if (receiver == Role.ORIGIN || !op.conditions().target().progressThread()) {
            return 0;
        }
        return of(section(machine.host().progressWakeup(), "host.progress_thread.wakeup"));
    }
}
