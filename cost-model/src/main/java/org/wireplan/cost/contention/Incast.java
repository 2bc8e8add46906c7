package org.wireplan.cost.contention;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.cost.graph.Durations;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.cost.latency.CriticalPath;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.cost.linear.Path;
import org.wireplan.cost.linear.ValidRange;
import org.wireplan.operation.Role;
import org.wireplan.profile.Link;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;

/**
 * Many origins that act on one target at once. The last of them is through a facility no sooner than the first could
 * get there plus the work of all, and then still has the rest of its own way to go.
 */
public final class Incast {
    /** A sender whose post is made, or whose last byte is sent, does not wait for the NIC or the receiver. */
    private static final Line JUST_AFTER = Line.of(0.01);

    private final Durations time;
    private final ValidRange range;
    private final Sharing sharing;
    private final Retries retries;

    /** Nothing comes back from the target, so nothing there can keep the source busy. */
    private final boolean isOneWay;

    public Incast(Flow flow, Durations time, Sharing sharing) {
        this.time = time;
        this.range = time.range();
        this.sharing = sharing;
        this.retries = new Retries(flow, time, sharing);
        this.isOneWay = flow.steps().stream()
                .filter(step -> step.action().isPosted())
                .allMatch(step -> step.isMessage() && step.who() == Role.ORIGIN);
    }

    /** When the last origin reaches a milestone. Each operation holds slots of the target's queue for {@code targetSlots}. */
    public Path reached(CriticalPath path, Milestone milestone, List<ServiceDemand> demands, Path targetSlots) {
        Path alone = path.reached();

        Path last = alone;
        Path mingling = Path.ZERO;
        Path mingledUntil = Path.ZERO;
        // Origins that the target has served one by one send one by one, and their packets mingle that much less.
        Path stagger = Path.ZERO;
        for (int from = 0; from < demands.size(); from++) {
            ServiceDemand first = demands.get(from);
            if (isOneWay
                    && milestone == Milestone.SOURCE_FREE
                    && first.facility().role() == Role.TARGET) {
                continue;
            }
            if (sharing.users(first.facility()) > 1) {
                // Packets that come in beside those that mingle, on another rail or over the bus, do not wait for them.
                boolean beside = isIncoming(first) && !isBy(mingledUntil, first.start());
                Path start = beside ? first.start() : first.start().plus(mingling);
                last = range.later(last, queued(start, demands.subList(from, demands.size()), path, milestone));
            }
            mingling = range.later(mingling, between(stagger, mingling(first)));
            mingledUntil = isIncoming(first) ? first.end() : mingledUntil;
            if (first.facility().role() == Role.TARGET) {
                stagger = range.later(stagger, first.first().times(sharing.users(first.facility()) - 1.0));
            }
        }
        if (milestone != Milestone.SOURCE_FREE) {
            last = range.later(last, targetQueue(targetSlots));
        }
        int earlierTurns =
                (time.op().conditions().ranks() - 1) / time.machine().nic().queueDepth();
        if (milestone == Milestone.COMPLETE && earlierTurns > 0 && time.op().kind() != OperationKind.SEND) {
            // The last origin's reply waits until the others' have had their turns in the target's queue.
            last = range.later(last, alone.plus(targetSlots.times(earlierTurns)));
        }
        return retries.last(alone, last);
    }

    /** The time in which every origin's stream gets one operation further, given that time for one origin alone. */
    public Path period(CriticalPath path, Path alone, List<ServiceDemand> demands, Path targetSlots) {
        Map<Facility, Path> busy = new LinkedHashMap<>();
        demands.forEach(demand -> busy.merge(demand.facility(), demand.busy(), Path::plus));
        Path period = range.later(alone, targetQueue(targetSlots));
        for (Map.Entry<Facility, Path> each : busy.entrySet()) {
            period = range.later(period, each.getValue().times(sharing.users(each.getKey())));
        }
        return retries.period(period, path.reached());
    }

    /** The target's own posts for all origins take turns in the slots of one queue. */
    private Path targetQueue(Path targetSlots) {
        int ranks = time.op().conditions().ranks();
        return targetSlots.times((double) ranks / time.machine().nic().queueDepth());
    }

