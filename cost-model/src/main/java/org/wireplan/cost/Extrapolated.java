package org.wireplan.cost;

import java.util.Map;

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
    Extrapolated(Timing shorter, Timing longer, Line more, Pass mean, Line count, Horizon horizon) {
        this.longer = longer;
        ends = new Path[longer.chain().size()];
        for (int i = 0; i < ends.length; i++) {
            Stage stage = longer.chain().get(i);
            Path end = longer.end(i).plus(gain(shorter.end(i), longer.end(i)), more);
            end = horizon.later(end, end(stage.after()).plus(stage));
            Stage typical = mean.chain().get(i);
            ends[i] = typical.work() == Work.WIRE
                    ? horizon.later(end, mean.start(i).plus(typical, count))
                    : end;
        }
    }

    @Override
    public Chain chain() {
        return longer.chain();
    }

    @Override
    public Path end(int stage) {
        return stage == Stage.START ? longer.end(stage) : ends[stage];
    }

    @Override
    public Path free(int resource) {
        return longer.free(resource);
    }

    /** The two grow with the size alike, so they differ by a constant. */
    private static Path gain(Path earlier, Path later) {
        Path gain = Path.ZERO;
        for (Map.Entry<Work, Double> work :
                Breakdown.of(later.since(earlier, 0)).timesAt(0).entrySet()) {
            gain = gain.plus(Path.of(work.getKey(), work.getValue()));
        }
        return gain;
    }
}
