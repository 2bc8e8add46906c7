package org.wireplan.policy.libfabric;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.knob.Knob;
import org.wireplan.policy.rule.Components;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** libfabric's choices: first of a provider, whose own rules then choose. */
public record LibfabricRules(KnobValues knobs) implements Rules {
    @Override
    public Pick pick(SizeQuery query) {
        OperationKind kind = query.op().kind();
        if (kind == OperationKind.MEMSET || kind == OperationKind.BARRIER) {
            throw new Refusal(
                    kind == OperationKind.MEMSET ? "libfabric has no memset" : "libfabric's barrier is not modelled");
        }
        if (kind != OperationKind.SEND && query.atMost(0)) {
            return Local.nothing(query);
        }
        if (query.op().peer() == Peer.SELF) {
            return Local.copy(query);
        }
        Provider provider = provider(query.profile(), query.isWithinNode()).orElseThrow(() -> none(query));
        if (provider != Provider.SHM) {
            query.needLoopback(provider.toString());
        }
        if (kind.reduces() && provider != Provider.VERBS_RXM && provider != Provider.TCP_RXM) {
            throw new Refusal(
                    provider == Provider.TCP
                            ? "tcp has no atomics without rxm"
                            : "the atomics of " + provider + " are not modelled");
        }
        Pick pick = switch (provider) {
            case VERBS_RXM, TCP_RXM -> Rxm.pick(query, knobs, provider == Provider.TCP_RXM);
            case TCP -> Tcp.pick(query, knobs);
            case SHM -> Shm.pick(query, knobs);
            case EFA -> new Efa(query, knobs).pick();
            case CXI -> Cxi.pick(query, knobs);
        };
        return pick.under("the provider is " + provider);
    }

    @Override
    public List<String> notes(HardwareProfile machine) {
        return ProviderKnobs.ALL.knobs().stream()
                .filter(knob -> knobs.isChanged(knob) && !offers(knob, machine))
                .map(knob -> knob.name() + " has no effect: on " + machine.name() + " the provider is " + names(machine)
                        + ".")
                .toList();
    }

    @Override
    public boolean offers(Knob<?> knob, HardwareProfile machine) {
        return Stream.of(Provider.values()).noneMatch(any -> any.reads(knob))
                || providers(machine).stream().anyMatch(used -> used.reads(knob));
    }

    @Override
    public List<String> premises(HardwareProfile machine) {
        long version = knobs.get(ProviderKnobs.VERSION);
        return List.of("They are for libfabric " + version / 100 + "." + version % 100 + ", where the provider is "
                + names(machine) + ".");
    }

    private String names(HardwareProfile machine) {
        List<Provider> used = providers(machine);
        return used.isEmpty()
                ? "none that is modelled"
                : used.stream().map(Provider::toString).collect(Collectors.joining(", or within a node "));
    }

    private List<Provider> providers(HardwareProfile machine) {
        return Stream.of(false, true)
                .flatMap(withinNode -> provider(machine, withinNode).stream())
                .distinct()
                .toList();
    }

    private Optional<Provider> provider(HardwareProfile machine, boolean withinNode) {
        return Provider.of(machine, withinNode, knobs.get(ProviderKnobs.PROVIDER));
    }

    private Refusal none(SizeQuery query) {
        Components allowed = knobs.get(ProviderKnobs.PROVIDER);
        if (allowed.equals(new Components(List.of("shm"), false))) {
            return new Refusal("FI_PROVIDER=shm reaches only ranks of the same node, so add --peer node");
        }
        return new Refusal(
                allowed.names().isEmpty()
                        ? "libfabric's providers for " + SizeQuery.fabric(query.profile()) + " are not modelled"
                        : "FI_PROVIDER leaves no provider that is modelled");
    }
}
