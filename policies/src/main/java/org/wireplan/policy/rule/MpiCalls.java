package org.wireplan.policy.rule;

import org.wireplan.operation.Operation;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.OperationKind;

/** What the MPI standard has no call for, whichever library it is. */
public final class MpiCalls {
    private MpiCalls() {}

    /** Throws a {@link Refusal} for such an operation. */
    public static void check(Operation op) {
        if (op.kind() == OperationKind.MEMSET) {
            throw new Refusal("MPI has no remote memset");
        }
        if (op.kind() == OperationKind.CSWAP && op.elements().datatype().isFloatingPoint()) {
            throw new Refusal("MPI_Compare_and_swap takes no floating-point type, so "
                    + op.elements().datatype() + " is MPI_ERR_TYPE");
        }
        if (op.kind() != OperationKind.CSWAP
                && op.kind().reduces()
                && op.elements().op() == AtomicOp.CSWAP) {
            throw new Refusal("MPI compares only in MPI_Compare_and_swap, which takes one element");
        }
    }
}
