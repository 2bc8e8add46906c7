package org.wireplan.protocol;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.schedule.Cut;
import org.wireplan.schedule.Enclosing;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Part;
import org.wireplan.schedule.Pipeline;
import org.wireplan.schedule.Retry;
import org.wireplan.schedule.Striped;
import org.wireplan.schedule.Then;
import org.wireplan.schedule.Until;

/** Carries a batch one operation at a time, without waiting in between: the flow of one becomes a pipeline's fragment. */
final class Separately {
    private final long eachBytes;
    private int window;

    /** A rank goes on while the other still works, which no chain can show. */
    private boolean runsAhead;

    private Separately(Request request) {
        eachBytes = request.op().sizeBytes();
        window = request.machine().nic().queueDepth();
    }

    /** {@code single} are the ways of one of its operations. */
    static List<Way> ways(Request request, List<Way> single) {
        List<Way> ways = new ArrayList<>();
        String why = "each operation is too large to be part of a batch";
        for (Way way : single) {
            Separately batch = new Separately(request);
            Flow all = batch.repeated(way.flow());
            why = batch.runsAhead ? "a batch of operations that each have a fence is not modelled" : why;
            if (all != null) {
                ways.add(new Way(all, way.fragmentBytes()));
            }
        }
        request.require(single.isEmpty() || !ways.isEmpty(), why);
        return ways;
    }

    private @Nullable Flow repeated(Flow one) {
        if (one instanceof Pipeline pipeline) {
            Cut cut = new Cut(Math.min(eachBytes, pipeline.cut().maxBytes()), 1, 1);
            return new Pipeline(cut, Math.min(window, pipeline.window()), pipeline.body());
        }
        Flow chain = chain(one);
        return chain == null ? null : new Pipeline(new Cut(eachBytes, 1, 1), window, chain);
    }

    /** The flow as a chain of steps that each wait for the one before, or null if it cuts the operation into pieces. */
    private @Nullable Flow chain(Flow flow) {
        if (flow instanceof Then then) {
            Flow first = chain(then.first());
            Flow next = chain(then.next());
            if (first == null || next == null) {
                return null;
            }
            runsAhead |= then.until() == Until.POSTED
                    && first.steps().stream().anyMatch(step -> step.who() != next.starter());
            return runsAhead ? null : first.then(next);
        }
        if (flow instanceof Pipeline pipeline && pipeline.cut().maxBytes() >= eachBytes) {
            window = Math.min(window, pipeline.window());
            return pipeline.body();
        }
        if (flow instanceof Part part && part.fromByte() == 0 && part.toByte() >= eachBytes) {
            return chain(part.body());
        }
        return flow instanceof Enclosing && !(flow instanceof Striped || flow instanceof Retry) ? null : flow;
    }
}
