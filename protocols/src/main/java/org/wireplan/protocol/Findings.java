package org.wireplan.protocol;

import java.util.ArrayList;
import java.util.List;

/** What one protocol has found out about one request so far. */
final class Findings {
    List<Reason> reasons = List.of();
    long holdsUpToBytes = Long.MAX_VALUE;

    void add(Reason reason) {
        if (reasons.isEmpty()) {
            reasons = List.of(reason);
        } else if (!reasons.contains(reason)) {
            reasons = new ArrayList<>(reasons);
            reasons.add(reason);
        }
    }
}
