package org.wireplan.profile;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The wires between two nodes. Times are nanoseconds and bandwidths bytes per nanosecond, as in every profile record.
 *
 * @param railBandwidths a limit for each rail, fastest first, or empty when all run at {@code bandwidth}
 * @param busBandwidth what all rails of a node can send together
 */
public record Link(
        BySize latency,
        BySize bandwidth,
        long mtuBytes,
        long packetHeaderBytes,
        int hops,
        int rails,
        List<Double> railBandwidths,
        @Nullable BySize busBandwidth,
        FabricKind fabric) {
    public Link {
        railBandwidths = List.copyOf(railBandwidths);
    }
}
