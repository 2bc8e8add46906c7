package org.wireplan.plan;

import java.util.Optional;
import java.util.OptionalLong;

/** What the caller has fixed of a collective: its algorithm, and its segment size, of which 0 means none. */
record Forcing(Optional<String> algorithm, OptionalLong segmentBytes) {
    static final Forcing NONE = new Forcing(Optional.empty(), OptionalLong.empty());
}
