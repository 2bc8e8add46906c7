package org.wireplan.cli.report;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.wireplan.operation.Operation;
import org.wireplan.plan.CollectiveTables;

/** The sizes at which the page shows an operation. */
final class SizeGrid {
    private static final long LARGEST_BYTES = 16L << 20;
    private static final long SMALLEST_BYTES = 8;

    private SizeGrid() {}

    static boolean isFixed(Operation op) {
        return op.fixedSizeBytes().isPresent() || op.batch() > 1;
    }

    /** Where the page's slider stops: the powers of two, and the operation's own size. */
    static NavigableSet<Long> stops(Operation op) {
        return of(op, 1);
    }

    static NavigableSet<Long> of(Operation op, int perDoubling) {
        NavigableSet<Long> sizes = new TreeSet<>(List.of(op.sizeBytes()));
        if (isFixed(op)) {
            return sizes;
        }
        long last = Math.max(LARGEST_BYTES, op.sizeBytes());
        if (op.kind().isCollective()) {
            sizes.addAll(CollectiveTables.sizes(op, last));
            return new TreeSet<>(sizes.tailSet(Math.max(1, Math.min(SMALLEST_BYTES, op.sizeBytes()))));
        }
        for (int step = 0; SMALLEST_BYTES * Math.pow(2, (double) step / perDoubling) <= last; step++) {
            double bytes = SMALLEST_BYTES * Math.pow(2, (double) step / perDoubling);
            sizes.add(Math.round(bytes / op.unitBytes()) * op.unitBytes());
        }
        // A logarithmic axis has no place for an empty message.
        sizes.remove(0L);
        return sizes;
    }
}
