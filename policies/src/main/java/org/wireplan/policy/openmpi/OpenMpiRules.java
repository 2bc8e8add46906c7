package org.wireplan.policy.openmpi;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.operation.Operation;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.policy.libfabric.LibfabricRules;
import org.wireplan.policy.libfabric.ProviderKnobs;
import org.wireplan.policy.rule.Components;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.MpiCalls;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.policy.ucx.UcxKnobs;
import org.wireplan.policy.ucx.UcxRules;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.words.Words;

/** Open MPI's choice of a layer. ob1 and the one-sided layers choose by its own rules, and the others hand over. */
public final class OpenMpiRules implements Rules {
    private enum Pml {
        UCX,
        CM,
        OB1;

        @Override
        public String toString() {
            return Words.of(this);
        }
    }

    private final KnobValues knobs;
    private final UcxRules ucxSends;
    private final UcxRules ucxWindow;
    private final LibfabricRules libfabric;
    private final Tuned tuned;

    public OpenMpiRules(KnobValues knobs) {
        this.knobs = knobs;
        tuned = new Tuned(knobs);
        KnobValues ucx = knobs.forLibrary(UcxKnobs.ALL);
        String nonBlocking = knobs.get(OpenMpiKnobs.MULTI_SEND) ? "multi" : "none";
        ucxSends = new UcxRules(ucx.with(
                UcxKnobs.OP_FLAGS.name(), knobs.get(OpenMpiKnobs.CALL).equals("isend") ? nonBlocking : "fast"));
        ucxWindow = new UcxRules(ucx.with(UcxKnobs.OP_FLAGS.name(), "none")
                .with(
                        UcxKnobs.WINDOW_MEMORY.name(),
                        knobs.get(OpenMpiKnobs.WINDOW_KIND).equals("allocate") ? "ucx" : "user"));
        libfabric = new LibfabricRules(knobs.forLibrary(ProviderKnobs.ALL));
    }

    @Override
    public Optional<CollectivePolicy> collectives() {
        return Optional.of(tuned);
    }

    @Override
    public Operation prepare(Operation op) {
        return ucxWindow.prepare(op);
    }

    @Override
    public Pick pick(SizeQuery query) {
        Operation op = query.op();
        MpiCalls.check(op);
        if (op.kind() == OperationKind.BARRIER) {
            throw new Refusal("Open MPI's barriers are not modelled");
        }
        Pml pml = pml(query.profile());
        if (pml == Pml.OB1 && !knobs.get(OpenMpiKnobs.BTL).allows("self")) {
            throw new InputException("OMPI_MCA_btl: it lacks self, so MPI_Init would abort.");
        }
        if (op.kind() == OperationKind.SEND) {
            return send(query, pml);
        }
        if (oscIsUcx(pml)) {
            return ucxWindow.pick(query).under("the osc is ucx");
        }
        if (op.kind().reduces()) {
            throw new Refusal("Open MPI's accumulates are modelled only over UCX, and the pml is " + pml);
        }
        if (query.atMost(0)) {
            return Local.nothing(query);
        }
        return op.peer() == Peer.SELF ? Local.copy(query) : Osc.pick(query, knobs, pml == Pml.CM);
    }

    @Override
    public List<String> notes(HardwareProfile machine) {
        Pml pml = pml(machine);
        List<String> notes = new ArrayList<>(
                pml == Pml.CM ? libfabric.notes(machine) : pml == Pml.UCX ? ucxSends.notes(machine) : List.of());
        if (pml == Pml.UCX && !findsUcx(machine)) {
            notes.add(
                    "Without InfiniBand or RoCE, Open MPI stops under pml=ucx unless pml_ucx_tls and pml_ucx_devices are both any.");
        }
        for (Knob<?> knob : OpenMpiKnobs.ALL.knobs()) {
            if (knobs.isChanged(knob) && !isRead(knob, pml)) {
                notes.add(knob.name() + " has no effect" + (pml == Pml.CM && isOfABtl(knob) ? " on a send" : "")
                        + ": on " + machine.name() + " the pml is " + pml + ".");
            } else if (knobs.isChanged(knob) && isForcedByXpmem(knob)) {
                notes.add(knob.name() + " has no effect: xpmem forces it to 32768.");
            }
        }
        notes.addAll(tuned.notes());
        return notes;
    }

    @Override
    public boolean offers(Knob<?> knob, HardwareProfile machine) {
        return isRead(knob, pml(machine)) && !isForcedByXpmem(knob) && libfabric.offers(knob, machine);
    }

