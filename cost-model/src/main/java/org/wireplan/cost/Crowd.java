package org.wireplan.cost;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.operation.Role;
import org.wireplan.profile.Link;
import org.wireplan.profile.OperationKind;
import org.wireplan.schedule.Flow;
import org.wireplan.schedule.Milestone;

/**
 * Many origins that act on one target at once. The last of them is through a facility no sooner than the first could
 * get there plus the work of all, and then still has the rest of its own way to go.
 */
final class Crowd {
    /** A sender whose post is made, or whose last byte is sent, does not wait for the NIC or the receiver. */
    private static final Line JUST_AFTER = Line.of(0.01);

    private final Durations time;
    private final Horizon horizon;
    private final Sharing sharing;
    private final Retries retries;

    Crowd(Flow flow, Durations time, Sharing sharing) {
        this.time = time;
        this.horizon = time.horizon();
        this.sharing = sharing;
        this.retries = new Retries(flow, time, sharing);
    }

    /** When the last origin reaches a milestone. Each operation holds slots of the target's queue for {@code targetSlots}. */
    Path reached(Walk walk, Milestone milestone, List<Visit> visits, Path targetSlots) {
        Path alone = walk.reached();

        boolean endsOnTheWire = milestone == Milestone.SOURCE_FREE && walk.lastWork() == Work.WIRE;
        Path last = alone;
        Path mingling = Path.ZERO;
        // Origins that the target has served one by one send one by one, and their packets mingle that much less.
        Path stagger = Path.ZERO;
        for (int from = 0; from < visits.size(); from++) {
            Visit first = visits.get(from);
            if (sharing.users(first.facility()) > 1) {
                Path start = first.start().plus(mingling);
                last = horizon.later(last, queued(start, visits.subList(from, visits.size()), alone, endsOnTheWire));
            }
            mingling = horizon.later(mingling, between(stagger, mingling(first)));
            if (first.facility().role() == Role.TARGET) {
                stagger = horizon.later(stagger, first.first().times(sharing.users(first.facility()) - 1.0));
            }
        }
        if (milestone != Milestone.SOURCE_FREE) {
            last = horizon.later(last, targetQueue(targetSlots));
        }
        int earlierTurns =
                (time.op().conditions().ranks() - 1) / time.machine().nic().queueDepth();
        if (milestone == Milestone.COMPLETE && earlierTurns > 0 && time.op().kind() != OperationKind.SEND) {
            // The last origin's reply waits until the others' have had their turns in the target's queue.
            last = horizon.later(last, alone.plus(targetSlots.times(earlierTurns)));
        }
        return retries.last(alone, last);
    }

    /** The time in which every origin's stream gets one operation further, given that time for one origin alone. */
    Path period(Walk walk, Path alone, List<Visit> visits, Path targetSlots) {
        Map<Facility, Path> busy = new LinkedHashMap<>();
        visits.forEach(visit -> busy.merge(visit.facility(), visit.busy(), Path::plus));
        Path period = horizon.later(alone, targetQueue(targetSlots));
        for (Map.Entry<Facility, Path> each : busy.entrySet()) {
            period = horizon.later(period, each.getValue().times(sharing.users(each.getKey())));
        }
        return retries.period(period, walk.reached());
    }

    /** The target's own posts for all origins take turns in the slots of one queue. */
    private Path targetQueue(Path targetSlots) {
        int ranks = time.op().conditions().ranks();
        return targetSlots.times((double) ranks / time.machine().nic().queueDepth());
    }

    /** The latest that the facility of the first of {@code visits} lets the last origin get to {@code goal}. */
    private Path queued(Path start, List<Visit> visits, Path goal, boolean endsOnTheWire) {
        Facility facility = visits.get(0).facility();
        int users = sharing.users(facility);
        Path served = start;
        // The piece of CPU work that reaches the goal runs to its end before the next origin's may start.
        Path pieceEnd = goal;
        Path last = Path.ZERO;
        for (Visit visit : visits) {
            if (!visit.facility().equals(facility)) {
                continue;
            }
            if (isBy(decided(visit, endsOnTheWire), pieceEnd)) {
                if (facility.kind() == Facility.Kind.CPU) {
                    pieceEnd = horizon.later(pieceEnd, visit.end());
                }
                served = served.plus(visit.busy().times(users));
                last = horizon.later(last, onTo(goal, visit, served));
            } else if (isBy(visit.start(), goal)) {
                // The goal does not wait for the last fragments, but these wait for places in the window.
                Path early = between(visit.first().times(visit.window()), visit.busy());
                if (!isBy(early, Path.ZERO)) {
                    last = horizon.later(last, onTo(visit.finished(), visit, served.plus(early.times(users))));
                }
            }
        }
        return last;
    }

    /** When the last origin gets to {@code goal}, which is as far from the end of its visit as it is alone. */
    private Path onTo(Path goal, Visit visit, Path lastEnd) {
        return horizon.compareHere(visit.end(), goal) <= 0
                ? lastEnd.plus(between(visit.end(), goal))
                : between(between(goal, visit.end()), lastEnd);
    }

    private Path between(Path earlier, Path later) {
        return later.since(earlier, horizon.sizeBytes());
    }

    /** The moment of a visit that a goal must not precede if it is to wait for that visit. */
    private Path decided(Visit visit, boolean endsOnTheWire) {
        Path lastStart = between(visit.last(), visit.end());
        return switch (visit.facility().kind()) {
            case CPU -> lastStart;
            case NIC -> lastStart.plus(Work.GAP, JUST_AFTER);
            case RECEIVING -> endsOnTheWire ? visit.end().plus(Work.LATENCY, JUST_AFTER) : visit.end();
            default -> visit.end();
        };
    }

    /** Packets from different nodes arrive in turn, so even the first message is whole only after most of all. */
    private Path mingling(Visit visit) {
        Facility facility = visit.facility();
        if (facility.kind() != Facility.Kind.RECEIVING || facility.role() != Role.TARGET) {
            return Path.ZERO;
        }
        Link link = time.machine().link();
        double packet =
                (double) (link.mtuBytes() + link.packetHeaderBytes()) / time.railBandwidth(facility.rail(), false);
        int otherNodes = (time.op().conditions().ranks() - 1) / sharing.perNic();
        Line first = visit.first().line();
        boolean few = isBy(visit.first(), Path.of(Work.WIRE, Horizon.STEPS * packet));
        Line allButTheLast = few ? horizon.stepsFor(first, packet).plus(-1).times(packet) : first;
        return Path.of(Work.WIRE, allButTheLast.times(otherNodes));
    }

    private boolean isBy(Path moment, Path deadline) {
        return Visits.isBy(moment, deadline, horizon);
    }
}
