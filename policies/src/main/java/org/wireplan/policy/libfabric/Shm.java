package org.wireplan.policy.libfabric;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Family;

/** The shm provider. No variable moves its limits. */
final class Shm {
    private static final long HEADER_BYTES = 40;
    private static final long INJECT_BYTES = 4096;
    private static final long SEGMENT_BYTES = 32768;
    private static final int MOST_SEGMENTS = 64;

    private Shm() {}

    static Pick pick(SizeQuery query, KnobValues knobs) {
        long version = knobs.get(ProviderKnobs.VERSION);
        if (version == 205) {
            throw new Refusal("shm's limits in libfabric 2.5 are not modelled");
        }
        if (query.op().touchesGpu()) {
            throw new Refusal("shm's protocols for GPU memory are not modelled");
        }
        Call call = new Call(query, knobs, new Transport(query, HEADER_BYTES, false));
        boolean send = call.kind() == OperationKind.SEND;
        boolean singleCopy = !knobs.get(ProviderKnobs.SHM_NO_CMA) || knobs.get(ProviderKnobs.SHM_XPMEM);
        if (!call.injects(INJECT_BYTES) && !send && singleCopy && knobs.get(ProviderKnobs.FAST_RMA)) {
            return call.inPlace(
                    "shm_direct", 1, call.rma().inPlaceAndSplit(), "with fast_rma the origin copies by itself");
        }
        long inline = version > 204 ? 200 : 192;
        if (call.kind() != OperationKind.GET && call.atMost(INJECT_BYTES)) {
            boolean fits = call.atMost(inline);
            return new Pick(
                    fits ? "shm_inline" : "shm_inject",
                    Family.INJECT,
                    send ? call.sends().injected() : call.rma().byMessages(INJECT_BYTES),
                    fits ? call.within("the command", inline) : call.within("the inject size", INJECT_BYTES));
        }
        String rule = call.kind() == OperationKind.GET
                ? "a get has no small form"
                : call.over("the inject size", INJECT_BYTES);
        if (singleCopy) {
            return call.inPlace(
                    "shm_iov",
                    Call.MOST_BLOCKS,
                    send ? call.sends().read(Call.MOST_BLOCKS) : call.rma().byTheTarget(),
                    rule);
        }
        return new Pick(
                "shm_sar",
                Family.PACK,
                send
                        ? call.sends().afterHandshake(SEGMENT_BYTES, SEGMENT_BYTES, MOST_SEGMENTS)
                        : call.rma().byMessages(SEGMENT_BYTES),
                rule + ", and single copy is off");
    }
}
