package org.wireplan.device;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.wireplan.profile.Key;
import org.wireplan.profile.Provenance;

/**
 * Puts what libfabric says of the chosen provider into a profile's own terms. A record says what a provider offers, in
 * hardware or in software, so a field is taken only from a provider for which it describes the device.
 */
final class FabricFigures {
    /** Those whose capabilities are the device's. For shared memory the device is the CPU. */
    private static final String NATIVE = "verbs|cxi|gni|bgq|shm|sm2";

    /** The target's software serves their reads and atomics. */
    private static final String ONLOADED = "opx|psm[23]?";

    /** Their {@code tx_ctx_cnt} is for one endpoint or process, and not for the node. */
    private static final String CONTEXTS_PER_PROCESS = "cxi|psm3";

    private final Sketch sketch;
    private final FabricDevice device;
    private final List<FabricDevice> onTheSameDomain;

    FabricFigures(Sketch sketch, FabricDevice device, List<Device> all) {
        this.sketch = sketch;
        this.device = device;
        onTheSameDomain = all.stream()
                .filter(other -> other instanceof FabricDevice && other.name().equals(device.name()))
                .map(FabricDevice.class::cast)
                .toList();
    }

    void apply() {
        sketch.limit(Key.LINK_MTU, device.limits().mtuBytes(), "mtu");
        sketch.limit(Key.NIC_MAX_MESSAGE, device.limits().maxMessageBytes(), "max_msg_size");
        boolean layered =
                device.reach() == Device.Reach.RDMA && !device.transport().equals(device.core());
        (layered ? record(device.core()) : Optional.of(device))
                .ifPresentOrElse(
                        this::queues,
                        () -> sketch.note("The inject size and the queues of " + device.transport()
                                + " are its own buffers. The" + " input has no record of " + device.core()
                                + " alone, so the NIC's stay as they were."));
        ordering(sketch, device);
        readsAndWrites();
        atomics();
        if (device.capabilities().contains("FI_HMEM") && device.reach() == Device.Reach.RDMA && !sketch.has("gpu")) {
            sketch.note("FI_HMEM shows that " + device.transport()
                    + " can reach GPU memory, but not that a GPU is fitted, so"
                    + " the profile has none. If there is one, import with -p " + sketch.builtInWithAGpu() + ".");
        }
    }

    private void queues(FabricDevice nic) {
        FabricDevice.Limits limits = nic.limits();
        String of = nic.equals(device) ? "" : " of " + nic.transport();
        sketch.limit(Key.NIC_QUEUE_DEPTH, limits.queueDepth(), "the transmit queue's size" + of);
        sketch.limit(Key.NIC_IOV_ORIGIN, limits.originBlocks(), "iov_limit" + of);
        sketch.limit(Key.NIC_IOV_TARGET, limits.targetBlocks(), "rma_iov_limit" + of);
        sketch.setting(Key.NIC_INJECT_LIMIT, limits.injectBytes(), "inject_size" + of);
        // A layer's header takes its room out of the descriptor beneath.
        long header = limits.injectBytes() == 0 || !nic.equals(device) ? 0 : sketch.bytes(Key.AM_HEADER);
        sketch.setting(
                Key.NIC_SEND_INJECT_LIMIT,
                Math.max(limits.injectBytes(), limits.injectBytes() + header),
                "inject_size" + (header == 0 ? of : " plus am.header"));
        if (device.reach() == Device.Reach.RDMA
                && !device.emulatesRma()
                && !device.core().matches(CONTEXTS_PER_PROCESS)) {
            sketch.limit(Key.NIC_CONTEXTS_COUNT, limits.contexts(), "the domain's tx_ctx_cnt" + of);
        }
    }

    static void ordering(Sketch sketch, FabricDevice device) {
        Provenance source = Provenance.sourced("fi_info -v for " + device.label() + ", msg_order and its sizes");
        sketch.put(Key.NIC_ORDERING_RAW, device.ordering().readAfterWriteBytes(), source);
        sketch.put(Key.NIC_ORDERING_WAR, device.ordering().writeAfterReadBytes(), source);
        sketch.put(Key.NIC_ORDERING_WAW, device.ordering().writeAfterWriteBytes(), source);
    }

    private void readsAndWrites() {
        Set<String> caps = device.capabilities();
        boolean rma = caps.contains("FI_RMA");
        if (rma && device.emulatesRma()) {
            String why = device.transport() + " offers RMA, but the target's CPU carries it out";
            sketch.inferred(Key.NIC_WRITE, false, why);
            sketch.inferred(Key.NIC_READ, false, why);
            sketch.note(why + ", so nic.write and nic.read are false.");
        } else if (device.core().startsWith("efa")) {
            efa();
        } else if (rma && device.core().matches(ONLOADED)) {
            String why = "Under " + device.core() + " the target's software serves a read";
            sketch.inferred(Key.NIC_READ, false, why);
            sketch.note(
                    why
                            + ", so nic.read is false. The input does not show who places a write, so nic.write is not taken from it.");
        } else if (!rma || device.core().matches(NATIVE)) {
            // FI_RMA with no direction named means both.
            boolean both = !caps.contains("FI_WRITE") && !caps.contains("FI_READ");
            sketch.fact(Key.NIC_WRITE, rma && (both || caps.contains("FI_WRITE")), "caps");
            sketch.fact(Key.NIC_READ, rma && (both || caps.contains("FI_READ")), "caps");
        } else {
            sketch.note(device.core()
                    + " offers RMA, but may emulate it, so nic.write and nic.read are not taken from the input.");
        }
    }

    /** The efa fabric emulates what the device lacks. The direct one has RMA only if the device both reads and writes. */
    private void efa() {
        Optional<FabricDevice> direct = record(FabricDevice.EFA_DIRECT);
        if (direct.isEmpty()) {
            sketch.note(
                    "efa emulates the RMA that its device lacks, and the input has no efa-direct record to show which. So"
                            + " nic.write and nic.read are not taken from it.");
            return;
        }
        boolean both = direct.get().capabilities().contains("FI_RMA");
        sketch.fact(Key.NIC_WRITE, both, "the caps of efa-direct");
        if (both) {
            sketch.fact(Key.NIC_READ, true, "the caps of efa-direct");
        } else {
            sketch.note("efa-direct offers no RMA, so the device does not write. Whether it reads is not shown.");
        }
    }

    private void atomics() {
        Set<String> caps = device.capabilities();
        boolean offered = caps.contains("FI_ATOMIC") || caps.contains("FI_ATOMICS");
        if (!offered
                || device.emulatesRma()
                || device.transport().contains("ofi_rxm")
                || device.core().matches(ONLOADED + "|efa")) {
            sketch.remove("nic.atomics");
        } else {
            sketch.note("fi_info does not say which atomics the hardware does, so nic.atomics is not taken from it.");
        }
    }

    private Optional<FabricDevice> record(String transport) {
        return onTheSameDomain.stream()
                .filter(other -> other.transport().equals(transport))
                .findFirst();
    }
}
