package org.wireplan.cost;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Role;
import org.wireplan.profile.Link;
import org.wireplan.profile.Nic;
import org.wireplan.schedule.Action;
import org.wireplan.schedule.Place;
import org.wireplan.schedule.Striped;

/** The stages of the steps that one rank gives to its NIC. */
final class NicStager {
    /** The stages at which a write, read or atomic is begun, has arrived, and has its answer back. */
    record Flight(int begun, int arrived, int answered) {}

    private final Durations time;
    private final Link link;
    private final Nic nic;
    private final Chain chain;
    private final Role who;

    private int rail;
    private boolean sharesBus;
    /** The stages at which the descriptor under way was begun, was posted, and had its last byte sent. */
    private int begun;

    private int posted;
    private int sent;

    NicStager(Durations time, Chain chain, Role who) {
        this.time = time;
        this.link = time.machine().link();
        this.nic = time.machine().nic();
        this.chain = chain;
        this.who = who;
    }

    /** The CPU posts on every rail before it takes the first completion. */
    Moments striped(Striped striped, Span span, int after) {
        sharesBus = link.busBandwidth() != null;
        List<Flight> flights = new ArrayList<>();
        int allPosted = after;
        for (rail = 0; rail < striped.shares().size(); rail++) {
            Span share = Span.contiguous(span.bytes().times(striped.shares().get(rail)));
            flights.add(
                    striped.body().action() instanceof Action.Write write
                            ? write(write, share, allPosted)
                            : read((Action.Read) striped.body().action(), share, allPosted));
            allPosted = posted;
        }
        int arrived = flights.get(0).arrived();
        for (Flight flight : flights.subList(1, flights.size())) {
            arrived = chain.join(arrived, flight.arrived());
        }
        int polled = after;
        for (Flight flight : flights) {
            polled = polled(flight).completed();
        }
        return new Moments(allPosted, polled, arrived);
    }

    Flight write(Action.Write write, Span span, int after) {
        boolean gpu = time.isInGpu(write.from()) || time.isInGpu(write.to());
        int started = post(time.post(write.from(), write.to(), span), span.bytes(), gpu, after);
        int fetched = fetch(write.from().buffer() == Place.Buffer.DESCRIPTOR, write.from(), write.to(), started);
        int arrived = cross(who, span.bytes(), gpu, fetched);
        return new Flight(begun, arrived, cross(who.other(), Line.ZERO, false, arrived));
    }

    Flight read(Action.Read read, Span span, int after) {
        boolean gpu = time.isInGpu(read.from()) || time.isInGpu(read.to());
        int started = post(time.post(read.to(), read.from(), span), span.bytes(), gpu, after);
        int fetched = fetch(false, read.from(), read.to(), cross(who, Line.ZERO, false, started));
        int arrived = cross(who.other(), span.bytes(), gpu, fetched);
        return new Flight(begun, arrived, arrived);
    }

    Moments atomic(Action.Atomic atomic, Span span, int after) {
        Place window = Place.user(who.other());
        boolean gpu = time.isInGpu(window);
        Line operands = atomic.compare() == null ? span.bytes() : span.bytes().times(2);
        int started = post(time.post(null, null, span), operands, gpu, after);
        int there = cross(who, operands, gpu, fetch(atomic.inline(), null, window, started));
        int applied = chain.queued(there, Work.ATOMIC, Resources.atomicUnit(who.other()), time.atomic(span));
        boolean fetches = atomic.old() != null;
        int answered = cross(who.other(), fetches ? span.bytes() : Line.ZERO, gpu && fetches, applied);
        return polled(new Flight(begun, applied, answered));
    }

    Moments message(Action.Message message, Span span, int after) {
        Action.Cargo cargo = message.cargo();
        Place from = cargo == null ? null : cargo.from();
        Place to = cargo == null ? null : cargo.to();
        Line payload = cargo == null ? Line.ZERO : span.bytes().times(cargo.withCompare() ? 2 : 1);
        Line bytes = payload.plus((double) message.headerBytes());
        boolean gpu = time.isInGpu(from) || time.isInGpu(to);
        boolean inline = from == null
                ? message.headerBytes() <= nic.sendInjectLimitBytes()
                : from.buffer() == Place.Buffer.DESCRIPTOR;
        int started = post(time.post(from, to, span), bytes, gpu, after);
        int there = cross(who, bytes, gpu, fetch(inline, from, to, started));
        chain.slots.add(new Chain.Slot(who, begun, sent));
        int noticed = chain.delay(there, Work.WAKEUP, time.wakeup(who.other()));
        Line handler = Line.of(time.of(time.section(time.machine().am(), "am").handler()));
        return new Moments(
                begun, posted, sent, chain.queued(noticed, Work.HANDLER, Resources.cpu(who.other()), handler));
    }

    /** Returns the stage at which the NIC starts on the descriptor. */
    private int post(Line cpuTime, Line bytes, boolean gpu, int after) {
        begun = chain.continuing(after, Work.POST, who, cpuTime);
        Line lock = Sharing.lock(time, who);
        int handed = lock.isZero() ? begun : chain.continuing(begun, Work.LOCK, who, lock);
        posted = nic.drivenByCpu()
                ? chain.continuing(handed, Work.WIRE, who, time.wireBytes(bytes).over(time.railBandwidth(rail, gpu)))
                : handed;
        return chain.gap(handed, Resources.nic(who, rail), time.of(nic.gap()));
    }

    private int fetch(boolean inline, @Nullable Place from, @Nullable Place to, int after) {
        int fetched = inline ? after : chain.delay(after, Work.FETCH, time.of(nic.fetch()));
        return chain.delay(fetched, Work.GPU_LATENCY, time.gpuFetch(from, to));
    }

    /** Returns the stage at whose end the last byte has reached the other NIC. */
    private int cross(Role sender, Line bytes, boolean gpu, int after) {
        Line wireBytes = time.wireBytes(bytes);
        // Even a packet of no bytes takes its turn, since it cannot overtake those before it.
        double bandwidth = time.railBandwidth(rail, gpu);
        Line wire = wireBytes.over(bandwidth);
        sent = chain.queued(after, Work.WIRE, Resources.wire(sender, rail), wire);
        if (sharesBus && link.busBandwidth() != null && !bytes.isZero()) {
            Line bus = wireBytes.over(time.of(link.busBandwidth()));
            sent = chain.join(sent, chain.queued(after, Work.BUS, Resources.bus(sender), bus));
        }
        int passed = sent;
        if (link.hops() > 1) {
            Line hops = time.largestPacket(bytes).times((link.hops() - 1) / bandwidth);
            passed = chain.hops(sent, Resources.hops(sender, rail), hops, wire);
        }
        return chain.delay(passed, Work.LATENCY, time.of(link.latency()));
    }

    Moments polled(Flight flight) {
        int polled = chain.queued(flight.answered(), Work.POLL, Resources.cpu(who), Line.of(time.of(nic.poll())));
        chain.slots.add(new Chain.Slot(who, flight.begun(), polled));
        return new Moments(flight.begun(), posted, polled, flight.arrived());
    }
}
