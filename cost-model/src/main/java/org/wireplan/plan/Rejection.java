package org.wireplan.plan;

import java.util.List;
import java.util.stream.Collectors;
import org.wireplan.protocol.Reason;
import org.wireplan.schedule.Family;

/** A protocol that cannot be used, and why. */
public record Rejection(String protocol, Family family, List<Reason> reasons) {
    public Rejection {
        reasons = List.copyOf(reasons);
    }

    /** All the reasons as one sentence. */
    public String reason() {
        return reasons.stream().map(Reason::text).collect(Collectors.joining("; "));
    }

    /** Whether the protocol is for another case, so that its absence says nothing about the machine or the operation. */
    public boolean isBesideThePoint() {
        return reasons.stream().anyMatch(Reason.Needless.class::isInstance);
    }
}
