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

    /** The operations that each library's benchmarks time, the usual one first. */
    Map<Library, List<OperationKind>> OPERATIONS = new TreeMap<>(Map.of(
            Library.UCX, List.of(OperationKind.SEND, OperationKind.PUT, OperationKind.GET),
            Library.MPICH, List.of(OperationKind.PUT, OperationKind.GET, OperationKind.SEND),
            Library.OPEN_MPI, List.of(OperationKind.SEND, OperationKind.PUT, OperationKind.GET)));

    static List<OperationKind> operations(Library library) {
        List<OperationKind> operations = OPERATIONS.get(library);
        if (operations == null) {
            throw new InputException(
                    library + " cannot be tuned. Name " + Library.names(OPERATIONS::containsKey) + ".");
        }
        return operations;
    }

    static SearchSpace of(Library library, OperationKind op) {
        if (library == Library.UCX) {
            return new PerftestSearch();
        }
        return library == Library.OPEN_MPI
                ? new MpiSendSearch("ompi_")
                : op == OperationKind.SEND ? new MpiSendSearch("") : new StridedRmaSearch();
    }

    String test(OperationKind op, boolean stream);

    List<Forcing> forcings(OperationKind op);

    /** A threshold that only matters below another comes before it. */
    List<Threshold> thresholds();

    /** Whether settings that force one protocol at all sizes, measured or not, may be recommended. */
    default boolean mayRecommendForcing() {
        return true;
    }

    /** The table that follows from the settings alone, for a library that prints none. */
    default Optional<ProtocolRanges> tableByRule(Settings settings) {
        return Optional.empty();
    }

    /** The shapes to fit on. They reach at least to {@code largest}. */
    SortedSet<Shape> searchShapes(long largest);

    /** The shapes to confirm on, none of which is among {@link #searchShapes}. */
    SortedSet<Shape> freshShapes();

    /** Whether a saved measurement of this shape bears on the thresholds. */
    default boolean counts(Shape shape) {
        return shape.striding() == Shape.Striding.CONTIGUOUS;
    }

    /** The largest size that a workload may name. */
    default long largestSize() {
        return 64 << 20;
    }
}
