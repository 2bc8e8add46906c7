package org.wireplan.explain;

import org.wireplan.profile.Key;

/** An estimate that a choice hangs on: within {@link Sensitivity#ESTIMATE_FACTOR} of it, the choice changes. */
public record DecisiveEstimate(Key key, Sensitivity.Flip flip) {}
