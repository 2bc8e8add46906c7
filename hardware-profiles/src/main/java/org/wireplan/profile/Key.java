package org.wireplan.profile;

import static org.wireplan.profile.Domain.bandwidth;
import static org.wireplan.profile.Domain.count;
import static org.wireplan.profile.Domain.size;
import static org.wireplan.profile.Domain.time;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.wireplan.input.InputException;
import org.wireplan.words.Nearest;

/** The one list of a profile's keys, in the order in which a file shows them. */
public enum Key {
    LINK_LATENCY("link.latency", time(), "A packet arrives this long after its last byte was sent"),
    LINK_BANDWIDTH("link.bandwidth", bandwidth(), "Bandwidth per rail and direction"),
    LINK_MTU("link.mtu", size("1 GiB").or("4 KiB"), "Payload per packet"),
    LINK_PACKET_HEADER("link.packet_header", Domain.header(), "Wire bytes added to each packet"),
    LINK_HOPS("link.hops", count(64).better(Better.LOWER).or("1"), "Store-and-forward stages, not switch hops"),
    LINK_RAILS("link.rails", count(64).or("1"), "Parallel NICs in a node"),
    LINK_RAIL_BANDWIDTHS(
            "link.rail_bandwidths",
            Domain.of(Unit.BANDWIDTHS).better(Better.HIGHER).optional(),
            "A limit for each rail, where they are unequal"),
    LINK_BUS_BANDWIDTH("link.bus_bandwidth", bandwidth().optional(), "The limit that all rails of a node share"),
    LINK_FABRIC(
            "link.fabric",
            Domain.of(Unit.FABRIC).or("other"),
            "The kind of network, by which a library picks its layers"),

    NIC_POST("nic.post", time(), "Send overhead: CPU time to post one work request"),
    NIC_POLL("nic.poll", time().or("0"), "CPU time to take one completion"),
    NIC_GAP("nic.gap", time().or("0"), "Least time between two work requests in the NIC: 1 / message rate"),
    NIC_FETCH("nic.fetch", time().or("0"), "DMA read latency: until the NIC has the first bytes from memory"),
    NIC_QUEUE_DEPTH("nic.queue_depth", count(1 << 20).or("256"), "Unfinished work requests allowed"),
    NIC_INJECT_LIMIT("nic.inject_limit", size("1 GiB").orZero().or("0"), "Largest inline write"),
    NIC_SEND_INJECT_LIMIT(
            "nic.send_inject_limit",
            size("1 GiB").orZero().or(NIC_INJECT_LIMIT),
            "Largest inline message, its header included"),
    NIC_MAX_MESSAGE("nic.max_message", Domain.limit().or("1 GiB"), "Largest single work request"),
    NIC_WRITE("nic.write", Domain.of(Unit.FLAG).better(Better.HIGHER).or("true"), "Whether the NIC does RDMA writes"),
    NIC_WRITE_IMMEDIATE(
            "nic.write_immediate",
            Domain.of(Unit.FLAG).better(Better.HIGHER).or("false"),
            "Whether a write can carry immediate data, which signals its arrival"),
    NIC_READ("nic.read", Domain.of(Unit.FLAG).better(Better.HIGHER).or("true"), "Whether the NIC does RDMA reads"),
    NIC_DRIVEN_BY(
            "nic.driven_by", Domain.of(Unit.DRIVER).or("hardware"), "With cpu, wire time occupies the posting CPU too"),
    NIC_IOV_ORIGIN("nic.iov.origin", count(1 << 20).or("1"), "Most blocks per work request at the origin: max SGE"),
    NIC_IOV_TARGET("nic.iov.target", count(1 << 20).or("1"), "Most blocks per work request at the target"),
    NIC_IOV_PER_ENTRY("nic.iov.per_entry", time().or("0"), "CPU time for each block after the first"),
    NIC_ATOMICS_TIME("nic.atomics.time", time(), "Time per atomic in the target's NIC"),
    NIC_ATOMICS_PER_ELEMENT("nic.atomics.per_element", time().or("0"), "Time for each element after the first"),
    NIC_ATOMICS_MAX_COUNT("nic.atomics.max_count", count(1 << 30).or("1"), "Most elements in one atomic"),
    NIC_ATOMICS_TYPES("nic.atomics.types", Domain.of(Unit.ATOMIC_TYPES), "The NIC's operations for each datatype"),
    NIC_ATOMICS_COHERENT(
            "nic.atomics.coherent",
            Domain.of(Unit.FLAG).better(Better.HIGHER).or("false"),
            "Whether the NIC's atomics and the CPU's are atomic with each other"),
    NIC_ORDERING_RAW("nic.ordering.raw", Domain.ordering(), "Largest read kept behind an earlier write"),
    NIC_ORDERING_WAR("nic.ordering.war", Domain.ordering(), "Largest write kept behind an earlier read"),
    NIC_ORDERING_WAW("nic.ordering.waw", Domain.ordering(), "Largest write kept behind an earlier write"),
    NIC_REGISTRATION_FIXED("nic.registration.fixed", time(), "CPU time to register memory, whatever its size"),
    NIC_REGISTRATION_BANDWIDTH("nic.registration.bandwidth", bandwidth(), "How fast memory is registered"),
    NIC_ZCOPY_LOOKUP("nic.zcopy.lookup", time().or("0"), "CPU time to find a user's buffer in the registration cache"),
    NIC_ZCOPY_COMPLETION(
            "nic.zcopy.completion", time().or("0"), "CPU time to learn that an eager message has left a user's buffer"),
    NIC_CONTEXTS_COUNT("nic.contexts.count", count(1 << 20), "Transmit contexts in a node"),
    NIC_CONTEXTS_LOCK("nic.contexts.lock", time().or(NIC_POST), "How long a post holds a shared context's lock"),

