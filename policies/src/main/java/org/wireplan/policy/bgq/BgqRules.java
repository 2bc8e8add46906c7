package org.wireplan.policy.bgq;

import java.util.List;
import org.wireplan.operation.Operation;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.policy.rule.Local;
import org.wireplan.policy.rule.Pick;
import org.wireplan.policy.rule.Refusal;
import org.wireplan.policy.rule.Rules;
import org.wireplan.policy.rule.SizeQuery;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Peer;

/** The Blue Gene/Q provider's choices. */
public record BgqRules(KnobValues knobs) implements Rules {
    @Override
    public Pick pick(SizeQuery query) {
        Operation op = query.op();
        int processes =
                Math.max(knobs.get(BgqKnobs.PPN).intValue(), op.conditions().ranksPerNode());
        if (hasThreads() && new Contexts(processes).progressThreads() == 0) {
            throw new Refusal(
                    "automatic progress needs a hardware thread, and " + processes + " processes per node leave none");
        }
        if (op.touchesGpu()) {
            throw new Refusal("the Blue Gene/Q provider has no GPU memory");
        }
        if (!query.atMost(Integer.MAX_VALUE)) {
            throw new Refusal(query.size() + " is over the provider's largest message, " + Integer.MAX_VALUE);
        }
        if (op.peer() == Peer.SELF) {
            return Local.copy(query);
        }
        Call call = new Call(query, knobs);
        return switch (op.kind()) {
            case SEND -> new Sends(call).pick();
            case PUT -> new OneSided(call).write();
            case GET -> new OneSided(call).read();
            case ATOMIC, FETCH_ATOMIC, CSWAP, ACCUMULATE, GET_ACCUMULATE -> new OneSided(call).atomic();
            default -> throw new Refusal("libfabric has no " + op.kind());
        };
    }

    @Override
    public Operation prepare(Operation op) {
        return hasThreads() ? op.withTargetState(op.conditions().target().withProgressThread()) : op;
    }

    @Override
    public List<String> notes(HardwareProfile machine) {
        return List.of(new Contexts(knobs.get(BgqKnobs.PPN).intValue()) + "; progress is "
                + knobs.get(BgqKnobs.PROGRESS) + ".");
    }

    private boolean hasThreads() {
        return knobs.get(BgqKnobs.PROGRESS).equals("auto");
    }
}
