package org.wireplan.policy.openmpi;

import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.policy.rule.Components;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;

/**
 * The sm or the tcp btl, as its parameters make it.
 *
 * @param eagerLimit with its allowance for headers
 * @param mapped xpmem is there, which forces sm's sizes
 */
record Btl(
        boolean isTcp,
        long eagerLimit,
        long firstFragmentBytes,
        long fragmentBytes,
        boolean singleCopy,
        boolean mapped) {
    private static final long XPMEM_BYTES = 32768;

    /** Throws an {@code InputException} where Open MPI would stop for want of a btl. */
    static Btl to(SizeQuery query, KnobValues knobs) {
        Components allowed = knobs.get(OpenMpiKnobs.BTL);
        if (query.isWithinNode() && allowed.allows("sm")) {
            Components smsc = knobs.get(OpenMpiKnobs.SMSC);
            return smsc.asksFor("xpmem")
                    ? new Btl(false, XPMEM_BYTES, XPMEM_BYTES, XPMEM_BYTES, true, true)
                    : of(false, OpenMpiKnobs.SM, smsc.allows("cma") || smsc.asksFor("knem"), knobs);
        }
        if (allowed.allows("tcp")) {
            query.needLoopback("tcp");
            return of(true, OpenMpiKnobs.TCP, false, knobs);
        }
        if (allowed.excludes()
                || Stream.of("ofi", "uct", "smcuda", "usnic", "portals4", "ugni")
                        .anyMatch(allowed::asksFor)) {
            throw new Refusal("OMPI_MCA_btl leaves neither sm nor tcp for this peer, and other btls are not modelled");
        }
        throw new InputException("OMPI_MCA_btl: none of " + String.join(", ", allowed.names()) + " reaches "
                + (query.isWithinNode() ? "another rank" : "another node") + ", so Open MPI would stop.");
    }

    private static Btl of(boolean isTcp, OpenMpiKnobs.Sizes sizes, boolean singleCopy, KnobValues knobs) {
        return new Btl(
                isTcp,
                knobs.get(sizes.eager()),
                knobs.get(sizes.firstFragment()),
                knobs.get(sizes.fragment()),
                singleCopy,
                false);
    }

    Transport transport(SizeQuery query, long headerBytes) {
        return new Transport(query, headerBytes, isTcp);
    }

    /** The limit, for a rule's wording. */
    String limit(long allowanceBytes) {
        return (mapped ? "the limit under xpmem" : "btl_" + this + "_eager_limit") + " less " + allowanceBytes + ", "
                + (eagerLimit - allowanceBytes);
    }

    @Override
    public String toString() {
        return isTcp ? "tcp" : "sm";
    }
}
