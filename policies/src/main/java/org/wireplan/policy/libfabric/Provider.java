package org.wireplan.policy.libfabric;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.wireplan.knob.Knob;
import org.wireplan.policy.rule.Components;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.HardwareProfile;

/** The providers whose rules are modelled. */
enum Provider {
    VERBS_RXM("verbs;ofi_rxm", "FI_OFI_RXM_.*"),
    TCP("tcp", "FI_TCP_.*"),
    TCP_RXM("tcp;ofi_rxm", "FI_OFI_RXM_.*|FI_TCP_MAX_INJECT"),
    EFA("efa", "FI_EFA_.*"),
    CXI("cxi", "FI_CXI_.*"),
    SHM("shm", "FI_SHM_.*");

    private final String label;
    private final String variables;

    Provider(String label, String variables) {
        this.label = label;
        this.variables = variables;
    }

    /** Of those that {@code FI_PROVIDER} allows: shm within a node, else the fabric's own, else one that it asks for. */
    static Optional<Provider> of(HardwareProfile machine, boolean withinNode, Components allowed) {
        Optional<Provider> own = switch (SizeQuery.fabric(machine)) {
            case INFINIBAND, ROCE -> Optional.of(VERBS_RXM);
            case SLINGSHOT -> Optional.of(CXI);
            case EFA -> Optional.of(EFA);
            case ETHERNET -> Optional.of(TCP);
            case OTHER -> Optional.of(machine.nic().write() && machine.nic().read() ? VERBS_RXM : TCP);
            case OMNI_PATH, ARIES, SHARED_MEMORY -> Optional.empty();
        };
        return Stream.of(
                        withinNode ? Stream.of(SHM) : Stream.<Provider>empty(),
                        own.stream(),
                        Stream.of(values()).filter(each -> each != SHM && !allowed.excludes()))
                .flatMap(some -> some)
                .filter(each -> each.isAllowedBy(allowed))
                .findFirst();
    }

    boolean reads(Knob<?> knob) {
        return knob.name().matches(variables);
    }

    private boolean isAllowedBy(Components allowed) {
        List<String> names = this == VERBS_RXM ? List.of(label, "verbs", "ofi_rxm") : List.of(label);
        return allowed.excludes()
                ? names.stream().allMatch(allowed::allows)
                : names.stream().anyMatch(allowed::allows);
    }

    @Override
    public String toString() {
        return label;
    }
}
