package org.wireplan.policy.libfabric;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.SendShapes;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;

/** The cxi provider of Slingshot 11, whose NIC matches tags. An IDC is a command that holds its payload. */
final class Cxi {
    private static final long PUT_IDC_BYTES = 224;

    private Cxi() {}

    static Pick pick(SizeQuery query, KnobValues knobs) {
        Call call = new Call(query, knobs, new Transport(query, 0, false));
        boolean injects = call.injects(ProviderKnobs.CXI_INJECT_BYTES);
        long version = knobs.get(ProviderKnobs.VERSION);
        if (call.kind() != OperationKind.SEND) {
            boolean allowed = injects || version < 203 || !knobs.get(ProviderKnobs.CXI_NO_RMA_IDC);
            return call.kind() == OperationKind.PUT && allowed && call.atMost(PUT_IDC_BYTES)
                    ? new Pick(
                            "cxi_idc",
                            Family.INJECT,
                            call.rma().injected(),
                            call.within("a write's IDC", PUT_IDC_BYTES))
                    : call.plainRma(ProviderKnobs.CXI_INJECT_BYTES);
        }
        SendShapes sends = call.sends();
        if (!call.atMost(0)
                && call.atMost(ProviderKnobs.CXI_INJECT_BYTES)
                && (injects || !knobs.get(ProviderKnobs.CXI_NO_MESSAGE_IDC))) {
            return new Pick(
                    "cxi_idc",
                    Family.INJECT,
                    sends.injected(),
                    call.within("a send's IDC", ProviderKnobs.CXI_INJECT_BYTES));
        }
        boolean older = version < 202 && !knobs.isGiven(ProviderKnobs.CXI_THRESHOLD);
        long threshold =
                older ? 2048 : Math.max(ProviderKnobs.CXI_INJECT_BYTES, knobs.get(ProviderKnobs.CXI_THRESHOLD));
        long eager = threshold + knobs.get(ProviderKnobs.CXI_GET_MIN);
        String limit = ProviderKnobs.CXI_THRESHOLD.name() + " plus " + ProviderKnobs.CXI_GET_MIN.name();
        if (call.atMost(eager)) {
            return call.inPlace("cxi_eager", 1, sends.matched(1), call.within(limit, eager));
        }
        return call.inPlace(
                "cxi_rndv",
                1,
                sends.read(1, Math.min(knobs.get(ProviderKnobs.CXI_EAGER), threshold), Cut.ANY),
                call.over(limit, eager));
    }
}
