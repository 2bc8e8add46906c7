package org.wireplan.cost.latency;

import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;

/**
 * A long pipeline, from the same one cut short at two points. Its first fragments need not be typical, so no stage may
 * end before the stage that it waits for, or before its resource is through all the fragments.
 */
final class Extrapolated implements Timing {
    private final Timing longer;
    private final Path[] ends;

    /**
     * @param more the fragments beyond the longer, as a multiple of those between the two
     * @param mean the way of one mean fragment, which stands for {@code count} of them
     */
    Extrapolated(Timing shorter, Timing longer, Line more, Pass mean, Line count, ValidRange range) {
        this.longer = longer;
        ends = new Path[longer.graph().size()];
        for (int i = 0; i < ends.length; i++) {
            Stage stage = longer.graph().get(i);
            // The two grow with the size alike, so they differ by a constant.
            Path end = longer.end(i).plus(longer.end(i).fixedSince(shorter.end(i)), more);
            end = range.later(end, end(stage.after()).plus(stage));
            Stage typical = mean.graph().get(i);
            ends[i] = typical.work() == CostKind.WIRE
                    ? range.later(end, mean.start(i).plus(typical, count))
                    : end;
        }
    }

    @Override
    public StageGraph graph() {
        return longer.graph();
    }

    @Override
    public Path end(int stage) {
        return stage == Stage.START ? longer.end(stage) : ends[stage];
    }

    @Override
    public Path free(int resource) {
        return longer.free(resource);
    }
}
