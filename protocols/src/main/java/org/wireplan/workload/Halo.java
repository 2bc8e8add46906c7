package org.wireplan.workload;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.profile.OperationKind;

/**
 * The exchange of ghost cells across the faces of a decomposed grid. The last dimension varies fastest, in memory and
 * among the ranks. Where a dimension does not divide evenly, every rank is given the largest block.
 *
 * @param grid the cells of the whole grid, in up to three dimensions
 * @param decomposition the ranks along each dimension
 * @param ghost the width of the ghost layer, in cells
 */
record Halo(List<Long> grid, List<Long> decomposition, long ghost, boolean periodic) {
    private static final String AXES = "xyz";

    public Halo {
        grid = List.copyOf(grid);
        decomposition = List.copyOf(decomposition);
        if (grid.isEmpty() || grid.size() > AXES.length() || grid.size() != decomposition.size()) {
            throw new InputException("the grid and the decomposition need the same number of dimensions, 1 to 3.");
        }
        double ranks = 1;
        for (int d = 0; d < grid.size(); d++) {
            long parts = decomposition.get(d);
            if (parts < 1 || ghost < 1 || ghost > grid.get(d) / parts) {
                throw new InputException("along " + AXES.charAt(d) + ", " + grid.get(d) + " cells over " + parts
                        + " ranks cannot fill a ghost layer " + ghost + " wide.");
            }
            ranks *= (double) parts;
        }
        if (ranks > Routes.MOST_RANKS) {
            throw new InputException(
                    "that makes " + (long) ranks + " ranks, over the limit of " + Routes.MOST_RANKS + ".");
        }
    }

    int ranks() {
        return ranksWithin(0);
    }

    /** One entry for each face: a put, get or send like {@code shape}, whose datatype is that of a cell. */
    List<Entry> faces(Operation shape) {
        if (!List.of(OperationKind.PUT, OperationKind.GET, OperationKind.SEND).contains(shape.kind())) {
            throw new InputException("a halo moves by put, get or send, not by " + shape.kind() + ".");
        }
        List<Entry> faces = new ArrayList<>();
        for (int d = 0; d < grid.size(); d++) {
            for (int direction : new int[] {-1, 1}) {
                List<Route> routes = routes(d, direction);
                if (!routes.isEmpty()) {
                    String name = (direction < 0 ? "low " : "high ") + AXES.charAt(d) + " face";
                    faces.add(new Entry(name, face(shape, d, direction > 0), 1, routes));
                }
            }
        }
        return faces;
    }

    private Operation face(Operation shape, int axis, boolean high) {
        long cells = cells(axis);
        long cellBytes = shape.elements().datatype().bytes();
        boolean fetches = shape.kind() == OperationKind.GET;
        long nearStart = fetches ? (high ? cells + ghost : 0) : (high ? cells : ghost);
        Layout near = slab(axis, nearStart, cellBytes);
        Layout far = slab(axis, high ? nearStart - cells : nearStart + cells, cellBytes);
        return shape.withOriginLayout(near)
                .withTargetLayout(far)
                .withSize(near.fixedSizeBytes().orElseThrow())
                .checked();
    }

    private Layout slab(int axis, long start, long cellBytes) {
        long[] sizes = new long[grid.size()];
        long[] subsizes = new long[grid.size()];
        long[] starts = new long[grid.size()];
        for (int d = 0; d < grid.size(); d++) {
            sizes[d] = cells(d) + 2 * ghost;
            subsizes[d] = d == axis ? ghost : cells(d);
            starts[d] = d == axis ? start : ghost;
        }
        return Layout.subarray(sizes, subsizes, starts, cellBytes);
    }

    private List<Route> routes(int axis, int direction) {
        int parts = decomposition.get(axis).intValue();
        int distance = ranksWithin(axis + 1);
        List<Route> routes = new ArrayList<>();
        for (int rank = 0; rank < ranks(); rank++) {
            int place = rank / distance % parts;
            int next = place + direction;
            if (periodic || (next >= 0 && next < parts)) {
                routes.add(new Route(rank, rank + (Math.floorMod(next, parts) - place) * distance));
            }
        }
        return routes;
    }

    private long cells(int axis) {
        return (grid.get(axis) - 1) / decomposition.get(axis) + 1;
    }

    /** The ranks in a block of the dimensions from {@code axis} on. */
    private int ranksWithin(int axis) {
        int ranks = 1;
        for (long parts : decomposition.subList(axis, decomposition.size())) {
            ranks *= (int) parts;
        }
        return ranks;
    }
}
