package org.wireplan.device;

import java.util.Set;
import org.wireplan.profile.Nic;

/**
 * A record of {@code fi_info -v}. A count or size of zero, but for the inject size, is one that it does not give.
 *
 * @param transport the provider, with its layers: {@code verbs;ofi_rxm}
 * @param name the domain
 * @param endpoint such as {@code FI_EP_RDM}
 */
record FabricDevice(
        String transport,
        String name,
        String adapter,
        double bandwidth,
        String endpoint,
        Set<String> capabilities,
        Limits limits,
        Nic.Ordering ordering)
        implements Device {

    record Limits(
            long injectBytes,
            long maxMessageBytes,
            long mtuBytes,
            long queueDepth,
            long originBlocks,
            long targetBlocks,
            long contexts) {}

    /** The fabric under which the efa provider offers only what its device does. It is listed as a transport. */
    static final String EFA_DIRECT = "efa-direct";

    /** The provider beneath any utility layers. */
    String core() {
        return transport.replaceFirst(";.*", "");
    }

    @Override
    public Reach reach() {
        if (core().matches("shm|sm2")) {
            return Reach.SHARED_MEMORY;
        } else if (name.equalsIgnoreCase("lo")) {
            return Reach.LOOPBACK;
        }
        return core().matches("tcp|sockets|udp|net") ? Reach.SOCKETS : Reach.RDMA;
    }

    /** Whether the target's CPU carries out the RMA that the provider offers. */
    boolean emulatesRma() {
        return transport.contains("ofi_rxd") || reach() == Reach.SOCKETS || reach() == Reach.LOOPBACK;
    }

    /** Speed first, then what a runtime would open. libfabric lists its own preference first, which breaks ties. */
    @Override
    public double rank() {
        int drawbacks = (endpoint.equals("FI_EP_RDM") ? 0 : 1)
                + (transport.contains("ofi_rxd") ? 2 : 0)
                + (capabilities.contains("FI_RMA") ? 0 : 4);
        return drawbacks + (capabilities.contains("FI_TAGGED") ? 0 : 0.5) - bandwidth * 1e3;
    }
}
