package org.wireplan.policy.openmpi;

import static org.wireplan.operation.Role.ORIGIN;
import static org.wireplan.operation.Role.TARGET;

import org.wireplan.policy.rule.Components;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.RmaShapes;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;
import org.wireplan.schedule.Flow;

/** Put and get by the sm and rdma one-sided layers. Data is never packed: each piece goes by its own size. */
final class Osc {
    private static final long REQUEST_BYTES = 48;
    private static final long REPLY_BYTES = 24;

    private Osc() {}

    /** {@code overOfi} says that the pml is cm, so that the ofi btl is there too. */
    static Pick pick(SizeQuery query, KnobValues knobs, boolean overOfi) {
        Components layers = knobs.get(OpenMpiKnobs.OSC);
        RmaShapes direct = new RmaShapes(new Transport(query, 0, false));
        if (query.isWithinNode() && knobs.get(OpenMpiKnobs.WINDOW_KIND).equals("allocate") && layers.allows("sm")) {
            return new Pick(
                    "sm_copy",
                    Family.LOCAL,
                    direct.inPlaceAndSplit(),
                    "the osc is sm; the origin has the window mapped");
        }
        if (!layers.allows("rdma")) {
            throw new Refusal("OMPI_MCA_osc leaves no layer that is modelled for this window");
        }
        Components btls = knobs.get(OpenMpiKnobs.BTL);
        if ((overOfi && btls.allows("ofi")) || btls.asksFor("ofi") || btls.asksFor("uct")) {
            query.needLoopback("the NIC");
            return new Pick(
                    "osc_rdma",
                    query.bothContiguous() ? Family.ZCOPY : Family.IOV,
                    direct.inPlaceAndSplit(),
                    "the osc is rdma, over a btl with RDMA of its own");
        }
        Btl btl = Btl.to(query, knobs);
        return byMessages(query, btl).under("the osc is rdma, by messages over " + btl);
    }

    private static Pick byMessages(SizeQuery query, Btl btl) {
        long fragment = btl.fragmentBytes() - REQUEST_BYTES;
        if (query.op().kind() == OperationKind.GET) {
            Flow flow = new RmaShapes(btl.transport(query, REPLY_BYTES))
                    .getByMessages(btl.fragmentBytes() - REPLY_BYTES, REQUEST_BYTES + padding(query, fragment));
            return new Pick("am_get", Family.AM, flow, "the target replies with the data");
        }
        Transport transport = btl.transport(query, REQUEST_BYTES);
        RmaShapes shapes = new RmaShapes(transport);
        if (query.pieceAtMost(btl.eagerLimit() - REQUEST_BYTES)) {
            return new Pick(
                    "am_put", Family.AM, shapes.byMessages(Cut.ANY), "a piece is within " + btl.limit(REQUEST_BYTES));
        }
        String rule = "a piece is over " + btl.limit(REQUEST_BYTES);
        return btl.singleCopy() && !query.op().touchesGpu() && transport.reaches(ORIGIN) && transport.reaches(TARGET)
                ? new Pick("am_put_read", Family.EMULATION, shapes.byTheTarget(), rule)
                : new Pick("am_put", Family.AM, shapes.byMessages(fragment), rule);
    }

    /** A get's request is as long as a piece. A header cannot grow with the size, so it does in steps of an eighth. */
    private static long padding(SizeQuery query, long mostBytes) {
        long bytes = 64;
        while (bytes < mostBytes && !query.pieceAtMost(bytes)) {
            bytes += Long.highestOneBit(bytes) / 8;
        }
        return Math.min(bytes, mostBytes);
    }
}
