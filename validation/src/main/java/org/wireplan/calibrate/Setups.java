package org.wireplan.calibrate;

import java.util.Objects;
import java.util.Set;
import org.wireplan.layout.Layout;
import org.wireplan.measurement.Environment;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.measurement.Experiment.Blocks;
import org.wireplan.measurement.Experiment.Forced;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Repeats;
import org.wireplan.operation.Operation;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Host;
import org.wireplan.profile.Nic;
import org.wireplan.profile.Peer;

/** Sets up a measured point for the planner: its operation, and the machine as the benchmark used it. */
final class Setups {
    private Setups() {}

    static Operation operation(Experiment experiment, long sizeBytes) {
        Operation op = Operation.of(experiment.op(), sizeBytes)
                .withGoal(experiment.goal())
                .withMemory(experiment.originMemory(), experiment.targetMemory());
        if (experiment.op().reduces()) {
            Datatype stated = experiment.datatype();
            boolean fits = stated != null
                    && (experiment.op().isSingleElement()
                            ? sizeBytes == stated.bytes()
                            : sizeBytes % stated.bytes() == 0);
            op = op.withDatatype(stated != null && fits ? stated : Datatype.dividing(sizeBytes));
            // A benchmark waits for each, so only a library's own rules keep an order.
            op = experiment.environment().policy() == null ? op.withOrdering(Set.of()) : op;
        }
        Blocks blocks = experiment.blocks();
        if (blocks != null) {
            op = op.withOriginLayout(Layout.strided(blocks.blockBytes(), blocks.strideBytes()));
        }
        if (experiment.reuse() > 0) {
            op = op.withReuse(experiment.reuse());
        }
        LibraryPolicy policy = experiment.environment().policy();
        op = policy == null ? op : policy.prepare(op);
        return experiment.activity() == Activity.COPY ? op.withPeer(Peer.SELF) : op.withPeer(peer(experiment));
    }

    static Peer peer(Experiment experiment) {
        return Objects.requireNonNullElse(experiment.environment().peer(), Peer.REMOTE);
    }

    /**
     * The curves as a machine is held to them: repeats merged, runs under other settings brought to one level, and each with
     * its peer. On a profile of shared memory a library sees one node, and without a library the link stands for it.
     */
    static Measurements placed(Measurements measurements, HardwareProfile machine) {
        return measurements.with(Repeats.levelled(Repeats.merged(measurements.curves())).stream()
                .map(curve -> {
                    Environment own = curve.environment();
                    Peer peer = own.policy() != null || machine.isOneNode() ? Peer.NODE : Peer.REMOTE;
                    return machine.link().fabric() == FabricKind.SHARED_MEMORY
                            ? curve.in(new Environment(own.variables(), own.label(), peer, own.policy()))
                            : curve;
                })
                .toList());
    }

    /** A benchmark that brings its own bounce buffers or block lists is not bound by the profile's. */
    static HardwareProfile machine(HardwareProfile machine, Experiment experiment) {
        Forced forced = experiment.forced();
        if (forced.fragmentBytes() == 0 && forced.window() == 0 && forced.descriptorBlocks() == 0) {
            return machine;
        }
        return new HardwareProfile(
                machine.name(),
                machine.description(),
                machine.link(),
                forced.descriptorBlocks() == 0 ? machine.nic() : withBlocks(machine.nic(), forced.descriptorBlocks()),
                withBuffers(machine.host(), forced),
                machine.am(),
                machine.gpu(),
                machine.node(),
                machine.thresholds(),
                machine.ucxLanes(),
                machine.fit());
    }

    private static Host withBuffers(Host host, Forced forced) {
        Host.Buffers given = host.buffers();
        if (given == null) {
            return host;
        }
        Host.Buffers used = new Host.Buffers(
                Math.max(given.sizeBytes(), forced.fragmentBytes()),
                forced.window() > 0 ? forced.window() : given.count());
        return new Host(host.copy(), host.reduceBandwidth(), used, host.progressWakeup());
    }

    private static Nic withBlocks(Nic nic, int blocks) {
        Nic.Iov given = nic.iov();
        return new Nic(
                nic.post(),
                nic.poll(),
                nic.gap(),
                nic.fetch(),
                nic.queueDepth(),
                nic.injectLimitBytes(),
                nic.sendInjectLimitBytes(),
                nic.maxMessageBytes(),
                nic.write(),
                nic.writeImmediate(),
                nic.read(),
                nic.drivenByCpu(),
                new Nic.Iov(blocks, 1, given == null ? BySize.of(0) : given.perEntry()),
                nic.atomics(),
                nic.ordering(),
                nic.registration(),
                nic.contexts(),
                nic.zeroCopy());
    }
}
