package org.wireplan.policy.mpich;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.Role;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.Nic;

/** What MPICH knows of the libfabric provider and the window, from the profile and the knobs. */
record Provider(SizeQuery query, KnobValues knobs, Version version) {
    Nic nic() {
        return query.machine().nic();
    }

    boolean hasRma() {
        return knobs.get(MpichKnobs.RMA) != 0 && nic().write() && nic().read();
    }

    long maxMessageBytes() {
        long lowered = knobs.get(MpichKnobs.MAX_MESSAGE);
        return lowered > 0 ? Math.min(lowered, nic().maxMessageBytes()) : nic().maxMessageBytes();
    }

    boolean hasHmem() {
        return knobs.get(MpichKnobs.HMEM) == 1
                && query.machine().gpu() != null
                && query.machine().gpu().direct() != null;
    }

    /** Whether MPICH hands this end's buffer to the provider. */
    boolean usable(Role role) {
        return query.reachable(role) && (!query.inGpu(role) || hasHmem());
    }

    /** Everything that keeps one-sided operations from being native. */
    List<String> whyNotNative() {
        List<String> reasons = new ArrayList<>();
        String window = knobs.get(MpichKnobs.WINDOW);
        if (!hasRma()) {
            reasons.add("native RMA is off (" + MpichKnobs.RMA.name() + ", nic.write, nic.read)");
        }
        if (window.equals("unregistered") || query.op().target().pinning() != RegistrationState.REGISTERED) {
            reasons.add("the window is not registered");
        } else if (window.equals("dynamic") && !knobs.get(MpichKnobs.COLL_ATTACH)) {
            reasons.add("a dynamic window is not registered without the hint coll_attach");
        } else if (window.equals("dynamic_miss")) {
            reasons.add("the range is not within one attached region of the dynamic window");
        }
        for (Role role : Role.values()) {
            if (query.inGpu(role) && !hasHmem()) {
                reasons.add("the " + role + " is in GPU memory, which needs gpu.direct and " + MpichKnobs.HMEM.name()
                        + "=1");
            } else if (role == Role.ORIGIN && !usable(role)) {
                reasons.add("the origin's buffer cannot be registered");
            }
        }
        return reasons;
    }
}
