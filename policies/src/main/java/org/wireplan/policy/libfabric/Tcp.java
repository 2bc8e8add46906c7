package org.wireplan.policy.libfabric;

import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.rule.Transport;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Family;

/** The tcp provider without rxm: a message of any size is written to the stream. */
final class Tcp {
    private static final long HEADER_BYTES = 24;

    private Tcp() {}

    static Pick pick(SizeQuery query, KnobValues knobs) {
        Call call = new Call(query, knobs, new Transport(query, HEADER_BYTES, true));
        long inject = knobs.get(ProviderKnobs.TCP_INJECT);
        if (call.kind() != OperationKind.SEND) {
            return call.plainRma(inject);
        }
        if (call.injects(inject)) {
            return new Pick(
                    "tcp_inject",
                    Family.INJECT,
                    call.sends().injected(),
                    call.within(ProviderKnobs.TCP_INJECT.name(), inject));
        }
        long saved = knobs.get(ProviderKnobs.TCP_SAVED);
        return call.atMost(saved)
                ? call.inPlace(
                        "tcp_stream",
                        Call.MOST_BLOCKS,
                        call.sends().matched(Call.MOST_BLOCKS),
                        "it is not injected, and needs no handshake")
                : call.inPlace(
                        "tcp_rndv",
                        Call.MOST_BLOCKS,
                        call.sends().written(Call.MOST_BLOCKS, Cut.ANY),
                        call.over(ProviderKnobs.TCP_SAVED.name(), saved));
    }
}