    HOST_COPY_PER_BLOCK("host.copy.per_block", time().or("0"), "CPU time per block in a library's datatype engine"),
    HOST_COPY_PER_BLOCK_BY_HAND(
            "host.copy.per_block_by_hand", time().or(HOST_COPY_PER_BLOCK), "CPU time per block in a plain loop"),
    HOST_COPY_PER_FAR_BLOCK(
            "host.copy.per_far_block", time().or("0"), "Added per block once the stride is over a cache line"),
    HOST_COPY_CACHE_LINE("host.copy.cache_line", size("1 MiB").or("64 B"), "The size of a cache line"),
    HOST_COPY_BANDWIDTH("host.copy.bandwidth", bandwidth(), "How fast one CPU copies or fills memory"),
    HOST_REDUCE_BANDWIDTH(
            "host.reduce.bandwidth", bandwidth().or(HOST_COPY_BANDWIDTH), "How fast one CPU combines two buffers"),
    HOST_PER_MESSAGE("host.per_message", time().optional(), "CPU time that this host adds to taking any message"),
    HOST_BUFFERS_SIZE("host.buffers.size", size("1 GiB").or("64 KiB"), "A bounce buffer: the largest fragment"),
    HOST_BUFFERS_COUNT(
            "host.buffers.count", count(1 << 16).or("8"), "Bounce buffers in use at once: the pipeline depth"),
    HOST_PROGRESS_THREAD_WAKEUP("host.progress_thread.wakeup", time(), "How long a progress thread takes to wake"),

    AM_HEADER("am.header", Domain.header(), "Bytes that an active message adds"),
    AM_HANDLER("am.handler", time(), "Receive overhead: CPU time to take and dispatch a message"),
    AM_MEDIUM_LIMIT(
            "am.medium_limit", size("1 GiB"), "Eager segment size: the largest payload that is copied in and out"),
    AM_LONG_LIMIT("am.long_limit", Domain.limit().optional(), "Largest payload that lands in place"),
    AM_UNEXPECTED_LIMIT(
            "am.unexpected_limit", Domain.limit().or("unlimited"), "Largest eager send: what a receiver can buffer"),

    NODE_LATENCY("node.latency", time(), "Latency between two ranks of a node"),
    NODE_BANDWIDTH("node.bandwidth", bandwidth(), "Bandwidth between two ranks of a node"),
    NODE_OVERHEAD("node.overhead", time().or(NIC_POST), "CPU time to post, or to take a message, within a node"),
    NODE_LOOKUP("node.lookup", time().or("0"), "As nic.zcopy.lookup, within a node"),

