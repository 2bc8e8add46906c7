package org.wireplan.policy.openmpi;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import org.wireplan.operation.Role;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.SendShapes;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;

/** The sends of the ob1 pml. GPU memory counts as not contiguous. */
final class Ob1 {
    private static final long INLINE_BYTES = 256;
    private static final long MATCH_HEADER_BYTES = 14;
    private static final long HEADER_BYTES = 32;
    private static final int FRAGMENTS_IN_FLIGHT = 3;

    private final SizeQuery query;
    private final KnobValues knobs;
    private final Btl btl;
    private final long eager;

    Ob1(SizeQuery query, KnobValues knobs) {
        this.query = query;
        this.knobs = knobs;
        this.btl = Btl.to(query, knobs);
        this.eager = btl.eagerLimit() - OpenMpiKnobs.ALLOWANCE_BYTES;
    }

    Pick pick() {
        boolean synchronous = knobs.get(OpenMpiKnobs.CALL).equals("ssend");
        Pick pick;
        if (!synchronous && !btl.isTcp() && query.atMost(INLINE_BYTES)) {
            pick = new Pick(
                    "send_inline",
                    Family.INJECT,
                    shapes(MATCH_HEADER_BYTES).injected(),
                    query.size() + " is within the " + INLINE_BYTES + " B that go with no request");
        } else if (!query.atMost(eager)) {
            pick = rendezvous();
        } else if (synchronous) {
            SendShapes shapes = shapes(HEADER_BYTES);
            pick = new Pick(
                    "rndv_copy",
                    Family.AM,
                    shapes.acknowledged(shapes.copied(Cut.ANY)),
                    "MPI_Ssend waits for the match");
        } else {
            pick = eager();
        }
        return pick.under("the pml is ob1, over " + btl);
    }

    private Pick eager() {
        SendShapes shapes = shapes(MATCH_HEADER_BYTES);
        String rule = query.size() + " is within " + btl.limit(OpenMpiKnobs.ALLOWANCE_BYTES);
        if (btl.mapped() && isPlain(ORIGIN) && !query.atMost(knobs.get(OpenMpiKnobs.SM_INLINE) - MATCH_HEADER_BYTES)) {
            return new Pick("eager_mapped", Family.ZCOPY, shapes.read(1), rule);
        }
        return btl.isTcp() && isPlain(ORIGIN)
                ? new Pick("eager", Family.ZCOPY, shapes.gathered(1), rule)
                : new Pick("eager", Family.PACK, shapes.copied(Cut.ANY), rule);
    }

    private Pick rendezvous() {
        SendShapes shapes = shapes(HEADER_BYTES);
        String rule = query.size() + " is over " + btl.limit(OpenMpiKnobs.ALLOWANCE_BYTES);
        boolean inPlace = btl.isTcp() ? knobs.get(OpenMpiKnobs.TCP_PUT) : btl.singleCopy();
        if (inPlace && isPlain(ORIGIN) && isPlain(TARGET)) {
            return btl.isTcp()
                    ? new Pick("rput", Family.ZCOPY, shapes.written(1, knobs.get(OpenMpiKnobs.TCP_PUT_BYTES)), rule)
                    : new Pick("rget", Family.ZCOPY, shapes.read(1), rule);
        }
        // A sender that has offered its buffer has sent no data with the offer.
        long first = inPlace && isPlain(ORIGIN) ? 0 : Math.min(eager, btl.firstFragmentBytes());
        return new Pick(
                "rndv_copy",
                Family.AM,
                shapes.afterHandshake(first, btl.fragmentBytes() - HEADER_BYTES, FRAGMENTS_IN_FLIGHT),
                rule
                        + (inPlace
                                ? ", and a side is not contiguous host memory"
                                : ", and the btl moves nothing in place"));
    }

    private boolean isPlain(Role role) {
        return !query.inGpu(role) && query.reachable(role) && query.contiguous(role);
    }

    private SendShapes shapes(long headerBytes) {
        return new SendShapes(btl.transport(query, headerBytes));
    }
}
