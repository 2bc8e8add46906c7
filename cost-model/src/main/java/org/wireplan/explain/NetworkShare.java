package org.wireplan.explain;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Provenance;

/**
 * How much of a time the best of all networks would save: one with no latency, no limit and no cost to the CPU.
 *
 * @param idealNanos what the host, the GPU and any computation leave
 */
public record NetworkShare(double timeNanos, double idealNanos) {
    private static final Set<Key> COSTS = EnumSet.of(
            Key.LINK_LATENCY,
            Key.LINK_BANDWIDTH,
            Key.LINK_BUS_BANDWIDTH,
            Key.NIC_POST,
            Key.NIC_POLL,
            Key.NIC_GAP,
            Key.NIC_FETCH,
            Key.NIC_IOV_PER_ENTRY,
            Key.NIC_ATOMICS_TIME,
            Key.NIC_ATOMICS_PER_ELEMENT,
            Key.NIC_ZCOPY_COMPLETION,
            Key.NIC_CONTEXTS_LOCK,
            Key.AM_HANDLER,
            Key.GPU_DIRECT_LATENCY,
            Key.GPU_DIRECT_BANDWIDTH);

    /** In bytes per nanosecond. */
    private static final double BOUNDLESS = 1e7;

    /** Empty if the machine cannot do it. */
    public static Optional<NetworkShare> of(Question question, ProfileDocument machine) {
        ProfileDocument ideal = Edit.frozen(machine).without(Key.LINK_RAIL_BANDWIDTHS.path());
        for (Key key : COSTS) {
            if (ideal.setting(key).isPresent()) {
                ideal = ideal.with(key, key.unit() == Key.Unit.TIME ? 0.0 : BOUNDLESS, Provenance.SET);
            }
        }
        double least = Outcome.nanos(question, ideal);
        return question.on(machine.profile())
                .map(outcome -> new NetworkShare(outcome.timeNanos(), Math.min(outcome.timeNanos(), least)));
    }

    public double fraction() {
        return timeNanos == 0 ? 0 : 1 - idealNanos / timeNanos;
    }
}