    /** The latest that the facility of the first of {@code demands} lets the last origin get to its goal. */
    private Path queued(Path start, List<ServiceDemand> demands, CriticalPath path, Milestone milestone) {
        Path goal = path.reached();
        Facility facility = demands.get(0).facility();
        int users = sharing.users(facility);
        Path served = start;
        // The piece of CPU work that reaches the goal runs to its end before the next origin's may start.
        Path pieceEnd = goal;
        Path last = Path.ZERO;
        for (ServiceDemand demand : demands) {
            if (!demand.facility().equals(facility)) {
                continue;
            }
            if (isBy(decided(demand, path, milestone), pieceEnd)) {
                if (facility.kind() == Facility.Kind.CPU) {
                    pieceEnd = range.later(pieceEnd, demand.end());
                }
                served = served.plus(demand.busy().times(users));
                last = range.later(last, onTo(goal, demand, served));
            } else if (isBy(demand.start(), goal)) {
                // The goal does not wait for the last fragments, but these wait for places in the window.
                Path early = between(demand.first().times(demand.window()), demand.busy());
                if (!isBy(early, Path.ZERO)) {
                    last = range.later(last, onTo(demand.finished(), demand, served.plus(early.times(users))));
                }
            }
        }
        return last;
    }

    /** When the last origin gets to {@code goal}, which is as far from the end of its demand as it is alone. */
    private Path onTo(Path goal, ServiceDemand demand, Path lastEnd) {
        return range.compareHere(demand.end(), goal) <= 0
                ? lastEnd.plus(between(demand.end(), goal))
                : between(between(goal, demand.end()), lastEnd);
    }

    private Path between(Path earlier, Path later) {
        return later.since(earlier, range.sizeBytes());
    }

    /** The moment of a demand that a goal must not precede if it is to wait for that demand. */
    private Path decided(ServiceDemand demand, CriticalPath path, Milestone milestone) {
        boolean endsOnTheWire = milestone == Milestone.SOURCE_FREE && path.endsOnTheWire();
        boolean endsAtTheFarRank = path.endsOnCpuOf(demand.facility().role().other());
        Path lastStart = between(demand.last(), demand.end());
        return switch (demand.facility().kind()) {
            case CPU -> lastStart;
            case NIC -> endsAtTheFarRank ? lastStart : lastStart.plus(CostKind.GAP, JUST_AFTER);
            case RECEIVING, INCOMING_BUS ->
                endsOnTheWire ? demand.end().plus(CostKind.LATENCY, JUST_AFTER) : demand.end();
            case SENDING, BUS ->
                milestone == Milestone.SOURCE_FREE
                                && path.endsOnCpuOf(demand.facility().role())
                                && !path.endsWithACompletion()
                        ? demand.end().plus(CostKind.WIRE, JUST_AFTER)
                        : demand.end();
            default -> demand.end();
        };
    }

    /** Packets from different nodes arrive in turn, so even the first message is whole only after most of all. */
    private Path mingling(ServiceDemand demand) {
        Facility facility = demand.facility();
        if (facility.kind() != Facility.Kind.RECEIVING || facility.role() != Role.TARGET) {
            return Path.ZERO;
        }
        Link link = time.machine().link();
        double packet =
                (double) (link.mtuBytes() + link.packetHeaderBytes()) / time.railBandwidth(facility.rail(), false);
        int otherNodes = (time.op().conditions().ranks() - 1) / sharing.perNic();
        Line first = demand.first().line();
        boolean few = isBy(demand.first(), Path.of(CostKind.WIRE, ValidRange.STEPS * packet));
        Line allButTheLast = few ? range.stepsFor(first, packet).plus(-1).times(packet) : first;
        return Path.of(CostKind.WIRE, allButTheLast.times(otherNodes));
    }

    private static boolean isIncoming(ServiceDemand demand) {
        Facility.Kind kind = demand.facility().kind();
        return demand.facility().role() == Role.TARGET
                && (kind == Facility.Kind.RECEIVING || kind == Facility.Kind.INCOMING_BUS);
    }

    private boolean isBy(Path moment, Path deadline) {
        return ServiceDemands.isBy(moment, deadline, range);
    }
}
