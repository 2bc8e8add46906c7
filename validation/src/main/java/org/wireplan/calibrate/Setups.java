package org.wireplan.calibrate;

import org.wireplan.layout.Layout;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.measurement.Experiment.Blocks;
import org.wireplan.measurement.Experiment.Forced;
import org.wireplan.operation.Operation;
import org.wireplan.profile.BySize;
import org.wireplan.profile.Datatype;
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
        }
        Blocks blocks = experiment.blocks();
        if (blocks != null) {
            op = op.withOriginLayout(Layout.strided(blocks.blockBytes(), blocks.strideBytes()));
        }
        if (experiment.reuse() > 0) {
            op = op.withReuse(experiment.reuse());
        }
        return experiment.activity() == Activity.COPY ? op.withPeer(Peer.SELF) : op;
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
                machine.ucxLanes());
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
                nic.contexts());
    }
}
