package org.wireplan.executor;

import java.util.Objects;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.executor.memory.Region;
import org.wireplan.layout.Layout;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.profile.Memory;
import org.wireplan.schedule.Place;

/**
 * Registered off-heap memory of one rank, or a view of part of it. The program may read and write it at any time and at
 * no cost. Offsets count from the start of the view, whatever its layout, and numbers are little-endian.
 */
public final class Buffer {
    final Rank owner;
    final long address;
    final long extentBytes;
    final End end;

    private final long payloadBytes;

    Buffer(Rank owner, long address, long extentBytes, long payloadBytes, Layout layout, Memory memory) {
        this.owner = owner;
        this.address = address;
        this.extentBytes = extentBytes;
        this.payloadBytes = payloadBytes;
        this.end = new End(layout, memory, RegistrationState.REGISTERED);
    }

    /** The bytes that an operation on it moves. */
    public long sizeBytes() {
        return payloadBytes;
    }

    /** A contiguous part. */
    public Buffer slice(long offset, long bytes) {
        return new Buffer(owner, at(offset, bytes), bytes, bytes, Layout.contiguous(), end.memory());
    }

    /** The same memory, as a payload of this size in this layout. */
    public Buffer withLayout(Layout layout, long sizeBytes) {
        long extent = layout.extentBytes(sizeBytes);
        return new Buffer(owner, at(0, extent), extent, sizeBytes, layout, end.memory());
    }

    public long getLong(long offset) {
        return memory().load(at(offset, Long.BYTES), Long.BYTES);
    }

    public void putLong(long offset, long value) {
        memory().store(at(offset, Long.BYTES), Long.BYTES, value);
    }

    public byte[] getBytes(long offset, int length) {
        long from = at(offset, length);
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) memory().load(from + i, 1);
        }
        return bytes;
    }

    public void putBytes(long offset, byte[] bytes) {
        long to = at(offset, bytes.length);
        for (int i = 0; i < bytes.length; i++) {
            memory().store(to + i, 1, bytes[i]);
        }
    }

    Region region(Place place, Operation op) {
        return new Region(memory(), place, op).at(address);
    }

    boolean overlaps(Buffer other) {
        return address < other.address + other.extentBytes && other.address < address + extentBytes;
    }

    boolean isContiguous() {
        return end.layout().equals(Layout.contiguous());
    }

    private long at(long offset, long bytes) {
        return address + Objects.checkFromIndexSize(offset, bytes, extentBytes);
    }

    private OffHeap memory() {
        owner.cluster.checkOpen();
        return owner.cluster.bench.memory;
    }
}
