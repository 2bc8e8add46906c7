package org.wireplan.executor.fabric;

import org.wireplan.executor.memory.Region;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Place;

/** A verb that posts a descriptor, with the rules that all descriptors keep. Each check throws a {@link Violation}. */
abstract class NicVerb extends Verb {
    final int rail;
    private final double railBandwidth;

    /** The wait before the posting NIC has the first bytes. */
    final double fetchNanos;

    NicVerb(Costs costs, Role who, int rail, double fetchNanos) {
        super(costs, who);
        this.rail = rail;
        this.railBandwidth = costs.railBandwidth(rail);
        this.fetchNanos = fetchNanos;
    }

    static boolean isInline(Place from) {
        return from.buffer() == Place.Buffer.DESCRIPTOR;
    }

    final double bandwidth(boolean gpuData) {
        return costs.wireBandwidth(railBandwidth, gpuData);
    }

    static void checkLimit(long bytes, long limitBytes, String key) {
        if (bytes > limitBytes) {
            throw Violation.over(bytes, limitBytes, key);
        }
    }

    final void checkDescriptor(long bytes) {
        if (rail >= costs.link.rails()) {
            throw new Violation("it uses rail " + (rail + 1) + ", but link.rails is " + costs.link.rails());
        }
        checkLimit(bytes, costs.nic.maxMessageBytes(), "nic.max_message");
    }

    /** The NIC is to read or write this memory of {@code owner}. */
    final void checkReach(Region region, Role owner) {
        checkOwner(region, owner);
        if (region.onGpu && costs.gpuDirect() == null) {
            throw new Violation("the NIC cannot reach the " + region.place + " in GPU memory without gpu.direct");
        }
        if (region.pinning() == RegistrationState.OUTSIDE) {
            throw new Violation("the " + region.place + " lies outside the registered segment");
        }
        if (region.pinning() == RegistrationState.UNREGISTERED && costs.registration(region) != null) {
            throw new Violation("the " + region.place + " is not registered");
        }
    }

    /** The blocks after the first at the posting rank's end. */
    final long nearEntries(Work work, Region region) {
        Nic.Iov iov = costs.nic.iov();
        return region.contiguous ? 0 : entries(work, region, iov == null ? 1 : iov.originBlocks(), "nic.iov.origin");
    }

    final long farEntries(Work work, Region region) {
        Nic.Iov iov = costs.nic.iov();
        return region.contiguous ? 0 : entries(work, region, iov == null ? 1 : iov.targetBlocks(), "nic.iov.target");
    }

    static long entries(Work work, Region region, int limit, String rule) {
        long blocks = region.blocks(work.first, work.bytes);
        if (blocks > limit) {
            throw new Violation(blocks + " blocks of the " + region.place + " are over " + rule + " (" + limit + ")");
        }
        return Math.max(0, blocks - 1);
    }
}
