package org.wireplan.cost.ranks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.graph.Resources;
import org.wireplan.cost.graph.Stage;
import org.wireplan.cost.graph.StageGraph;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.operation.Role;
import org.wireplan.profile.Link;
import org.wireplan.schedule.Milestone;

/** A stage at one size, with what its end sets off. A train's stages, from its NIC to the far one, are two visits. */
final class Visit {
    enum Kind {
        DELAY,
        /** Goes on with a CPU. */
        WORK,
        /** A new piece of work for a CPU. */
        PIECE,
        MATCH,
        COPY_ENGINE,
        ATOMIC_UNIT,
        /** The NIC's gap and fetch, up to the wire. */
        DESCRIPTOR,
        WIRE
    }

    /**
     * A train's way from its wire on.
     *
     * @param lastShare the last packet's share of its bytes
     */
    record Passage(
            double busNanos, double hopsNanos, double latencyNanos, double lastShare, Visit sent, Visit arrived) {}

    final int index;
    final CostKind work;
    final Kind kind;
    final Role who;
    final int rail;
    final double nanos;
    final double occupancyNanos;
    final boolean joins;
    final List<Visit> followers = new ArrayList<>(2);
    final List<Milestone> marks = new ArrayList<>(0);

    final List<Integer> startsLegs = new ArrayList<>(0);

    @Nullable
    Passage passage;

    @Nullable
    Role freesSlotOf;

    double fetchNanos;
    boolean leavesWindow;

    private Visit(int index, Stage stage, Role starter, int rails, long size, double scale) {
        List<Facility> facilities = Facility.of(stage, rails);
        Facility facility = facilities.isEmpty() ? null : facilities.get(0);
        this.index = index;
        work = stage.work();
        kind = kind(stage, facility);
        who = facility != null ? facility.role() : kind == Kind.MATCH ? Role.TARGET : starter;
        rail = facility == null ? 0 : facility.rail();
        nanos = stage.at(size) * scale;
        occupancyNanos = stage.occupancy().at(size) * scale;
        joins = stage.alsoAfter() != Stage.START;
    }

    /** One for each stage, with every time multiplied by {@code scale}. The first starts the fragment. */
    static List<Visit> of(StageGraph graph, Link link, long size, double scale) {
        List<Visit> visits = new ArrayList<>(graph.size());
        for (Stage stage : graph.stages()) {
            visits.add(new Visit(visits.size(), stage, graph.starter, link.rails(), size, scale));
        }
        boolean[] inTrain = new boolean[graph.size()];
        for (StageGraph.Crossing crossing : graph.crossings) {
            Arrays.fill(inTrain, crossing.wire() + 1, crossing.arrived() + 1, true);
            visits.get(crossing.wire()).passage = passage(crossing, visits, link, size, scale);
            joinToDescriptor(crossing.wire(), graph, visits, inTrain);
        }
        for (Visit visit : visits) {
            for (int next : graph.followers(visit.index)) {
                if (!inTrain[next]) {
                    visit.followers.add(visits.get(next));
                }
            }
        }
        graph.slots.forEach(slot -> visits.get(slot.freed()).freesSlotOf = slot.who());
        for (Milestone milestone : Milestone.values()) {
            if (graph.stageAt(milestone) != Stage.START) {
                visits.get(graph.stageAt(milestone)).marks.add(milestone);
            }
        }
        return visits;
    }

    boolean setsOffAnything() {
        return freesSlotOf != null || leavesWindow || !startsLegs.isEmpty() || !marks.isEmpty() || !followers.isEmpty();
    }

    /** An answer has no descriptor. */
    private static void joinToDescriptor(int wire, StageGraph graph, List<Visit> visits, boolean[] inTrain) {
        double fetchNanos = 0;
        int before = graph.get(wire).after();
        for (;
                graph.get(before).kind() == Stage.Kind.DELAY;
                before = graph.get(before).after()) {
            fetchNanos += visits.get(before).nanos;
        }
        Visit descriptor = visits.get(before);
        if (descriptor.kind == Kind.DESCRIPTOR) {
            Arrays.fill(inTrain, before + 1, wire + 1, true);
            descriptor.fetchNanos = fetchNanos;
            descriptor.followers.add(visits.get(wire));
        }
    }

    private static Passage passage(
            StageGraph.Crossing crossing, List<Visit> visits, Link link, long size, double scale) {
        List<Visit> after = visits.subList(crossing.wire() + 1, crossing.arrived() + 1);
        double bytes = crossing.wireBytes().at(size);
        double packet = (double) (link.mtuBytes() + link.packetHeaderBytes());
        double lastBytes = bytes - packet * (Math.ceil(bytes / packet - 1e-9) - 1);
        return new Passage(
                nanos(after, CostKind.BUS),
                nanos(after, CostKind.HOPS),
                nanos(after, CostKind.LATENCY),
                (bytes <= packet ? 1 : lastBytes / bytes) / Math.max(1, scale),
                visits.get(crossing.sent()),
                visits.get(crossing.arrived()));
    }

    private static double nanos(List<Visit> visits, CostKind work) {
        double sum = 0;
        for (Visit visit : visits) {
            sum += visit.work == work ? visit.nanos : 0;
        }
        return sum;
    }

    private static Kind kind(Stage stage, @Nullable Facility facility) {
        if (facility == null) {
            return stage.resource() == Resources.RECEIVE ? Kind.MATCH : Kind.DELAY;
        }
        return switch (facility.kind()) {
            case CPU -> stage.kind() == Stage.Kind.CONTINUING ? Kind.WORK : Kind.PIECE;
            case COPY_ENGINE -> Kind.COPY_ENGINE;
            case ATOMIC_UNIT -> Kind.ATOMIC_UNIT;
            case NIC -> Kind.DESCRIPTOR;
            case SENDING -> Kind.WIRE;
            default -> Kind.DELAY;
        };
    }
}
