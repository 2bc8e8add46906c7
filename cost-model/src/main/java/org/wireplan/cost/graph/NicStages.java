package org.wireplan.cost.graph;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.cost.linear.CostKind;
import org.wireplan.cost.linear.Line;
import org.wireplan.operation.Role;
import org.wireplan.profile.Link;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Striped;

/** The stages of the steps that one rank gives to its NIC. */
final class NicStages {
    /** The stages at which a write, read or atomic is begun, has arrived, and has its answer back. */
    record Flight(int begun, int arrived, int answered) {}

    private final Durations time;
    private final Link link;
    private final Nic nic;
    private final StageGraph graph;
    private final Role who;

    private int rail;
    private boolean sharesBus;
    /** The stages at which the descriptor under way was begun, was posted, and had its last byte sent. */
    private int begun;

    private int posted;
    private int sent;

    NicStages(Durations time, StageGraph graph, Role who) {
        this.time = time;
        this.link = time.machine().link();
        this.nic = time.machine().nic();
        this.graph = graph;
        this.who = who;
    }

    /** The CPU posts on every rail before it takes the first completion. */
    Moments striped(Striped striped, Extent extent, int after) {
        sharesBus = link.busBandwidth() != null;
        List<Flight> flights = new ArrayList<>();
        int allPosted = after;
        for (rail = 0; rail < striped.shares().size(); rail++) {
            Extent share =
                    Extent.contiguous(extent.bytes().times(striped.shares().get(rail)));
            flights.add(
                    striped.body().action() instanceof Action.Write write
                            ? write(write, share, allPosted)
                            : read((Action.Read) striped.body().action(), share, allPosted));
            allPosted = posted;
        }
        int arrived = flights.get(0).arrived();
        for (Flight flight : flights.subList(1, flights.size())) {
            arrived = graph.join(arrived, flight.arrived());
        }
        int polled = after;
        for (Flight flight : flights) {
            polled = polled(flight).completed();
        }
        return new Moments(allPosted, polled, arrived);
    }

    Flight write(Action.Write write, Extent extent, int after) {
        boolean gpu = time.isInGpu(write.from()) || time.isInGpu(write.to());
        int started = post(time.post(write.from(), write.to(), extent), extent.bytes(), gpu, after);
        int fetched = fetch(write.from().buffer() == Place.Buffer.DESCRIPTOR, write.from(), write.to(), started);
        int arrived = cross(who, extent.bytes(), gpu, fetched);
        return new Flight(begun, arrived, cross(who.other(), Line.ZERO, false, arrived));
    }

    Flight read(Action.Read read, Extent extent, int after) {
        boolean gpu = time.isInGpu(read.from()) || time.isInGpu(read.to());
        int started = post(time.post(read.to(), read.from(), extent), extent.bytes(), gpu, after);
        int fetched = fetch(false, read.from(), read.to(), cross(who, Line.ZERO, false, started));
        int arrived = cross(who.other(), extent.bytes(), gpu, fetched);
        return new Flight(begun, arrived, arrived);
    }

    Moments atomic(Action.Atomic atomic, Extent extent, int after) {
        Place window = Place.user(who.other());
        boolean gpu = time.isInGpu(window);
        Line operands =
                atomic.compare() == null ? extent.bytes() : extent.bytes().times(2);
        int started = post(time.post(null, null, extent), operands, gpu, after);
        int there = cross(who, operands, gpu, fetch(atomic.inline(), null, window, started));
        int applied = graph.queued(there, CostKind.ATOMIC, Resources.atomicUnit(who.other()), time.atomic(extent));
        boolean fetches = atomic.old() != null;
        int answered = cross(who.other(), fetches ? extent.bytes() : Line.ZERO, gpu && fetches, applied);
        return polled(new Flight(begun, applied, answered));
    }

