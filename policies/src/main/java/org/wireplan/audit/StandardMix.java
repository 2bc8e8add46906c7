package org.wireplan.audit;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/** The mix that stands in for a workload: sizes, layouts and kinds of memory, all of equal weight. */
public final class StandardMix {
    /** Every kind of operation between two ranks. */
    public static final List<OperationKind> KINDS = List.of(
            OperationKind.PUT,
            OperationKind.GET,
            OperationKind.SEND,
            OperationKind.MEMSET,
            OperationKind.ATOMIC,
            OperationKind.FETCH_ATOMIC,
            OperationKind.CSWAP,
            OperationKind.ACCUMULATE,
            OperationKind.GET_ACCUMULATE);

    private static final long SMALLEST = 8;
    private static final long LARGEST = 16 << 20;
    private static final long STRIDED_BYTES = 256 << 10;

    private StandardMix() {}

    /**
     * Each shape at sizes from 8 B to 16 MiB. A plain put, get or send is also tried with blocks from 8 B to 64 KiB at
     * either end, and in GPU memory if the machine has any.
     */
    public static List<Demand> of(List<Operation> shapes, HardwareProfile profile) {
        List<Operation> ops = new ArrayList<>();
        for (Operation shape : shapes) {
            boolean moves = List.of(OperationKind.PUT, OperationKind.GET, OperationKind.SEND)
                    .contains(shape.kind());
            ops.addAll(sizes(shape, moves));
            if (moves && isContiguous(shape)) {
                blocks().forEach(layout -> ops.add(shape.withSize(STRIDED_BYTES).withOriginLayout(layout)));
                blocks().forEach(layout -> ops.add(shape.withSize(STRIDED_BYTES).withTargetLayout(layout)));
            }
            if (moves && profile.gpu() != null && !shape.touchesGpu()) {
                ops.addAll(sizes(shape.withMemory(Memory.GPU, Memory.GPU), false));
            }
        }
        return ops.stream().map(op -> new Demand(op.checked(), 1)).toList();
    }

    /** The sweep of every kind of operation, between idle ranks on registered memory. */
    public static List<Demand> standard(HardwareProfile profile) {
        return of(KINDS.stream().map(kind -> Operation.of(kind, SMALLEST)).toList(), profile);
    }

    /** Two sizes to each doubling if {@code fine}, and otherwise one to every second. */
    private static List<Operation> sizes(Operation shape, boolean fine) {
        if (shape.fixedSizeBytes().isPresent()) {
            return List.of(shape);
        }
        List<Operation> ops = new ArrayList<>();
        for (long size = SMALLEST; size <= LARGEST; size *= fine ? 2 : 4) {
            ops.add(shape.withSize(size));
            if (fine && size < LARGEST) {
                ops.add(shape.withSize(size * 3 / 2));
            }
        }
        return ops;
    }

    private static List<Layout> blocks() {
        List<Layout> layouts = new ArrayList<>();
        for (long block = SMALLEST; block <= STRIDED_BYTES / 4; block *= 2) {
            layouts.add(Layout.strided(block, 2 * block));
        }
        return layouts;
    }

    private static boolean isContiguous(Operation op) {
        return op.origin().layout().equals(Layout.contiguous())
                && op.target().layout().equals(Layout.contiguous());
    }
}
