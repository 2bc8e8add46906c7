package org.wireplan.policy.gasnet;

import java.util.List;
import org.wireplan.collective.GasnetForm;
import org.wireplan.collective.Variant;
import org.wireplan.operation.Operation;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/** How GASNet's reference layer chooses a collective's form, and the barriers around it, by the caller's flags. */
record ReferenceCollectives(String entry, String exit, boolean local) implements CollectivePolicy {
    ReferenceCollectives(KnobValues knobs) {
        this(
                knobs.get(GasnetKnobs.ENTRY_SYNC),
                knobs.get(GasnetKnobs.EXIT_SYNC),
                knobs.get(GasnetKnobs.ADDRESSES).equals("local"));
    }

    @Override
    public List<Variant> variants(OperationKind kind) {
        return GasnetForm.of(kind).stream().map(form -> variant(kind, form)).toList();
    }

    /** The gathers within an allgather or an alltoall do not synchronise, whatever the call as a whole does. */
    @Override
    public Decision decide(Operation op) {
        boolean rooted = op.kind().hasRoot();
        boolean waitsOnEntry = local || (rooted && entry.equals("mysync"));
        boolean small = op.sizeBytes() <= GasnetForm.EAGER_BYTES;
        GasnetForm form = small && (waitsOnEntry || (rooted && exit.equals("mysync")))
                ? GasnetForm.EAGER
                : waitsOnEntry ? GasnetForm.RENDEZVOUS : GasnetForm.PUT;
        return new Decision(
                variant(op.kind(), form),
                Sizes.format(op.sizeBytes()) + " is " + (small ? "within" : "over") + " the eager limit of "
                        + GasnetForm.EAGER_BYTES + " B, with " + entry + " on entry, " + exit + " on exit and "
                        + (local ? "local" : "single") + " addresses");
    }

    private Variant variant(OperationKind kind, GasnetForm form) {
        boolean oneSided = form == GasnetForm.PUT || form == GasnetForm.GET;
        return Variant.of(form.algorithm(
                needsBarrier(entry, oneSided || !kind.hasRoot()),
                needsBarrier(exit, form != GasnetForm.EAGER || !kind.hasRoot())));
    }

    private static boolean needsBarrier(String sync, boolean evenForMySync) {
        return sync.equals("allsync") || (evenForMySync && sync.equals("mysync"));
    }
}
