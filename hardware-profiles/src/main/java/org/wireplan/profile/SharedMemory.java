package org.wireplan.profile;

import org.jspecify.annotations.Nullable;

/**
 * The path between two ranks of one node, which their CPUs drive. A post costs {@code overhead}, and taking a message {@code handler}.
 *
 * @param lookup what finding a user's buffer costs a transfer that does not copy it first
 * @param bounceBandwidth that of each copy into or out of a bounce buffer that both ranks have mapped
 * @param attach what it costs to map another rank's buffer, which is then copied at {@code bandwidth}
 */
public record SharedMemory(
        BySize latency,
        BySize bandwidth,
        BySize overhead,
        BySize handler,
        BySize lookup,
        @Nullable BySize bounceBandwidth,
        @Nullable KernelCopy kernelCopy,
        @Nullable Registration attach) {
    /** One copy between two ranks' buffers by a system call, as with CMA or KNEM. */
    public record KernelCopy(BySize call, BySize bandwidth) {}

    /** Whether the profile says how data is copied between ranks. If not, shared memory stands in for the NIC. */
    public boolean hasCopies() {
        return bounceBandwidth != null || kernelCopy != null || attach != null;
    }
}
