package org.wireplan.cost;

/** A long pipeline, from the same one cut short at two points: {@code more} times the difference lies beyond the second. */
record Extrapolated(Timing shorter, Timing longer, Line more) implements Timing {
    @Override
    public Chain chain() {
        return longer.chain();
    }

    @Override
    public Path end(int stage) {
        return longer.end(stage).plus(Breakdown.gain(shorter.end(stage), longer.end(stage)), more);
    }

    @Override
    public Path free(int resource) {
        return longer.free(resource);
    }
}
