package org.wireplan.policy.libfabric;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.SendShapes;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;

/** rxm, which gives tagged messages and atomics to verbs and tcp. */
final class Rxm {
    private static final long HEADER_BYTES = 64;

    private Rxm() {}

    static Pick pick(SizeQuery query, KnobValues knobs, boolean overTcp) {
        Call call = new Call(query, knobs, new Transport(query, HEADER_BYTES, overTcp));
        long buffer = knobs.get(ProviderKnobs.RXM_BUFFER);
        long core = overTcp
                ? knobs.get(ProviderKnobs.TCP_INJECT)
                : query.machine().nic().sendInjectLimitBytes();
        long inject = core > HEADER_BYTES ? Math.min(buffer, core - HEADER_BYTES) : buffer;
        if (call.kind().reduces()) {
            if (!call.atMost(query.op().compares() ? buffer / 2 : buffer)) {
                throw new Refusal("an atomic of rxm must fit " + ProviderKnobs.RXM_BUFFER.name() + ", " + buffer);
            }
            return new Pick(
                    "rxm_atomic",
                    Family.EMULATION,
                    call.rma().atomicByHandler(),
                    "the target's CPU applies every atomic");
        }
        if (call.kind() != OperationKind.SEND) {
            return call.plainRma(inject);
        }
        SendShapes sends = call.sends();
        if (call.injects(inject)) {
            return new Pick("rxm_inject", Family.INJECT, sends.injected(), call.within("the inject size", inject));
        }
        if (call.atMost(buffer)) {
            String rule = call.within(ProviderKnobs.RXM_BUFFER.name(), buffer);
            return overTcp && knobs.get(ProviderKnobs.RXM_DIRECT)
                    ? call.inPlace("rxm_eager", Call.MOST_BLOCKS, sends.gathered(Call.MOST_BLOCKS), rule)
                    : new Pick("rxm_eager", Family.PACK, sends.copied(buffer), rule);
        }
        long segmented = segmentedBytes(knobs, buffer);
        if (call.atMost(segmented)) {
            return new Pick(
                    "rxm_sar", Family.PACK, sends.copied(buffer), call.within("the limit of segments", segmented));
        }
        String rule = call.over("the limit of segments", segmented);
        return knobs.get(ProviderKnobs.RXM_WRITE)
                ? call.inPlace(
                        "rxm_rndv_write",
                        Call.MOST_BLOCKS,
                        sends.acknowledged(sends.written(Call.MOST_BLOCKS, Cut.ANY)),
                        rule)
                : call.inPlace("rxm_rndv_read", Call.MOST_BLOCKS, sends.read(Call.MOST_BLOCKS), rule);
    }

    private static long segmentedBytes(KnobValues knobs, long buffer) {
        if (buffer > ProviderKnobs.RXM_MOST_SEGMENT_BYTES) {
            return buffer;
        }
        return knobs.isGiven(ProviderKnobs.RXM_SAR) ? Math.max(buffer, knobs.get(ProviderKnobs.RXM_SAR)) : 8 * buffer;
    }
}
