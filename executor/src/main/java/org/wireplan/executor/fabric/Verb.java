package org.wireplan.executor.fabric;

import org.wireplan.executor.memory.Region;
import org.wireplan.operation.Role;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Step;

/** A step's action as the hardware meets it. It holds what is the same for all its {@link Work}, on any rank. */
public abstract class Verb {
    final Costs costs;
    final Role who;

    private long acceptedBytes = -1;

    Verb(Costs costs, Role who) {
        this.costs = costs;
        this.who = who;
    }

    /** Only writes and reads use {@code rail}. */
    public static Verb of(Costs costs, Step step, int rail) {
        Action action = step.action();
        Role who = step.who();
        if (action instanceof Action.Copy copy) {
            return LocalVerb.of(costs, who, LocalVerb.Kind.COPY, copy.mover());
        } else if (action instanceof Action.Fill fill) {
            return LocalVerb.of(costs, who, LocalVerb.Kind.FILL, fill.mover());
        } else if (action instanceof Action.Reduce reduce) {
            return LocalVerb.of(costs, who, LocalVerb.Kind.REDUCE, reduce.mover());
        } else if (action instanceof Action.Write write) {
            return new Write(costs, who, write, rail);
        } else if (action instanceof Action.Read read) {
            return new Read(costs, who, read, rail);
        } else if (action instanceof Action.Atomic atomic) {
            return new Atomic(costs, who, atomic);
        } else if (action instanceof Action.Message message) {
            return new Message(costs, who, message);
        } else if (action instanceof Action.Register) {
            return new Register(costs, who);
        }
        return new Nothing(costs, who);
    }

    public abstract Work newWork(Listener listener);

    /**
     * Whether the work is like the last that was {@linkplain #accept accepted}, and so keeps the same rules and costs
     * the same. Only the size, the blocks and the pinning can differ from one use of a verb to the next.
     */
    final boolean isLikeLast(Work work) {
        return work.bytes == acceptedBytes && work.from.isPlain() && work.to.isPlain();
    }

    final void accept(Work work) {
        acceptedBytes = work.from.isPlain() && work.to.isPlain() ? work.bytes : -1;
    }

    final void checkOwner(Region region, Role owner) {
        if (region.place.role() != owner && !costs.toSelf) {
            throw new Violation("it needs memory of the " + owner + ", not the " + region.place);
        }
    }

    final void checkCpuCanTouch(Region region) {
        checkOwner(region, who);
        if (region.onGpu) {
            throw new Violation("the CPU cannot touch the " + region.place + ", which is in GPU memory");
        }
    }
}
