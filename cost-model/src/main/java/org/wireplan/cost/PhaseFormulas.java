package org.wireplan.cost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.graph.Facility;
import org.wireplan.cost.graph.Sharing;
import org.wireplan.operation.Role;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Nic;
import org.wireplan.workload.Route;
import org.wireplan.workload.Workload;

/** A phase by formulas: each route takes its {@link Footprint} to the facilities on its way, in the order of asking. */
final class PhaseFormulas {
    /** When a facility is through the first bursts that have reached it, and through all their work. */
    private static final class Queue {
        private final Facility.Kind kind;
        private final boolean ofRank;
        private final int owner;
        private double bursts;
        private double all;
        private double busy;

        Queue(Facility.Kind kind, boolean ofRank, int owner) {
            this.kind = kind;
            this.ofRank = ofRank;
            this.owner = owner;
        }

        /** Work that nobody waits for, such as a last acknowledgement, may go on after the phase. */
        double busyBy(double endNanos) {
            return Math.max(0, busy - Math.max(0, all - endNanos));
        }
    }

    /** An entry's routes are jobs, numbered from {@code firstJob}. */
    private record Jobs(int firstJob, List<Route> routes, boolean inMemory, List<Footprint.Need> needs) {}

    /** The jobs that ask at one moment. Most moments are shared, since most ranks do the same. */
    private static final class Moment {
        private int[] jobs = new int[2];
        private int count;

        void add(int job) {
            jobs = count < jobs.length ? jobs : Arrays.copyOf(jobs, 2 * count);
            jobs[count++] = job;
        }
    }

    private final Workload workload;
    private final HardwareProfile machine;
    private final List<Footprint> footprints = new ArrayList<>();
    private final List<Jobs> entries = new ArrayList<>();
    private final NavigableMap<Double, Moment> moments = new TreeMap<>();

    /** By their kind, then by their rank, or by their node and their number there. */
    private final Map<Facility.Kind, @Nullable Queue[]> ofRanks = new EnumMap<>(Facility.Kind.class);

    private final Map<Facility.Kind, @Nullable Queue[]> ofNodes = new EnumMap<>(Facility.Kind.class);

    private final List<Queue> queues = new ArrayList<>();
    private final int[] nextNeeds;
    private double latestNanos = Double.NaN;
    private Moment latest = new Moment();
    private double endNanos;

    PhaseFormulas(List<PlannedTraffic> phase, Workload workload, HardwareProfile machine) {
        this.workload = workload;
        this.machine = machine;
        int jobCount = 0;
        for (PlannedTraffic traffic : phase) {
            Footprint footprint = Footprint.of(traffic, workload.ranks(), workload.ranksPerNode(), machine);
            footprints.add(footprint);
            if (!footprint.needs().isEmpty()) {
                boolean inMemory = Sharing.usesSharedMemory(traffic.op(), machine);
                entries.add(new Jobs(jobCount, traffic.routes(), inMemory, footprint.needs()));
                for (int i = 0; i < traffic.routes().size(); i++) {
                    ask(footprint.needs().get(0).start(), jobCount++);
                }
            }
        }
        nextNeeds = new int[jobCount];
        while (!moments.isEmpty()) {
            Map.Entry<Double, Moment> soonest = moments.pollFirstEntry();
            latestNanos = Double.NaN;
            serve(soonest.getKey(), soonest.getValue());
        }
    }

    /** When all are complete. */
    double endNanos() {
        return footprints.stream()
                .mapToDouble(each -> each.leastNanos().getAsDouble())
                .reduce(endNanos, Math::max);
    }

    /** The facility that works longest in a phase that takes this long. */
    PhaseModel.Estimate estimate(double nanos) {
        return queues.stream()
                .max(Comparator.comparingDouble(queue -> queue.busyBy(nanos)))
                .map(queue -> new PhaseModel.Estimate(
                        nanos,
                        queue.kind.label() + (queue.ofRank ? " of rank " : " of node ") + queue.owner,
                        Math.min(nanos, queue.busyBy(nanos))))
                .orElse(new PhaseModel.Estimate(nanos, "", 0));
    }

    private void ask(double nanos, int job) {
        if (nanos != latestNanos) {
            latestNanos = nanos;
            latest = moments.computeIfAbsent(nanos, first -> new Moment());
        }
        latest.add(job);
    }

    private void serve(double nanos, Moment moment) {
        Arrays.sort(moment.jobs, 0, moment.count);
        int entry = 0;
        for (int i = 0; i < moment.count; i++) {
            int job = moment.jobs[i];
            while (entry + 1 < entries.size() && entries.get(entry + 1).firstJob() <= job) {
                entry++;
            }
            serve(nanos, entries.get(entry), job);
        }
    }

    /** A job waits for the first bursts of those before it. Their other work only makes the facility end later. */
    private void serve(double nanos, Jobs entry, int job) {
        Route route = entry.routes().get(job - entry.firstJob());
        List<Footprint.Need> needs = entry.needs();
        double asks = nanos;
        while (asks <= nanos) {
            Footprint.Need need = needs.get(nextNeeds[job]);
            Queue queue = queue(route, entry.inMemory(), need.facility());
            double start = Math.max(asks, queue.bursts);
            queue.bursts = start + need.burst();
            queue.all = Math.max(queue.all, start) + need.busy();
            queue.busy += need.busy();
            endNanos = Math.max(endNanos, queue.all + need.rest());
            if (++nextNeeds[job] == needs.size()) {
                return;
            }
            asks = needs.get(nextNeeds[job]).start() + (start - need.start());
        }
        ask(asks, job);
    }

    private Queue queue(Route route, boolean inMemory, Facility facility) {
        Facility.Kind kind = facility.kind();
        int rank = facility.role() == Role.ORIGIN ? route.origin() : route.target();
        if (kind.belongsToARank() || inMemory) {
            return queue(kind, true, rank, rank);
        }
        Nic.Contexts contexts = machine.nic().contexts();
        int node = workload.nodeOf(rank);
        return queue(
                kind,
                false,
                node,
                kind == Facility.Kind.CONTEXT && contexts != null
                        ? node * workload.ranksPerNode() + rank % workload.ranksPerNode() % contexts.count()
                        : node * machine.link().rails() + facility.rail());
    }

    private Queue queue(Facility.Kind kind, boolean ofRank, int owner, int index) {
        Map<Facility.Kind, @Nullable Queue[]> places = ofRank ? ofRanks : ofNodes;
        @Nullable Queue[] alike = places.get(kind);
        if (alike == null || index >= alike.length) {
            alike = alike == null ? new Queue[index + 1] : Arrays.copyOf(alike, 2 * index);
            places.put(kind, alike);
        }
        Queue queue = alike[index];
        if (queue == null) {
            queue = new Queue(kind, ofRank, owner);
            alike[index] = queue;
            queues.add(queue);
        }
        return queue;
    }
}
