package org.wireplan.profile;

import org.jspecify.annotations.Nullable;

/** The ways into and out of a GPU's memory. A null part is one that the machine lacks. */
public record Gpu(
        Engine copy,
        @Nullable Direct direct,
        @Nullable Mapping mapping,
        @Nullable Peer peer,
        @Nullable Kernel kernel) {

    /**
     * The copy engine, one to a rank. The CPU spends {@code launch}; the engine is then busy for {@code gap} plus the
     * bytes over the bandwidth; the copy is complete {@code latency} later, and the CPU polls it.
     *
     * @param bandwidth between host and GPU
     * @param deviceBandwidth within the GPU
     * @param perBlock engine time for each block after the first, or null where it copies only contiguous memory
     * @param buffers the pinned host buffers that data is staged through
     */
    public record Engine(
            BySize launch,
            BySize gap,
            BySize latency,
            BySize bandwidth,
            BySize deviceBandwidth,
            @Nullable BySize perBlock,
            Host.Buffers buffers) {}

    /**
     * The NIC reads and writes GPU memory itself.
     *
     * @param latency added once for each end that is in GPU memory
     * @param bandwidth a limit on each rail
     */
    public record Direct(
            BySize latency, BySize bandwidth, @Nullable Registration registration) {}

    /** The CPU reads and writes GPU memory through a mapping, as with gdrcopy. Each block costs the latency. */
    public record Mapping(BySize writeLatency, BySize writeBandwidth, BySize readLatency, BySize readBandwidth) {}

    /**
     * A kernel that packs or unpacks within the GPU. It takes its turn with the rank's copies, and is launched and polled as they are.
     *
     * @param perSmallBlock added for each block that it writes, if the first is under {@code sectorBytes}
     */
    public record Kernel(
            BySize launch, BySize latency, BySize bandwidth, BySize perBlock, BySize perSmallBlock, long sectorBytes) {}

    /** The copy engine reaches the other GPUs of its node, with these figures in place of its own. */
    public record Peer(BySize latency, BySize bandwidth) {}
}
