package org.wireplan.executor.fabric;

import java.util.Objects;
import org.wireplan.executor.memory.Region;

/**
 * What a transfer sends in one direction, which the wire cuts into packets.
 *
 * <pre>
 * | header | payload | as many compare values, if any |
 * </pre>
 *
 * @param name its activity in a trace
 */
record Train(String name, long headerBytes, Cargo cargo, boolean withCompare, double bandwidth) {
    /** How the payload travels. */
    enum Cargo {
        NONE,
        /** Each packet takes a copy along as it leaves. */
        COPIED,
        /** The source stays as it is until the answer, so each packet's bytes go straight from it on arrival. */
        HELD
    }

    static Train empty(String name, double bandwidth) {
        return of(name, Cargo.NONE, bandwidth);
    }

    static Train of(String name, Cargo cargo, double bandwidth) {
        return new Train(name, 0, cargo, false, bandwidth);
    }

    long totalBytes(long payloadBytes) {
        return cargo == Cargo.NONE ? headerBytes : headerBytes + (withCompare ? 2 * payloadBytes : payloadBytes);
    }

    /** Reads the bytes from {@code offset} on out of the sender's memory, into a packet at {@code address}. */
    void read(Work work, long offset, long bytes, long address) {
        if (isAllPayload(offset)) {
            work.from.gather(work.first + offset - headerBytes, bytes, address);
            return;
        }
        gather(work, work.from, offset - headerBytes, bytes, address);
        if (withCompare) {
            gather(work, Objects.requireNonNull(work.compare), offset - headerBytes - work.bytes, bytes, address);
        }
    }

    /** Stores them into the receiver's memory. */
    void write(Work work, long offset, long bytes, long address) {
        if (cargo == Cargo.HELD) {
            work.from.copyTo(work.to, work.first + offset, bytes);
        } else if (cargo == Cargo.COPIED && isAllPayload(offset)) {
            work.to.scatter(work.first + offset - headerBytes, bytes, address);
        } else if (cargo == Cargo.COPIED) {
            scatter(work, work.to, offset - headerBytes, bytes, address);
            if (withCompare) {
                Region to = Objects.requireNonNull(work.compareTo);
                scatter(work, to, offset - headerBytes - work.bytes, bytes, address);
            }
        }
    }

    private boolean isAllPayload(long packetOffset) {
        return packetOffset >= headerBytes && !withCompare;
    }

    /** Here and below, the packet starts at {@code offset} in the region's part of the train, or before that part. */
    private static void gather(Work work, Region from, long offset, long bytes, long address) {
        long start = offset < 0 ? 0 : offset;
        long length = Math.min(offset + bytes, work.bytes) - start;
        if (length > 0) {
            from.gather(work.first + start, length, address + start - offset);
        }
    }

    private static void scatter(Work work, Region to, long offset, long bytes, long address) {
        long start = offset < 0 ? 0 : offset;
        long length = Math.min(offset + bytes, work.bytes) - start;
        if (length > 0) {
            to.scatter(work.first + start, length, address + start - offset);
        }
    }
}