    Moments message(Action.Message message, Extent extent, int after) {
        Action.Cargo cargo = message.cargo();
        Place from = cargo == null ? null : cargo.from();
        Place to = cargo == null ? null : cargo.to();
        Line payload = cargo == null ? Line.ZERO : extent.bytes().times(cargo.withCompare() ? 2 : 1);
        Line bytes = payload.plus((double) message.headerBytes());
        if (message.addressed()) {
            bytes = bytes.plus(extent.targetBlocks().times((double) Action.Message.ADDRESS_BYTES));
        }
        boolean gpu = time.isInGpu(from) || time.isInGpu(to);
        boolean inline = from == null
                ? !message.addressed() && message.headerBytes() <= nic.sendInjectLimitBytes()
                : from.buffer() == Place.Buffer.DESCRIPTOR;
        int started = post(time.post(from, to, extent), bytes, gpu, after);
        int there = cross(who, bytes, gpu, fetch(inline, from, to, started));
        double completion = from != null && from.belongsToUser() && to != null && to.buffer() == Place.Buffer.BOUNCE
                ? time.of(nic.zeroCopy().completion())
                : 0;
        int completed = completion == 0
                ? sent
                : graph.queued(sent, CostKind.COMPLETION, Resources.cpu(who), Line.of(completion));
        graph.slots.add(new StageGraph.Slot(who, begun, completed));
        int noticed = graph.delay(there, CostKind.WAKEUP, time.wakeup(who.other()));
        Line handler = Line.of(time.of(time.section(time.machine().am(), "am").handler()));
        return new Moments(
                posted, completed, graph.queued(noticed, CostKind.HANDLER, Resources.cpu(who.other()), handler));
    }

    /** Returns the stage at which the NIC starts on the descriptor. */
    private int post(Line cpuTime, Line bytes, boolean gpu, int after) {
        begun = graph.continuing(after, CostKind.POST, who, cpuTime);
        Line lock = Sharing.lock(time, who);
        int handed = lock.isZero() ? begun : graph.continuing(begun, CostKind.LOCK, who, lock);
        posted = nic.drivenByCpu()
                ? graph.continuing(
                        handed, CostKind.WIRE, who, time.wireBytes(bytes).over(time.railBandwidth(rail, gpu)))
                : handed;
        return graph.gap(handed, Resources.nic(who, rail), time.of(nic.gap()));
    }

    private int fetch(boolean inline, @Nullable Place from, @Nullable Place to, int after) {
        int fetched = inline ? after : graph.delay(after, CostKind.FETCH, time.of(nic.fetch()));
        return graph.delay(fetched, CostKind.GPU_LATENCY, time.gpuFetch(from, to));
    }

    /** Returns the stage at whose end the last byte has reached the other NIC. */
    private int cross(Role sender, Line bytes, boolean gpu, int after) {
        Line wireBytes = time.wireBytes(bytes);
        // Even a packet of no bytes takes its turn, since it cannot overtake those before it.
        double bandwidth = time.railBandwidth(rail, gpu);
        Line wire = wireBytes.over(bandwidth);
        int resource = Resources.wire(sender, rail);
        sent = graph.queued(graph.inOrderOn(resource, after), CostKind.WIRE, resource, wire);
        int onWire = sent;
        if (sharesBus && link.busBandwidth() != null && !bytes.isZero()) {
            Line bus = wireBytes.over(time.of(link.busBandwidth()));
            sent = graph.join(sent, graph.queued(after, CostKind.BUS, Resources.bus(sender), bus));
        }
        int passed = sent;
        if (link.hops() > 1) {
            Line hops = time.largestPacket(bytes).times((link.hops() - 1) / bandwidth);
            passed = graph.hops(sent, Resources.hops(sender, rail), hops, wire);
        }
        int arrived = graph.delay(passed, CostKind.LATENCY, time.of(link.latency()));
        graph.crossings.add(new StageGraph.Crossing(onWire, sent, arrived, wireBytes));
        return arrived;
    }

    Moments polled(Flight flight) {
        int polled = graph.queued(flight.answered(), CostKind.POLL, Resources.cpu(who), Line.of(time.of(nic.poll())));
        graph.slots.add(new StageGraph.Slot(who, flight.begun(), polled));
        return new Moments(posted, polled, flight.arrived());
    }
}