    @Override
    public List<String> premises(HardwareProfile machine) {
        Pml pml = pml(machine);
        List<String> premises =
                new ArrayList<>(List.of("They are for Open MPI 5.0 where the pml is " + pml + ", and for MPI_"
                        + switch (knobs.get(OpenMpiKnobs.CALL)) {
                            case "isend" -> "Isend.";
                            case "ssend" -> "Ssend.";
                            default -> "Send.";
                        }));
        premises.addAll(pml == Pml.CM ? libfabric.premises(machine) : List.of());
        return premises;
    }

    @Override
    public Map<String, String> usage(Goal goal) {
        return goal == Goal.THROUGHPUT ? Map.of(OpenMpiKnobs.CALL.name(), "isend") : Map.of();
    }

    private Pick send(SizeQuery query, Pml pml) {
        if (pml == Pml.OB1) {
            return query.op().peer() == Peer.SELF ? Local.copy(query) : new Ob1(query, knobs).pick();
        }
        if (knobs.get(OpenMpiKnobs.CALL).equals("ssend")) {
            throw new Refusal("MPI_Ssend is modelled only under ob1, and the pml is " + pml);
        }
        if (pml == Pml.UCX) {
            return ucxSends.pick(query).under("the pml is ucx");
        }
        if (!knobs.get(OpenMpiKnobs.MTL).allows("ofi")) {
            throw new Refusal("the pml is cm, whose only modelled mtl is ofi");
        }
        // One provider carries all of cm's traffic. efa passes that of a node to shm, but cxi does not.
        if (SizeQuery.fabric(query.profile()) == FabricKind.SLINGSHOT) {
            query.needLoopback("cxi");
        }
        return libfabric.pick(query).under("the pml is cm");
    }

    /** The first that is allowed and finds its hardware, and else one that is asked for. */
    private Pml pml(HardwareProfile machine) {
        Components allowed = knobs.get(OpenMpiKnobs.PML);
        FabricKind fabric = SizeQuery.fabric(machine);
        boolean ucx = findsUcx(machine);
        boolean cm = Set.of(FabricKind.EFA, FabricKind.SLINGSHOT, FabricKind.OMNI_PATH)
                .contains(fabric);
        List<Pml> left = Stream.of(Pml.values())
                .filter(pml -> allowed.allows(pml.toString()))
                .toList();
        return left.stream()
                .filter(pml -> pml == Pml.OB1 || (pml == Pml.UCX ? ucx : cm))
                .findFirst()
                .or(() -> left.stream()
                        .filter(pml -> allowed.asksFor(pml.toString()))
                        .findFirst())
                .orElseThrow(() -> new InputException(
                        "OMPI_MCA_pml: it leaves no pml for " + machine.name() + ", so MPI_Init would abort."));
    }

    private boolean findsUcx(HardwareProfile machine) {
        return SizeQuery.fabric(machine).hasVerbs()
                || (knobs.get(OpenMpiKnobs.ANY_TRANSPORT) && knobs.get(OpenMpiKnobs.ANY_DEVICE));
    }

    private boolean oscIsUcx(Pml pml) {
        Components layers = knobs.get(OpenMpiKnobs.OSC);
        return layers.allows("ucx") && (pml == Pml.UCX || (layers.asksFor("ucx") && !layers.allows("rdma")));
    }

    private boolean isRead(Knob<?> knob, Pml pml) {
        if (isOfABtl(knob)) {
            return pml == Pml.OB1 || (pml == Pml.UCX && !oscIsUcx(pml));
        }
        if (UcxKnobs.ALL.knobs().contains(knob)) {
            return pml == Pml.UCX || oscIsUcx(pml);
        }
        return knob.equals(OpenMpiKnobs.MULTI_SEND)
                ? pml == Pml.UCX
                : pml == Pml.CM || !ProviderKnobs.ALL.knobs().contains(knob);
    }

    private boolean isForcedByXpmem(Knob<?> knob) {
        OpenMpiKnobs.Sizes sm = OpenMpiKnobs.SM;
        return knobs.get(OpenMpiKnobs.SMSC).asksFor("xpmem")
                && List.of(sm.eager(), sm.firstFragment(), sm.fragment()).contains(knob);
    }

    private static boolean isOfABtl(Knob<?> knob) {
        return knob.name().matches(OpenMpiKnobs.PREFIX + "(btl|smsc).*");
    }
}
