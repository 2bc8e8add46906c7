package org.wireplan.tune;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import org.wireplan.profile.OperationKind;

/** What a library's variables mean and where to measure it. Nothing here says which values are good. */
interface Knobs {

    /**
     * Settings that should make the library use one protocol at every size.
     *
     * @param sign a word in the protocol's name if they did; empty where any protocol will do
     */
    record Forcing(Settings settings, String sign) {}

    /** The operations that can be tuned, the usual one first. */
    List<OperationKind> operations();

    String test(OperationKind op, boolean stream);

    List<Forcing> forcings(OperationKind op);

    /** A threshold that only matters below another comes before it. */
    List<Threshold> thresholds();

    /** Whether settings that force one protocol at all sizes, measured or not, may be recommended. */
    boolean mayRecommendForcing();

    /** The table that follows from the settings alone, for a library that prints none. */
    Optional<ProtocolRanges> tableByRule(Settings settings);

    /** The shapes to fit on. They reach at least to {@code largest}. */
    SortedSet<Shape> searchShapes(long largest);

    /** The shapes to confirm on, none of which is among {@link #searchShapes}. */
    SortedSet<Shape> freshShapes();

    /** Whether a saved measurement of this shape bears on the thresholds. */
    boolean counts(Shape shape);

    /** The largest size that a workload may name. */
    long largestSize();

    /** What else the settings for a scenario are checked against. */
    List<Scenario> sideEffectsOf(Scenario scenario);
}
