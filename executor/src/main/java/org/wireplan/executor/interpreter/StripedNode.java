package org.wireplan.executor.interpreter;

import java.util.List;

/** Runs one step for each rail, on that rail's share of the range. */
final class StripedNode extends NestingNode {
    private final List<Double> shares;
    private final List<PieceNode> rails;

    StripedNode(List<Double> shares, List<PieceNode> rails, Continuation continuation) {
        super(continuation);
        this.shares = shares;
        this.rails = rails;
    }

    @Override
    Nested newScope() {
        return new Group() {
            @Override
            void begin() {
                expect(rails.size());
                long start = from;
                double share = 0;
                for (int rail = 0; rail < rails.size(); rail++) {
                    share += shares.get(rail);
                    long end = rail == rails.size() - 1 ? to : Math.min(to, from + (long) (share * (to - from)));
                    rails.get(rail).start(this, start, end);
                    start = end;
                }
            }
        };
    }
}
