package org.wireplan.policy.libfabric;

import static org.wireplan.knob.Lever.SWITCH;
import static org.wireplan.knob.Remedy.Scope.HOST;
import static org.wireplan.knob.Remedy.Scope.REMOTE;
import static org.wireplan.knob.Remedy.Scope.SEND;

import org.wireplan.policy.rule.KnobList;

/** From the providers' manual pages. */
public final class ProviderKnobs {
    public static final KnobList CXI =
            new KnobList("cxi").advise("FI_CXI_RDZV_THRESHOLD", SWITCH, "", "fi_cxi(7)", REMOTE, SEND);
    public static final KnobList RXM =
            new KnobList("rxm").advise("FI_OFI_RXM_SAR_LIMIT", SWITCH, "", "fi_rxm(7)", REMOTE, SEND);
    public static final KnobList EFA = new KnobList("efa")
            .advise("FI_EFA_INTER_MAX_MEDIUM_MESSAGE_SIZE", SWITCH, "", "fi_efa(7)", REMOTE, SEND, HOST)
            .advise(
                    "FI_EFA_INTER_MIN_READ_MESSAGE_SIZE",
                    SWITCH,
                    "where the device can do RDMA reads",
                    "fi_efa(7)",
                    REMOTE,
                    SEND);

    private ProviderKnobs() {}
}
