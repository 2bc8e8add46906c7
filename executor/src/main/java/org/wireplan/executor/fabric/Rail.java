package org.wireplan.executor.fabric;

import org.jspecify.annotations.Nullable;
import org.wireplan.executor.clock.Clock;
import org.wireplan.executor.clock.DelayLine;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.clock.EventFifo;
import org.wireplan.executor.clock.Resource;

/**
 * One NIC and the path that leaves it. Its line holds the transfers that wait for the wire, and as an event it puts the
 * next packet on that.
 *
 * <pre>
 * descriptor -> gap -> fetch --+-> wire, beside the bus -> hops -> latency -> the far NIC's receiver
 * answer ----------------------+
 * </pre>
 */
final class Rail extends EventFifo<Transfer> {
    /** With no bus to share and no bytes to read, packets' times are settled, so one event can send this many. */
    private static final int BURST_PACKETS = 16;

    final Adapter adapter;
    final Fabric fabric;

    private final Clock clock;
    private final Tracer.Lane lane;

    /** Whether packets go straight to the far NIC, and leave no trace. */
    private final boolean plain;

    private final Resource starter;
    private final Resource wire;
    private final Receiver receiver;
    private final DelayLine flying;
    private final double[] hopFreeNanos;
    private final DelayLine fetchingAnswers;
    private final DelayLine leaving;
    private double trainStartNanos;

    /** Most packets pass these two without a wait, so each is made, and looked at, only once one has had to. */
    private @Nullable DelayLine fetching;

    private @Nullable DelayLine receiving;

    Rail(Fabric fabric, Adapter adapter, int hops, Tracer.Lane lane) {
        this.fabric = fabric;
        this.clock = fabric.clock;
        this.adapter = adapter;
        this.lane = lane;
        plain = hops == 1 && fabric.isPlain();
        starter = fabric.newResource();
        wire = fabric.newResource();
        receiver = new Receiver(fabric.newResource());
        flying = new DelayLine(clock);
        hopFreeNanos = new double[hops - 1];
        fetchingAnswers = new DelayLine(clock);
        leaving = new DelayLine(clock);
    }

    /** Takes a descriptor, and sends it when it is ready for the wire. */
    void start(Transfer transfer) {
        NicVerb verb = transfer.verb;
        double start = starter.earliest(clock.now()) + fabric.noise.stallNanos();
        starter.take(start, verb.costs.gapNanos);
        double fetched = start + verb.fetchNanos;
        if (fetching == null && fetched > clock.now()) {
            fetching = new DelayLine(clock);
        }
        if (fetching == null || !fetching.delays(fetched, transfer)) {
            transfer.fetched();
        }
    }

    /** Fires a read once the data for its answer is fetched. */
    void fetchAnswer(Transfer read, double fetchNanos) {
        if (!fetchingAnswers.delays(clock.now() + fetchNanos, read)) {
            read.waited();
        }
    }

    /** Sends the train of a transfer, or of its answer, after those that wait for the wire. */
    void send(Transfer transfer) {
        if (!isEmpty()) {
            addLast(transfer);
        } else if (wire.freeNanos() > clock.now() || !sendPackets(transfer)) {
            addLast(transfer);
            clock.at(wire.freeNanos(), this);
        }
    }

    @Override
    public void fire() {
        Transfer transfer = take();
        if (!sendPackets(transfer)) {
            addFirst(transfer);
        }
        if (!isEmpty()) {
            clock.at(wire.freeNanos(), this);
        }
    }

    /** Sends the next packet or burst of a train, and returns whether that was its last. */
    private boolean sendPackets(Transfer transfer) {
        Train train = transfer.train;
        Costs costs = transfer.verb.costs;
        if (!plain && transfer.cutBytes == 0) {
            trainStartNanos = clock.now();
        }
        double sent = transmit(transfer, train, costs);
        if (train.cargo() == Train.Cargo.HELD && !costs.sharesBus) {
            for (int packets = 1; packets < BURST_PACKETS && !transfer.isAllCut(); packets++) {
                sent = transmit(transfer, train, costs);
            }
        }
        if (!transfer.isAllCut()) {
            return false;
        }
        if (!plain) {
            transfer.takenBy(lane, trainStartNanos);
            transfer.traced = lane.send(
                    train.name(),
                    costs.protocol,
                    trainStartNanos,
                    wire.freeNanos(),
                    transfer.trainBytes - train.headerBytes(),
                    train.headerBytes());
        }
        // A CPU that drives the wire finds its message sent when it is done, however the packets' times round.
        transfer.leaves(leaving, costs.nic.drivenByCpu() ? Math.max(clock.now(), sent * (1 - 0x1p-44)) : sent);
        return true;
    }

    /** Sends a packet on its way, and returns when its last byte will have left. */
    private double transmit(Transfer transfer, Train train, Costs costs) {
        fabric.tally.packets++;
        Event packet = transfer;
        long bytes = 0;
        if (transfer.trainBytes > 0) {
            Packet idle = fabric.idlePackets.poll();
            Packet piece = idle == null ? new Packet() : idle;
            bytes = piece.cutFrom(transfer, fabric.memory);
            packet = piece;
        }
        double wireBytes = (double) (bytes + costs.packetHeaderBytes);
        double wireNanos = wireBytes / train.bandwidth();
        double sent = wire.take(clock.now(), wireNanos);
        if (costs.sharesBus) {
            sent = Math.max(sent, adapter.bus.take(clock.now(), wireBytes / costs.busBandwidth));
        }
        flying.at(plain ? sent + costs.latencyNanos : arrivalNanos(sent, wireNanos, costs), packet);
        return sent;
    }

    private double arrivalNanos(double sent, double wireNanos, Costs costs) {
        double forwarded = sent;
        for (int hop = 0; hop < hopFreeNanos.length; hop++) {
            forwarded = Math.max(forwarded, hopFreeNanos[hop]) + wireNanos;
            hopFreeNanos[hop] = forwarded;
        }
        return forwarded + fabric.noise.stretch(costs.latencyNanos);
    }

    /** Takes a packet off the wire. If that takes a while, it returns true, and fires the packet once it has it. */
    boolean delaysReceiving(Event packet, double wireBytes, Train train, Costs costs) {
        double wireNanos = wireBytes / train.bandwidth();
        double received = receiver.take(clock.now(), wireNanos);
        if (costs.sharesBus) {
            // The bus can start on a packet with its first byte.
            received = Math.max(
                    received, adapter.incomingBus.take(clock.now() - wireNanos, wireBytes / costs.busBandwidth));
        }
        if (receiving == null && received > clock.now()) {
            receiving = new DelayLine(clock);
        }
        return receiving != null && receiving.delays(received, packet);
    }
}
