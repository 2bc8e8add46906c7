package org.wireplan.device;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.wireplan.device.Device.Reach;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Key;
import org.wireplan.profile.UcxLane;

/** Puts what UCX says of the chosen lane into a profile's own terms. */
final class UcxFigures {
    static final String CONSTANT = "UCX's own constant, not a measurement";
    private static final long TAG_HEADER_BYTES = 8;
    private static final Map<String, AtomicOp> OPS = Map.of(
            "add", AtomicOp.SUM,
            "and", AtomicOp.BAND,
            "or", AtomicOp.BOR,
            "xor", AtomicOp.BXOR,
            "swap", AtomicOp.SWAP,
            "cswap", AtomicOp.CSWAP);

    private final Sketch sketch;
    private final UcxDevice main;
    private final List<UcxDevice> allowed;

    UcxFigures(Sketch sketch, UcxDevice main, Choice choice) {
        this.sketch = sketch;
        this.main = main;
        this.allowed = choice.allowed().stream()
                .filter(UcxDevice.class::isInstance)
                .map(UcxDevice.class::cast)
                .toList();
    }

    /** The lanes that UCX would choose among: those on the rails, and those within the node. */
    List<UcxDevice> lanes(List<Device> rails) {
        return allowed.stream()
                .filter(device -> !device.reach().isNetwork()
                        || rails.stream().anyMatch(rail -> rail.name().equals(device.name())))
                .toList();
    }

    void apply() {
        link();
        oneSided();
        messages();
        atomics();
        registration();
        node();
        gpu();
    }

    private void link() {

        sketch.limit(Key.LINK_MTU, main.mtuBytes(), "align_mtu");
        sketch.guess(Key.LINK_LATENCY, main.lane().latencyNanos(), CONSTANT);
    }

    private void oneSided() {
        UcxLane lane = main.lane();
        boolean writes = most(each -> each.put().isOffered() ? 1 : 0) > 0;
        if (main.transport().equals("tcp")) {
            sketch.inferred(Key.NIC_WRITE, false, "Over TCP the target's CPU carries out a put");
            sketch.inferred(Key.NIC_READ, false, "Over TCP the target's CPU serves a get");
        } else {
            sketch.fact(Key.NIC_WRITE, writes, "put");
            sketch.fact(Key.NIC_READ, most(each -> each.get().isOffered() ? 1 : 0) > 0, "get");
        }
        // Shared memory calls a put of any length short, since all of them are CPU copies.
        boolean inline = main.reach() == Reach.RDMA && writes;
        sketch.setting(
                Key.NIC_INJECT_LIMIT,
                inline ? lane.put().shortBytes() : lane.am().shortBytes(),
                inline ? "put_short" : "am_short");
        long largest = most(each -> Math.max(each.put().zcopyBytes(), each.put().bcopyBytes()));
        sketch.limit(Key.NIC_MAX_MESSAGE, largest, "the longest put");
        long blocks = most(each -> writes ? each.put().maxIov() : each.am().maxIov());
        sketch.fact(Key.NIC_IOV_ORIGIN, Math.max(1, blocks), "iov");
        sketch.fact(Key.NIC_IOV_TARGET, 1, "iov");
        if (!writes) {
            sketch.remove(Key.AM_LONG_LIMIT.path());
        }
    }

    private void messages() {
        UcxLane.Limits am = main.lane().am();
        sketch.setting(Key.NIC_SEND_INJECT_LIMIT, am.shortBytes(), "am_short");
        if (am.bcopyBytes() <= TAG_HEADER_BYTES) {
            sketch.remove("am");
            sketch.note(main.transport() + " carries no messages. Name a transport that does beside it.");
            return;
        }
        sketch.borrow("am");
        sketch.inferred(Key.AM_HEADER, TAG_HEADER_BYTES, "UCX's tag header");
        sketch.setting(Key.AM_MEDIUM_LIMIT, am.bcopyBytes() - TAG_HEADER_BYTES, "am_bcopy less the tag header");
    }

