package org.wireplan.tune;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;
import org.wireplan.profile.OperationKind;

/** Where to measure a library, and which of its knobs to try. Nothing here says which values are good. */
interface SearchSpace {

    /**
     * Settings that should make the library use one protocol at every size.
     *
     * @param sign a word in the protocol's name if they did; empty where any protocol will do
     */
    record Forcing(Settings settings, String sign) {}

    Map<Library, SearchSpace> ALL =
            new TreeMap<>(Map.of(Library.UCX, new PerftestSearch(), Library.MPICH, new StridedRmaSearch()));

    static SearchSpace of(Library library) {
        SearchSpace space = ALL.get(library);
        if (space == null) {
            throw new InputException(library + " cannot be tuned. Name " + Library.names(ALL::containsKey) + ".");
        }
        return space;
    }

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
