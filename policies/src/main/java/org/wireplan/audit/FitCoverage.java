package org.wireplan.audit;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.advice.Ratio;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;
import org.wireplan.profile.FitRecord;
import org.wireplan.profile.FitRecord.Covered;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;

/** How far a calibrated profile's measurements vouch for a change of protocol. */
record FitCoverage(@Nullable FitRecord fit, Library library) {
    /** A protocol's trend is believed this many doublings beyond the sizes at which it was timed. */
    private static final double REACH_OCTAVES = 1.6;

    /** What a size may lose if both protocols were timed there, but only another goal was measured; and if one never was. */
    private static final double FOR_ANOTHER_GOAL = 2;

    private static final double NEVER_TIMED = 4;

    /** Whether the profile was fitted to this kind of operation, for any goal. */
    boolean concerns(Operation op) {
        return fit != null
                && op.origin().layout().equals(Layout.contiguous())
                && op.target().layout().equals(Layout.contiguous())
                && Stream.of(Goal.values()).anyMatch(goal -> !ranges(op, goal).isEmpty());
    }

    /** The model's gain for an operation, with the interval that the measurements leave. */
    Ratio bounded(double gain, Operation op, String before, String after) {
        if (!concerns(op) || (before.equals(after) && Math.abs(gain - 1) < 0.02)) {
            return Ratio.exactly(gain);
        }
        double one = spread(op, op.goal(), before);
        double other = spread(op, op.goal(), after);
        if (Double.isFinite(one + other) && !before.equals(after)) {
            return Ratio.within(gain, Math.exp(Math.hypot(Math.log(one), Math.log(other))));
        }
        boolean timed = ranges(op, op.goal()).isEmpty()
                && Stream.of(Goal.values())
                        .anyMatch(goal -> Double.isFinite(spread(op, goal, before) + spread(op, goal, after)));
        double spread = timed ? FOR_ANOTHER_GOAL : NEVER_TIMED;
        return new Ratio(gain, Math.min(gain, 1 / spread), Math.max(gain, spread));
    }

    private double spread(Operation op, Goal goal, String protocol) {
        return ranges(op, goal).stream()
                .filter(range -> fit != null
                        && fit.library().equals(library.toString())
                        && range.protocol().equals(protocol)
                        && range.octavesTo(op.sizeBytes()) <= REACH_OCTAVES)
                .mapToDouble(range -> range.spreadAt(op.sizeBytes()))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private List<Covered> ranges(Operation op, Goal goal) {
        return fit == null ? List.of() : fit.of(op.kind(), goal, op.touchesGpu() ? Memory.GPU : Memory.HOST, op.peer());
    }
}