    private void atomics() {
        Map<Datatype, Set<AtomicOp>> table = new EnumMap<>(Datatype.class);
        for (Datatype type : List.of(Datatype.INT32, Datatype.UINT32, Datatype.INT64, Datatype.UINT64)) {
            List<String> listed = main.lane().atomics();
            int bits = type.bytes() * Byte.SIZE;
            OPS.forEach((name, op) -> {
                if (listed.contains(name + bits) || listed.contains("f" + name + bits)) {
                    table.computeIfAbsent(type, unused -> EnumSet.noneOf(AtomicOp.class))
                            .add(op);
                }
            });
        }
        if (table.isEmpty()) {
            sketch.remove("nic.atomics");
            return;
        }
        sketch.borrow("nic.atomics");
        sketch.borrow("nic.atomics", "ib-edr");
        sketch.fact(Key.NIC_ATOMICS_TYPES, table, "atomics");
        sketch.fact(Key.NIC_ATOMICS_MAX_COUNT, 1, "atomics");
    }

    private void registration() {
        UcxLane.MemoryDomain domain = main.lane().domain();
        if (!main.hasDomain()) {
            sketch.note("The input starts below the memory domain, so it does not say how memory is registered.");
        } else if (!domain.needsLocalHandle()) {
            sketch.remove("nic.registration");
        } else if (domain.registrationNanosPerByte() > 0) {
            sketch.borrow("nic.registration", "ib-edr");
            sketch.guess(Key.NIC_REGISTRATION_FIXED, domain.registrationNanos(), CONSTANT);
            double bandwidth = Math.round(100 / domain.registrationNanosPerByte()) / 100.0;
            sketch.guess(Key.NIC_REGISTRATION_BANDWIDTH, bandwidth, CONSTANT);
        } else {
            // Without a term per byte, the cost printed is that of a hit in UCX's registration cache.
            sketch.borrow("nic.registration", "ib-edr");
        }
    }

    private void node() {
        Optional<UcxDevice> memory = allowed.stream()
                .filter(device -> device.reach() == Reach.SHARED_MEMORY)
                .findFirst();
        if (main.reach().isNetwork() && memory.isPresent()) {
            sketch.borrow("node", "ib-edr");
            sketch.guess(Key.NODE_LATENCY, memory.get().lane().latencyNanos(), CONSTANT);
            sketch.guess(Key.NODE_BANDWIDTH, memory.get().bandwidth(), CONSTANT);
        }
    }

    /** The dump says which paths exist. Its figures for them are the same on every GPU, so they are not taken. */
    private void gpu() {
        if (!offers("(cuda|rocm|ze)_copy")) {
            return;
        }
        List<String> parts = new ArrayList<>(List.of("gpu.copy", "gpu.buffers"));
        if (offers("gdr_copy")) {
            parts.add("gpu.mapping");
        }
        if (offers(".*_ipc")) {
            parts.add("gpu.peer");
        }
        if (main.lane().domain().memoryTypes().stream().anyMatch(type -> type.matches("cuda|rocm|ze-device"))) {
            parts.add("gpu.direct");
        } else if (main.reach() == Reach.RDMA) {
            sketch.note("The input does not show that the NIC can register GPU memory, so gpu.direct is not set.");
        }
        if (!offers("cuda_copy") && !sketch.has("gpu")) {
            sketch.note(
                    "The GPU is not NVIDIA's, but its figures are estimates from ib-ndr-h100. Calibrate them on GPU buffers.");
        }
        parts.forEach(part -> sketch.borrow(part, "ib-ndr-h100"));
    }

    private boolean offers(String transport) {
        return allowed.stream().anyMatch(device -> device.transport().matches(transport));
    }

    /** Within a node several transports share the work, as posix and cma do. On a network the chosen one does all. */
    private long most(ToLongFunction<UcxLane> figure) {
        Stream<UcxDevice> working = main.reach() == Reach.SHARED_MEMORY
                ? allowed.stream().filter(device -> device.reach() == Reach.SHARED_MEMORY)
                : Stream.of(main);
        return working.map(device -> figure.applyAsLong(device.lane()))
                .max(Comparator.naturalOrder())
                .orElse(0L);
    }
}
