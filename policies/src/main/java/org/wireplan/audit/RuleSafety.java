package org.wireplan.audit;

import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.policy.Library;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.OperationKind;

/** What a rule in a library's tuning file asks of every program that runs under it. */
public final class RuleSafety {
    /** Of an element that {@code long double} or {@code double complex} has. */
    private static final int WIDEST_ELEMENT_BYTES = 16;

    private RuleSafety() {}

    /** What a program must keep to, or its results change. MPICH's file can test for all that its algorithms need. */
    public static Optional<String> condition(Library library, OperationKind kind, Variant variant) {
        if (library != Library.OPEN_MPI) {
            return Optional.empty();
        }
        String name = variant.algorithm().name();
        boolean reorders = kind.sums()
                && !name.matches("(basic_)?linear|in-order_binary|non-?overlapping|recursive_doubling|rabenseifner");
        boolean cuts =
                !kind.sums() && (variant.segmentBytes() > 0 || name.matches("split_binary_tree|scatter_allgather.*"));
        return reorders
                ? Optional.of("every operation is commutative")
                : Optional.of("all ranks give the same count and datatype").filter(any -> cuts);
    }

    /** The same for rules that differ by size, where each rank takes the size from its own send count. */
    public static Optional<String> conditionOnSizes(Library library, OperationKind kind) {
        return Optional.of("every rank gives the real send count, even where MPI ignores it")
                .filter(any ->
                        library == Library.OPEN_MPI && (kind == OperationKind.SCATTER || kind == OperationKind.GATHER));
    }

    /** A rule goes by bytes, so with wider elements there are fewer, and the algorithm may give way to a far slower one. */
    public static boolean runsAsNamed(Variant variant, Operation op) {
        long elements = Math.max(1, op.sizeBytes() / WIDEST_ELEMENT_BYTES);
        Operation wide = op.kind().sums() ? op.withDatatype(Datatype.INT64).withSize(elements * Long.BYTES) : op;
        return Stream.of(op, wide)
                .allMatch(each -> variant.fallback(each).isEmpty()
                        && variant.refusal(each).isEmpty());
    }
}
