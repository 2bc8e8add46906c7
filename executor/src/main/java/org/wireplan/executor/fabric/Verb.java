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
        Role who = step.who();
        return step.action().accept(new Action.Visitor<>() {
            @Override
            public Verb register(Action.Register register) {
                return new Register(costs, who, register.cached());
            }

            @Override
            public Verb copy(Action.Copy copy) {
                return LocalVerb.of(costs, who, LocalVerb.Kind.COPY, copy.mover());
            }

            @Override
            public Verb fill(Action.Fill fill) {
                return LocalVerb.of(costs, who, LocalVerb.Kind.FILL, fill.mover());
            }

            @Override
            public Verb reduce(Action.Reduce reduce) {
                return LocalVerb.of(costs, who, LocalVerb.Kind.REDUCE, reduce.mover());
            }

            @Override
            public Verb match(Action.Match match) {
                return new Nothing(costs, who);
            }

            @Override
            public Verb write(Action.Write write) {
                return new Write(costs, who, write, rail);
            }

            @Override
            public Verb read(Action.Read read) {
                return new Read(costs, who, read, rail);
            }

            @Override
            public Verb atomic(Action.Atomic atomic) {
                return new Atomic(costs, who, atomic);
            }

            @Override
            public Verb message(Action.Message message) {
                return new Message(costs, who, message);
            }

            @Override
            public Verb flag(Action.Flag flag) {
                return flag.remote() ? new FlagWrite(costs, who) : new Nothing(costs, who);
            }
        });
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
