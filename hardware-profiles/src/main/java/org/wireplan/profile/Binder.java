package org.wireplan.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;

/** Builds the typed records from resolved settings. */
final class Binder {
    /** Far above the largest message, and far enough below overflow to be added to. */
    private static final long LARGEST_DESCRIPTOR_BYTES = 1L << 50;

    private final Map<Key, Setting> settings;

    Binder(Map<Key, Setting> settings) {
        this.settings = settings;
    }

    static Optional<String> railMismatch(Map<Key, Setting> settings) {
        Binder binder = new Binder(settings);
        int listed = binder.railBandwidths().size();
        int rails = binder.count(Key.LINK_RAILS);
        return listed == 0 || listed == rails
                ? Optional.empty()
                : Optional.of("link.rail_bandwidths lists " + listed + ", but link.rails is " + rails
                        + ". Give one bandwidth for each rail, or null for equal rails.");
    }

    HardwareProfile bind(ProfileDocument document) {
        List<String> problems = new ArrayList<>();
        Sections.missing(settings.keySet()).forEach(key -> problems.add(Sections.missingMessage(key)));
        railMismatch(settings).ifPresent(problems::add);
        if (!problems.isEmpty()) {
            throw new InputException(problems).at(document.name());
        }
        return new HardwareProfile(
                document.name(),
                document.description(),
                link(),
                nic(),
                host(),
                has(Key.AM_HANDLER) ? activeMessages() : null,
                has(Key.GPU_COPY_LAUNCH) ? gpu() : null,
                has(Key.NODE_LATENCY) ? node() : null,
                document.thresholds(),
                document.ucxLanes(),
                document.fit().orElse(null));
    }

    private Link link() {
        return new Link(
                bands(Key.LINK_LATENCY),
                bands(Key.LINK_BANDWIDTH),
                bytes(Key.LINK_MTU),
                bytes(Key.LINK_PACKET_HEADER),
                count(Key.LINK_HOPS),
                count(Key.LINK_RAILS),
                railBandwidths(),
                optionalBands(Key.LINK_BUS_BANDWIDTH),
                (FabricKind) value(Key.LINK_FABRIC));
    }

    private List<Double> railBandwidths() {
        return has(Key.LINK_RAIL_BANDWIDTHS)
                ? Values.rails(value(Key.LINK_RAIL_BANDWIDTHS)).stream()
                        .sorted(Comparator.reverseOrder())
                        .toList()
                : List.of();
    }

    private Nic nic() {
        return new Nic(
                bands(Key.NIC_POST),
                bands(Key.NIC_POLL),
                bands(Key.NIC_GAP),
                bands(Key.NIC_FETCH),
                count(Key.NIC_QUEUE_DEPTH),
                bytes(Key.NIC_INJECT_LIMIT),
                bytes(Key.NIC_SEND_INJECT_LIMIT),
                Math.min(bytes(Key.NIC_MAX_MESSAGE), LARGEST_DESCRIPTOR_BYTES),
                (Boolean) value(Key.NIC_WRITE),
                (Boolean) value(Key.NIC_WRITE_IMMEDIATE),
                (Boolean) value(Key.NIC_READ),
                value(Key.NIC_DRIVEN_BY).equals("cpu"),
                has(Key.NIC_IOV_ORIGIN)
                        ? new Nic.Iov(
                                count(Key.NIC_IOV_ORIGIN), count(Key.NIC_IOV_TARGET), bands(Key.NIC_IOV_PER_ENTRY))
                        : null,
                has(Key.NIC_ATOMICS_TIME) ? atomics() : null,
                new Nic.Ordering(bytes(Key.NIC_ORDERING_RAW), bytes(Key.NIC_ORDERING_WAR), bytes(Key.NIC_ORDERING_WAW)),
                registration(Key.NIC_REGISTRATION_FIXED, Key.NIC_REGISTRATION_BANDWIDTH),
                has(Key.NIC_CONTEXTS_COUNT)
                        ? new Nic.Contexts(count(Key.NIC_CONTEXTS_COUNT), bands(Key.NIC_CONTEXTS_LOCK))
                        : null,
                has(Key.NIC_ZCOPY_LOOKUP)
                        ? new Nic.ZeroCopy(bands(Key.NIC_ZCOPY_LOOKUP), bands(Key.NIC_ZCOPY_COMPLETION))
                        : Nic.ZeroCopy.FREE);
    }

    private Nic.Atomics atomics() {
        return new Nic.Atomics(
                bands(Key.NIC_ATOMICS_TIME),
                bands(Key.NIC_ATOMICS_PER_ELEMENT),
                count(Key.NIC_ATOMICS_MAX_COUNT),
                Values.atomicTypes(value(Key.NIC_ATOMICS_TYPES)),
                (Boolean) value(Key.NIC_ATOMICS_COHERENT));
    }

    private @Nullable Registration registration(Key fixed, Key bandwidth) {
        return has(fixed) ? new Registration(bands(fixed), bands(bandwidth)) : null;
    }

