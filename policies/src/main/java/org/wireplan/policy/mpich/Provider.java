package org.wireplan.policy.mpich;

import java.util.Optional;
import org.wireplan.operation.Pinning;
import org.wireplan.operation.Role;
import org.wireplan.policy.rule.Knobs;
import org.wireplan.policy.rule.Question;
import org.wireplan.profile.Nic;

/** What MPICH knows of the libfabric provider and the window, from the profile and the knobs. */
record Provider(Question question, Knobs knobs) {
    Nic nic() {
        return question.machine().nic();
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
                && question.machine().gpu() != null
                && question.machine().gpu().direct() != null;
    }

    /** Whether MPICH hands this end's buffer to the provider. */
    boolean usable(Role role) {
        return question.reachable(role) && (!question.inGpu(role) || hasHmem());
    }

    /** Why no one-sided operation can be native, if that is so. */
    Optional<String> whyNotNative() {
        String window = knobs.get(MpichKnobs.WINDOW);
        if (!hasRma()) {
            return Optional.of("native RMA is off (" + MpichKnobs.RMA.name() + ", nic.write, nic.read)");
        }
        if (window.equals("unregistered") || question.op().target().pinning() != Pinning.REGISTERED) {
            return Optional.of("the window is not registered");
        }
        if (window.equals("dynamic") && !knobs.get(MpichKnobs.COLL_ATTACH)) {
            return Optional.of("a dynamic window is not registered without the hint coll_attach");
        }
        if (window.equals("dynamic_miss")) {
            return Optional.of("the range is not within one attached region of the dynamic window");
        }
        for (Role role : Role.values()) {
            if (!usable(role)) {
                return Optional.of(
                        question.inGpu(role) && !hasHmem()
                                ? "the " + role + " is in GPU memory, which needs gpu.direct and "
                                        + MpichKnobs.HMEM.name() + "=1"
                                : "the " + role + "'s buffer cannot be registered");
            }
        }
        return Optional.empty();
    }
}
