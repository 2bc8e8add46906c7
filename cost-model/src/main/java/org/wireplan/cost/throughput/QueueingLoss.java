package org.wireplan.cost.throughput;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.schedule.Until;

/**
 * What a stream loses beyond its scarcest resource. Operations that come back to a resource get in each other's way,
 * and with few of them under way nothing fills the gaps. Where that can happen, a short stream is put in order.
 */
final class QueueingLoss {
    /** A loss below this is within the noise of a short stream. */
    private static final double NEGLIGIBLE = 1.025;
    /** With this many times the operations under way that it takes to fill the machine, no gap stays open. */
    private static final int PLENTY = 5;

    /** With no more than this, a few bytes can change the rhythm of a stream that waits for a GPU. */
    private static final int FEW_FRAGMENTS = 3;

    private static final int MOST_UNDER_WAY = 256;
    private static final int MOST_FRAGMENTS_UNDER_WAY = 2048;
    private static final int MOST_FRAGMENTS = 2 * ValidRange.STEPS;

    private final List<Leg> legs = new ArrayList<>();
    private final ValidRange range;
    private final int resources;
    private final int queueDepth;
    private Until waitsFor = Until.COMPLETED;
    private List<StageGraph> fragments = new ArrayList<>();
    private Line count = Line.ZERO;

    QueueingLoss(Durations time) {
        this.resources = time.resources();
        this.queueDepth = time.machine().nic().queueDepth();
        this.range = time.range();
    }

    void waitFor(Until moment) {
        waitsFor = moment;
    }

    void add(StageGraph graph, Line times) {
        count = count.plus(times);
        double copies = times.isConstant() ? Math.max(1, times.fixed()) : 1;
        for (int i = 0; i < copies && fragments.size() <= MOST_FRAGMENTS; i++) {
            fragments.add(graph);
        }
    }

    /** Ends a leg: a pipeline with this window, or with 0 a lone step. */
    void endLeg(int window) {
        legs.add(
                count.isConstant() && fragments.size() <= MOST_FRAGMENTS
                        ? new Leg(fragments, null, window, waitsFor)
                        : new Leg(List.of(fragments.get(0)), count, window, waitsFor));
        fragments = new ArrayList<>();
        count = Line.ZERO;
    }

    /** The simulation that would find the loss, given the bound and the parts of it that the queue and the windows set. */
    Optional<Supplier<Path>> simulation(Path bound, Path latency, Line byQueue, Line byWindow) {
        if (legs.stream().anyMatch(leg -> leg.repeats() != null)) {
            return legs.stream().anyMatch(QueueingLoss::isLongAndCrowded)
                    ? Optional.of(() -> ofLongPipelines(bound))
                    : Optional.empty();
        }
        boolean mayQueue = legs.stream().anyMatch(Leg::comesBackTwice)
                || (fragmentCount() > 1 && isScarce(range.max(byQueue, byWindow), bound));
        return mayQueue ? Optional.of(() -> inOrder(bound, latency)) : Optional.empty();
    }

    private static boolean isLongAndCrowded(Leg leg) {
        return leg.repeats() != null && leg.window() > 1 && leg.comesBackTwice();
    }

    private Path inOrder(Path bound, Path latency) {
        boolean hasRhythm = legs.stream().anyMatch(Leg::comesBackTwice);
        long size = range.gridSize(
                hasRhythm && legs.stream().allMatch(leg -> leg.fragments().size() <= FEW_FRAGMENTS));
        double boundNanos = bound.at(size);
        if (boundNanos <= 0) {
            return bound;
        }
        int filling = (int) Math.min(queueDepth, PLENTY * Math.max(1, latency.at(size) / boundNanos));
        int deep = Math.min(queueDepth, Math.min(MOST_UNDER_WAY, MOST_FRAGMENTS_UNDER_WAY / fragmentCount()));
        // The real stream is as deep as the queue. A shallower one does if it loses nothing and cannot bunch up.
        int underWay = hasRhythm && legs.size() > 1 ? Math.max(filling, deep) : filling;
        double factor = periodNanos(size, underWay) / boundNanos;
        if (factor >= NEGLIGIBLE && deep > underWay) {
            factor = periodNanos(size, deep) / boundNanos;
        }
        return factor < NEGLIGIBLE
                ? bound
                : bound.plus(CostKind.QUEUEING, bound.line().times(factor - 1));
    }

    private double periodNanos(long size, int underWay) {
        return KnownStreams.periodNanos(legs, size, queueDepth, resources, underWay);
    }

    /** Long pipelines follow each other without a gap, so the stream is one of their fragments. */
    private Path ofLongPipelines(Path bound) {
        Line period = bound.line();
        for (Leg leg : legs) {
            Line repeats = leg.repeats();
            if (repeats != null && isLongAndCrowded(leg)) {
                int underWay = Math.min(leg.window(), queueDepth);
                double each = KnownStreams.periodNanos(List.of(leg), 0, queueDepth, resources, 2 * underWay);
                period = range.max(period, repeats.times(each));
            }
        }
        return bound.plus(CostKind.QUEUEING, period.minus(bound.line()));
    }

    private int fragmentCount() {
        int fragmentCount = 0;
        for (Leg leg : legs) {
            fragmentCount += leg.fragments().size();
        }
        return fragmentCount;
    }

    private boolean isScarce(Line held, Path bound) {
        return !range.max(bound.line(), held.times(PLENTY)).equals(bound.line());
    }
}