    NODE_BOUNCE_BANDWIDTH("node.bounce.bandwidth", bandwidth(), "Each copy into or out of a shared bounce buffer"),
    NODE_KERNEL_COPY_CALL("node.kernel_copy.call", time(), "CPU time for one call of CMA or KNEM, for each block"),
    NODE_KERNEL_COPY_BANDWIDTH("node.kernel_copy.bandwidth", bandwidth(), "How fast the kernel copies between ranks"),
    NODE_ATTACH_FIXED("node.attach.fixed", time(), "CPU time to map another rank's buffer, as by XPMEM"),
    NODE_ATTACH_BANDWIDTH("node.attach.bandwidth", bandwidth(), "How fast such a buffer is mapped"),
    GPU_COPY_LAUNCH("gpu.copy.launch", time(), "CPU time to start the copy engine"),
    GPU_COPY_GAP("gpu.copy.gap", time().or("0"), "Engine time for a copy, whatever its size"),
    GPU_COPY_LATENCY("gpu.copy.latency", time().or("0"), "A copy is complete this long after its last byte"),
    GPU_COPY_BANDWIDTH("gpu.copy.bandwidth", bandwidth(), "Copies between host and GPU"),
    GPU_COPY_DEVICE_BANDWIDTH("gpu.copy.device_bandwidth", bandwidth().or(GPU_COPY_BANDWIDTH), "Copies within the GPU"),
    GPU_COPY_PER_BLOCK("gpu.copy.per_block", time().optional(), "Engine time per further block of a strided copy"),
    GPU_KERNEL_LAUNCH("gpu.kernel.launch", time(), "CPU time to launch a kernel that packs or unpacks"),
    GPU_KERNEL_LATENCY(
            "gpu.kernel.latency", time().or("0"), "A kernel is seen to be done this long after its last byte"),
    GPU_KERNEL_BANDWIDTH("gpu.kernel.bandwidth", bandwidth(), "How fast a kernel copies within the GPU"),
    GPU_KERNEL_PER_BLOCK("gpu.kernel.per_block", time().or("0"), "Kernel time for each block"),
    GPU_KERNEL_PER_SMALL_BLOCK(
            "gpu.kernel.per_small_block", time().or("0"), "Added for each block under a sector that it unpacks"),
    GPU_KERNEL_SECTOR(
            "gpu.kernel.sector",
            size("1 MiB").better(Better.LOWER).or("32 B"),
            "The least that the GPU's memory writes at once"),
    GPU_BUFFERS_SIZE("gpu.buffers.size", size("1 GiB").or("512 KiB"), "A staging buffer: the largest fragment"),
    GPU_BUFFERS_COUNT("gpu.buffers.count", count(1 << 16).or("8"), "Staging buffers in use at once"),
    GPU_DIRECT_LATENCY("gpu.direct.latency", time().or("0"), "Added for each end that the NIC finds in GPU memory"),
    GPU_DIRECT_BANDWIDTH(
            "gpu.direct.bandwidth", bandwidth(), "GPUDirect RDMA: the limit on each rail to or from GPU memory"),
    GPU_DIRECT_REGISTRATION_FIXED("gpu.direct.registration.fixed", time(), "CPU time to register GPU memory"),
    GPU_DIRECT_REGISTRATION_BANDWIDTH(
            "gpu.direct.registration.bandwidth", bandwidth(), "How fast GPU memory is registered"),
    GPU_MAPPING_WRITE_LATENCY(
            "gpu.mapping.write_latency", time(), "CPU time per block written through a mapping, as by GDRCopy"),
    GPU_MAPPING_WRITE_BANDWIDTH("gpu.mapping.write_bandwidth", bandwidth(), "How fast the CPU writes GPU memory"),
    GPU_MAPPING_READ_LATENCY("gpu.mapping.read_latency", time(), "CPU time per block read through a mapping"),
    GPU_MAPPING_READ_BANDWIDTH("gpu.mapping.read_bandwidth", bandwidth(), "How fast the CPU reads GPU memory"),
    GPU_PEER_LATENCY("gpu.peer.latency", time(), "The latency of a copy to another GPU of the node"),
    GPU_PEER_BANDWIDTH("gpu.peer.bandwidth", bandwidth(), "P2P copies to another GPU of the node, as by CUDA IPC");

    /** What a key holds, and the type of its {@link Setting#value()}. */
    public enum Unit {
        /** A {@link BySize} of nanoseconds. */
        TIME,
        /** A {@link BySize} of bytes per nanosecond. */
        BANDWIDTH,
        /** A {@code Long} of bytes; {@link Long#MAX_VALUE} is {@code unlimited}. */
        SIZE,
        /** A {@code Long}. */
        COUNT,
        /** A {@code Boolean}. */
        FLAG,
        /** The {@code String} {@code hardware} or {@code cpu}. */
        DRIVER,
        /** A {@link FabricKind}. */
        FABRIC,
        /** A {@code List<Double>} of bytes per nanosecond. */
        BANDWIDTHS,
        /** A {@code Map<Datatype, Set<AtomicOp>>}. */
        ATOMIC_TYPES
    }

    /** Which way a change makes the machine better. */
    public enum Better {
        LOWER,
        HIGHER,
        NEITHER
    }

    private final String path;

    @SuppressWarnings("ImmutableEnumChecker") // A record of immutable parts.
    private final Domain domain;

    private final String meaning;

    Key(String path, Domain domain, String meaning) {
        this.path = path;
        this.domain = domain;
        this.meaning = meaning;
    }

    public static Key parse(String path) {
        List<String> paths = Arrays.stream(values()).map(Key::path).toList();
        if (!paths.contains(path)) {
            throw new InputException(path + " is not a key." + Nearest.hint(path, paths));
        }
        return values()[paths.indexOf(path)];
    }

    public String path() {
        return path;
    }

    public Unit unit() {
        return domain.unit();
    }

    public boolean allowsZero() {
        return domain.zero();
    }

    public Better better() {
        return domain.direction();
    }

    public String meaning() {
        return meaning;
    }

    /** The sections around this key that a machine may lack, such as {@code gpu.direct}, the outermost first. */
    public List<String> features() {
        return Sections.OPTIONAL.stream()
                .filter(section -> Sections.under(section).contains(this))
                .toList();
    }

    /** Whether a profile that has this key's section must give it. */
    public boolean isRequired() {
        return domain.required();
    }

    /** The default as a file would write it, or the path of the key whose value it takes. */
    public Optional<String> defaultText() {
        Key leader = domain.leader();
        return leader != null
                ? Optional.of(leader.path)
                : Optional.ofNullable(Sections.fixedDefault(this)).map(Setting::text);
    }

    Domain domain() {
        return domain;
    }

    @Override
    public String toString() {
        return path;
    }
}
