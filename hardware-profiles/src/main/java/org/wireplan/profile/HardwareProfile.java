package org.wireplan.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A machine. Times are nanoseconds and bandwidths are bytes per nanosecond. A null section is a missing feature. */
public record HardwareProfile(
        String name,
        String description,
        Link link,
        Nic nic,
        Host host,
        @Nullable ActiveMessages am,
        @Nullable Gpu gpu,
        @Nullable SharedMemory node,
        List<SiteThreshold> thresholds,
        List<UcxLane> ucxLanes,
        @Nullable FitRecord fit) {

    public HardwareProfile {
        thresholds = List.copyOf(thresholds);
        ucxLanes = List.copyOf(ucxLanes);
    }

    /**
     * The machine as a rank sees it on the way to {@code peer}. Within a node that has shared memory, the link is that
     * memory: one CPU-driven rail with no NIC to fetch, pin or reach a GPU. Without it, traffic loops through the NIC.
     */
    public HardwareProfile towards(Peer peer) {
        if (peer != Peer.NODE || node == null) {
            return this;
        }
        BySize none = BySize.of(0);
        Link memory = new Link(
                node.latency(), node.bandwidth(), link.mtuBytes(), 0, 1, 1, List.of(), null, FabricKind.SHARED_MEMORY);
        Nic cpu = new Nic(
                node.overhead(),
                none,
                none,
                none,
                nic.queueDepth(),
                nic.injectLimitBytes(),
                nic.sendInjectLimitBytes(),
                nic.maxMessageBytes(),
                nic.write() || node.hasCopies(),
                false,
                nic.read() || node.hasCopies(),
                true,
                nic.iov(),
                nic.atomics(),
                nic.ordering(),
                null,
                null,
                new Nic.ZeroCopy(node.lookup(), none));
        Gpu device = gpu == null ? null : new Gpu(gpu.copy(), null, gpu.mapping(), gpu.peer(), gpu.kernel());
        ActiveMessages messages = am == null
                ? null
                : new ActiveMessages(
                        am.headerBytes(),
                        node.handler(),
                        am.mediumLimitBytes(),
                        am.longLimitBytes(),
                        am.unexpectedLimitBytes());
        return new HardwareProfile(
                name, description, memory, cpu, host, messages, device, node, thresholds, ucxLanes, fit);
    }

    public HardwareProfile withoutThresholds() {
        return new HardwareProfile(name, description, link, nic, host, am, gpu, node, List.of(), ucxLanes, fit);
    }

    /** Its fit to transfers between two ranks; null if it was fitted to nothing, or to collectives alone. */
    public @Nullable FitRecord transferFit() {
        return fit == null || (fit.covered().isEmpty() && !fit.collectives().isEmpty()) ? null : fit;
    }

    /** With this bound on eager sends, if it has messages. */
    public HardwareProfile withUnexpectedLimit(long bytes) {
        ActiveMessages bounded = am == null
                ? null
                : new ActiveMessages(am.headerBytes(), am.handler(), am.mediumLimitBytes(), am.longLimitBytes(), bytes);
        return new HardwareProfile(name, description, link, nic, host, bounded, gpu, node, thresholds, ucxLanes, fit);
    }

    public HardwareProfile withoutFit() {
        return new HardwareProfile(name, description, link, nic, host, am, gpu, node, thresholds, ucxLanes, null);
    }

    /** Whether it describes one node and nothing else, so that any other rank is a neighbour. */
    public boolean isOneNode() {
        return link.fabric() == FabricKind.SHARED_MEMORY && node != null && node.hasCopies();
    }
}
