package org.wireplan.executor.fabric;

import org.wireplan.operation.Role;
import org.wireplan.profile.Gpu;
import org.wireplan.schedule.Mover;

/** A copy, a fill or a reduction within a node. The bytes move at the instant when it is done. */
abstract class LocalVerb extends Verb {
    /** The three things that it can do, by their names in a trace. */
    enum Kind {
        COPY("copy"),
        FILL("fill"),
        REDUCE("reduce");

        final String activity;

        Kind(String activity) {
            this.activity = activity;
        }
    }

    final Kind kind;

    private final Combiner combiner;

    LocalVerb(Costs costs, Role who, Kind kind) {
        super(costs, who);
        this.kind = kind;
        this.combiner = new Combiner(costs.op.elements());
    }

    static LocalVerb of(Costs costs, Role who, Kind kind, Mover mover) {
        return switch (mover) {
            case ENGINE, GPU_KERNEL -> new ByEngine(costs, who, kind, mover == Mover.GPU_KERNEL);
            case CPU, HAND, MAPPING -> new ByCpu(costs, who, kind, mover);
            case BOUNCE, KERNEL, ATTACHED -> new BetweenRanks(costs, who, mover);
        };
    }

    final void checkElements(Work work) {
        if (kind == Kind.REDUCE) {
            combiner.check(work);
        }
    }

    final void moveBytes(Work work) {
        work.near.fabric.tally.bytesCopied += work.bytes;
        if (kind == Kind.COPY) {
            work.from.copyTo(work.to, work.first, work.bytes);
        } else if (kind == Kind.FILL) {
            work.to.fill(work.first, work.bytes, work.fillValue);
        } else {
            combiner.apply(work.from, work.to, work.compare, work.old, work.first, work.bytes);
        }
    }

    static long blocks(Work work) {
        return Math.max(work.from.blocks(work.first, work.bytes), work.to.blocks(work.first, work.bytes));
    }

    final Gpu gpu() {
        Gpu gpu = costs.machine.gpu();
        if (gpu == null) {
            throw Violation.lacking("GPU (gpu)");
        }
        return gpu;
    }
}
