package org.wireplan.executor;

import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.wireplan.executor.clock.Event;
import org.wireplan.executor.fabric.Port;
import org.wireplan.executor.memory.Capacity;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;

/**
 * One rank of a {@link Cluster}. No call blocks but {@code await...} and {@code flush}, which throw a
 * {@link DeadlockException} where they would hang. Operations may finish in any order unless a fence parts them.
 */
public final class Rank {
    final Cluster cluster;
    final Matcher matcher = new Matcher();

    /** Those of all ranks on this one's memory. */
    final Map<AtomicDomain, Set<Channel.Call>> atomicsUnderWay = new EnumMap<>(AtomicDomain.class);

    private final int number;
    private final Map<Integer, Channel> channels = new HashMap<>();
    private final Batch puts = new Batch();
    private final Batch gets = new Batch();
    private final ArrayDeque<Batch> regions = new ArrayDeque<>(1);
    private long barriersEntered;

    Rank(Cluster cluster, int number) {
        this.cluster = cluster;
        this.number = number;
    }

    public int number() {
        return number;
    }

    /** Host memory that holds zeros, and lives as long as the cluster. */
    public Buffer allocate(long bytes) {
        return allocate(bytes, Memory.HOST);
    }

    public Buffer allocate(long bytes, Memory memory) {
        cluster.checkOpen();
        if (bytes < 0) {
            throw new InputException("A buffer cannot hold " + bytes + " B.");
        }
        Capacity.requireOffHeap((double) bytes);
        long address = cluster.bench.memory.allocate(bytes);
        cluster.bench.memory.fill(address, bytes, (byte) 0);
        return new Buffer(this, address, bytes, bytes, Layout.contiguous(), memory);
    }

    /** Starts it with an explicit handle, which completes when this rank knows that it is done. */
    public Request start(Access access) {
        cluster.checkOpen();
        Access.Binding binding = access.bindTo(this);
        return channels.computeIfAbsent(access.window.owner.number, target -> new Channel(this, target))
                .start(access, binding);
    }

    /** Starts it with no handle. It joins the open access region, or else the gets if it fetches, or else the puts. */
    public void startImplicit(Access access) {
        OperationKind kind = access.op.kind();
        Batch counter = kind == OperationKind.GET || kind.fetches() ? gets : puts;
        (regions.isEmpty() ? counter : regions.getLast()).add(start(access));
    }

    public long pendingPuts() {
        return puts.pending();
    }

    public long pendingGets() {
        return gets.pending();
    }

    /** Waits for the implicit puts, and returns the errors of those that have failed since the last call. */
    public List<String> awaitPuts() {
        return await(puts);
    }

    public List<String> awaitGets() {
        return await(gets);
    }

    private List<String> await(Batch batch) {
        cluster.progress.runUntil(() -> batch.pending() == 0);
        return batch.takeErrors();
    }

    /** Opens an access region, within the open one if there is one. */
    public void beginRegion() {
        regions.addLast(new Batch());
    }

    /** Closes the innermost region. The handle stands for its implicit operations, those of inner regions included. */
    public Request endRegion() {
        if (regions.isEmpty()) {
            throw new IllegalStateException(this + " has no open access region");
        }
        Batch region = regions.removeLast();
        Request request = region.closeInto(new Request(
                cluster.progress, () -> this + "'s access region waits for " + region.pending() + " operations"));
        if (!regions.isEmpty()) {
            regions.getLast().add(request);
        }
        return request;
    }

    /** Waits until every one-sided operation of this rank on a target has finished. */
    public void flush(int target) {
        Channel channel = channels.get(cluster.rank(target).number);
        cluster.progress.runUntil(() -> channel == null || channel.isIdle());
    }

    public void flush() {
        cluster.progress.runUntil(() -> channels.values().stream().allMatch(Channel::isIdle));
    }

    /** Makes each later one-sided operation wait for all earlier ones on the same target. */
    public void fence() {
        channels.values().forEach(Channel::fence);
    }

    /**
     * Sends a message. The handle completes when the source may be used again.
     *
     * @param data completion data, which the receiver gets beside the payload
     */
    public Request send(Buffer source, int target, long tag, long data) {
        checkOwns(source);
        Send send = new Send(source, cluster.rank(target), tag, data);
        cluster.rank(target).matcher.offer(send);
        return send.request;
    }

    /** Takes the first message that the selector fits into a contiguous host buffer. A longer one is an error. */
    public Receive receive(Buffer buffer, Selector selector) {
        return post(buffer, selector, Long.MAX_VALUE);
    }

    /** Takes messages into one buffer, back to back, until less than {@code minFreeBytes} is left or one does not fit. */
    public Receive receiveMany(Buffer buffer, Selector selector, long minFreeBytes) {
        return post(buffer, selector, Math.min(minFreeBytes, Long.MAX_VALUE - 1));
    }

    private Receive post(Buffer buffer, Selector selector, long minFreeBytes) {
        checkOwns(buffer);
        if (!buffer.isContiguous() || buffer.end.memory() != Memory.HOST) {
            throw new InputException("A receive buffer must be contiguous host memory.");
        }
        Receive receive = new Receive(buffer, selector, minFreeBytes);
        matcher.post(receive);
        return receive;
    }

    /** Enters the next barrier of all ranks. Awaiting the handle is the barrier's wait. */
    public Request notifyBarrier() {
        cluster.checkOpen();
        return cluster.barriers.enter(number, barriersEntered++);
    }

    /** Keeps this rank's CPU from all communication for a while, from now or when its present work is done. */
    public void compute(double nanos) {
        if (!(nanos >= 0 && Double.isFinite(nanos))) {
            throw new InputException("A rank cannot compute for " + nanos + " ns.");
        }
        Port port = cluster.fabric.port(number);
        port.run(Event.of(() -> port.compute(nanos)));
    }

    void checkOwns(Buffer buffer) {
        cluster.checkOpen();
        if (buffer.owner != this) {
            throw new InputException("The local buffer belongs to " + buffer.owner + ", not to " + this + ".");
        }
    }

    @Override
    public String toString() {
        return "rank " + number;
    }
}
