package org.wireplan.executor.fabric;

import org.wireplan.executor.clock.DelayLine;
import org.wireplan.executor.clock.Event;

/** One descriptor, from its post to its completion. CPUs and NICs fire it in turn, once for each stage. */
@SuppressWarnings("NullAway.Init") // each start sets the rails and the train
abstract class Transfer extends Work {
    // The stages are numbers, since storing an enum constant costs the collector's write barrier each time.
    private static final int POSTING = 0;
    private static final int FETCHING = 1;
    private static final int OUTBOUND = 2;

    /** The far side has it, and is preparing the answer or waking up. */
    private static final int LANDED = 3;

    private static final int ANSWERING = 4;

    /** It waits for a CPU to poll or dispatch it. */
    private static final int WAITING = 5;

    private static final int TAKING = 6;

    final NicVerb verb;

    Rail farRail;
    boolean failed;

    /** What it is sending now, how long that is, and how much of it has been cut into packets. */
    Train train;

    long trainBytes;
    long cutBytes;

    /** How much of it is in the memory of its receiver. */
    long storedBytes;

    /** In a trace, the train that it has sent and that nobody has acted on yet. */
    int traced = Tracer.NO_MESSAGE;

    private Rail nearRail;
    private int stage;
    private boolean reachedNic;
    private int extraBlocks;

    Transfer(NicVerb verb, Listener listener) {
        super(listener);
        this.verb = verb;
    }

    /** Boards the outbound train, checks it against the hardware, and returns how many extra blocks it lists. */
    abstract long prepare();

    /** The outbound train has landed at the far NIC. */
    abstract void landed();

    /** The delay that {@link #landed} asked for is over. */
    void waited() {}

    /** The last byte of a train will have left at this time. */
    void leaves(DelayLine line, double nanos) {}

    /** How long the data occupies a CPU that drives the wire itself. */
    double drivingNanos() {
        return verb.costs.wireNanos(trainBytes, train.bandwidth());
    }

    /** The answer has landed at the posting NIC. */
    void answered() {
        awaitCpu(near);
    }

    /** A CPU takes the completion. */
    void take() {
        near.cpu.spend(verb.costs.pollNanos, "poll", verb.costs, this);
    }

    void taken() {
        complete();
        listener.ended(this);
    }

    /** Whether a fault can strike it. */
    boolean hasCompletion() {
        return true;
    }

    @Override
    public final void start() {
        extraBlocks = (int) prepare();
        near.queue.post(this);
    }

    final void post(double lockNanos) {
        Costs costs = verb.costs;
        Rail nearEnd = near.rail(costs, verb.rail);
        Rail farEnd = far.rail(costs, verb.rail);
        nearRail = nearEnd;
        farRail = farEnd;
        stage = POSTING;
        failed = hasCompletion() && near.fabric.noise.fails();
        near.cpu.spend(lockNanos + costs.postNanos + extraBlocks * costs.iovEntryNanos, "post", costs, this);
    }

    @Override
    final void advance() {
        if (stage == POSTING) {
            handOver();
        } else if (stage == WAITING) {
            stage = TAKING;
            takenBy((hasCompletion() ? near : far).cpu.lane, near.fabric.clock.now());
            take();
        } else if (stage == TAKING) {
            taken();
        } else if (stage == FETCHING) {
            fetched();
        } else if (stage == LANDED) {
            waited();
        } else {
            receiveEmptyTrain();
        }
    }

    private void handOver() {
        stage = FETCHING;
        if (verb.costs.nic.drivenByCpu()) {
            near.cpu.spend(drivingNanos(), "drive", verb.costs);
        }
        // First, so that a buffer which is given up at this moment is gone before the NIC reads it.
        listener.posted(this);
        nearRail.start(this);
    }

    final void takenBy(Tracer.Lane lane, double nanos) {
        if (traced != Tracer.NO_MESSAGE) {
            lane.take(traced, nanos);
            traced = Tracer.NO_MESSAGE;
        }
    }

    final void fetched() {
        stage = OUTBOUND;
        nearRail.send(this);
    }

    final void board(Train next) {
        train = next;
        trainBytes = next.totalBytes(bytes);
        cutBytes = 0;
        storedBytes = 0;
        reachedNic = false;
    }

    final boolean isAllCut() {
        return cutBytes == trainBytes;
    }

    /** A train of no bytes is one packet with nothing to carry, so the transfer itself travels as that. */
    private void receiveEmptyTrain() {
        if (!reachedNic) {
            reachedNic = true;
            if (isDelayedAtReceiver(this, 0)) {
                return;
            }
        }
        trainLanded();
    }

    /** Gives one of its packets to the NIC that it has reached. If it must queue there, it is fired again later. */
    final boolean isDelayedAtReceiver(Event packet, long packetBytes) {
        double wireBytes = (double) (packetBytes + verb.costs.packetHeaderBytes);
        return (stage == OUTBOUND ? farRail : nearRail).delaysReceiving(packet, wireBytes, train, verb.costs);
    }

    final void trainLanded() {
        if (stage != OUTBOUND) {
            answered();
            return;
        }
        stage = LANDED;
        if (failed) {
            listener.failed(this);
        }
        landed();
    }

    final void answer(Train answer) {
        board(answer);
        stage = ANSWERING;
        farRail.send(this);
    }

    final void awaitCpu(Port port) {
        stage = WAITING;
        port.cpu.runAsNewPiece(this);
    }

    final void complete() {
        near.queue.freeSlot();
        listener.completed(this);
    }
}
