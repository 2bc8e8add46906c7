package org.wireplan.tune;

import java.util.List;
import java.util.SortedSet;
import org.wireplan.profile.OperationKind;

/** An MPI's sends. Its forcings and thresholds are UCX's; those of other layers come from their rules once the layer is known. */
record MpiSendSearch(String prefix) implements SearchSpace {
    private static final SearchSpace UCX = new PerftestSearch();

    @Override
    public String test(OperationKind op, boolean stream) {
        return prefix + op + (stream ? "_bw" : "");
    }

    @Override
    public List<Forcing> forcings(OperationKind op) {
        return UCX.forcings(op);
    }

    @Override
    public List<Threshold> thresholds() {
        return UCX.thresholds();
    }

    @Override
    public SortedSet<Shape> searchShapes(long largest) {
        SortedSet<Shape> shapes = UCX.searchShapes(largest);
        shapes.addAll(List.of(Shape.contiguous(4 << 10), Shape.contiguous(16 << 10), Shape.contiguous(64 << 10)));
        return shapes;
    }

    @Override
    public SortedSet<Shape> freshShapes() {
        return UCX.freshShapes();
    }
}