    private Host host() {
        return new Host(
                new Host.Copy(
                        bands(Key.HOST_COPY_PER_BLOCK),
                        bands(Key.HOST_COPY_PER_BLOCK_BY_HAND),
                        bands(Key.HOST_COPY_PER_FAR_BLOCK),
                        bytes(Key.HOST_COPY_CACHE_LINE),
                        bands(Key.HOST_COPY_BANDWIDTH)),
                bands(Key.HOST_REDUCE_BANDWIDTH),
                has(Key.HOST_BUFFERS_SIZE)
                        ? new Host.Buffers(bytes(Key.HOST_BUFFERS_SIZE), count(Key.HOST_BUFFERS_COUNT))
                        : null,
                optionalBands(Key.HOST_PROGRESS_THREAD_WAKEUP));
    }

    private ActiveMessages activeMessages() {
        return new ActiveMessages(
                bytes(Key.AM_HEADER),
                handler(Key.AM_HANDLER),
                bytes(Key.AM_MEDIUM_LIMIT),
                has(Key.AM_LONG_LIMIT) ? Math.min(bytes(Key.AM_LONG_LIMIT), LARGEST_DESCRIPTOR_BYTES) : 0,
                bytes(Key.AM_UNEXPECTED_LIMIT));
    }

    private BySize handler(Key own) {
        return has(Key.HOST_PER_MESSAGE) ? bands(own).plus(bands(Key.HOST_PER_MESSAGE)) : bands(own);
    }

    private SharedMemory node() {
        return new SharedMemory(
                bands(Key.NODE_LATENCY),
                bands(Key.NODE_BANDWIDTH),
                bands(Key.NODE_OVERHEAD),
                handler(Key.NODE_OVERHEAD),
                bands(Key.NODE_LOOKUP),
                optionalBands(Key.NODE_BOUNCE_BANDWIDTH),
                has(Key.NODE_KERNEL_COPY_CALL)
                        ? new SharedMemory.KernelCopy(
                                bands(Key.NODE_KERNEL_COPY_CALL), bands(Key.NODE_KERNEL_COPY_BANDWIDTH))
                        : null,
                registration(Key.NODE_ATTACH_FIXED, Key.NODE_ATTACH_BANDWIDTH));
    }

    private Gpu gpu() {
        return new Gpu(
                new Gpu.Engine(
                        bands(Key.GPU_COPY_LAUNCH),
                        bands(Key.GPU_COPY_GAP),
                        bands(Key.GPU_COPY_LATENCY),
                        bands(Key.GPU_COPY_BANDWIDTH),
                        bands(Key.GPU_COPY_DEVICE_BANDWIDTH),
                        optionalBands(Key.GPU_COPY_PER_BLOCK),
                        new Host.Buffers(bytes(Key.GPU_BUFFERS_SIZE), count(Key.GPU_BUFFERS_COUNT))),
                has(Key.GPU_DIRECT_BANDWIDTH)
                        ? new Gpu.Direct(
                                bands(Key.GPU_DIRECT_LATENCY),
                                bands(Key.GPU_DIRECT_BANDWIDTH),
                                registration(Key.GPU_DIRECT_REGISTRATION_FIXED, Key.GPU_DIRECT_REGISTRATION_BANDWIDTH))
                        : null,
                has(Key.GPU_MAPPING_WRITE_LATENCY)
                        ? new Gpu.Mapping(
                                bands(Key.GPU_MAPPING_WRITE_LATENCY),
                                bands(Key.GPU_MAPPING_WRITE_BANDWIDTH),
                                bands(Key.GPU_MAPPING_READ_LATENCY),
                                bands(Key.GPU_MAPPING_READ_BANDWIDTH))
                        : null,
                has(Key.GPU_PEER_LATENCY)
                        ? new Gpu.Peer(bands(Key.GPU_PEER_LATENCY), bands(Key.GPU_PEER_BANDWIDTH))
                        : null,
                has(Key.GPU_KERNEL_LAUNCH)
                        ? new Gpu.Kernel(
                                bands(Key.GPU_KERNEL_LAUNCH),
                                bands(Key.GPU_KERNEL_LATENCY),
                                bands(Key.GPU_KERNEL_BANDWIDTH),
                                bands(Key.GPU_KERNEL_PER_BLOCK),
                                bands(Key.GPU_KERNEL_PER_SMALL_BLOCK),
                                bytes(Key.GPU_KERNEL_SECTOR))
                        : null);
    }

    private boolean has(Key key) {
        return settings.containsKey(key);
    }

    private Object value(Key key) {
        return Objects.requireNonNull(settings.get(key), key.path()).value();
    }

    private BySize bands(Key key) {
        return (BySize) value(key);
    }

    private @Nullable BySize optionalBands(Key key) {
        return has(key) ? bands(key) : null;
    }

    private long bytes(Key key) {
        return (Long) value(key);
    }

    private int count(Key key) {
        return Math.toIntExact((Long) value(key));
    }
}
