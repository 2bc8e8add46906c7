package org.wireplan.executor.memory;

import java.util.SplittableRandom;

/** The contents of a payload of any size: these off-heap bytes, repeated. */
public record Tile(OffHeap memory, long address, long bytes) {
    /** A prime, so that no fragment or block size brings a misplaced byte to an equal one. */
    private static final long MAX_BYTES = 8191;

    private static final long TOP_BITS = 0x8080808080808080L;

    /** Seeded bytes, none of which is a {@link Filler}. */
    public static Tile random(OffHeap memory, long payloadBytes, long seed) {
        long bytes = Math.max(1, Math.min(payloadBytes, MAX_BYTES));
        long address = memory.allocate(bytes);
        SplittableRandom random = new SplittableRandom(seed);
        for (long done = 0; done < bytes; done += Long.BYTES) {
            memory.store(address + done, Long.BYTES, random.nextLong() | TOP_BITS);
        }
        return new Tile(memory, address, bytes);
    }

    public static Tile of(OffHeap memory, long[] elements, int width) {
        Tile tile = new Tile(memory, memory.allocate((long) elements.length * width), (long) elements.length * width);
        for (int i = 0; i < elements.length; i++) {
            memory.store(tile.address + (long) i * width, width, elements[i]);
        }
        return tile;
    }

    /** Writes the payload's bytes from {@code position} on to an address. */
    public void fill(long position, long to, long length) {
        for (long done = 0; done < length; ) {
            long phase = (position + done) % bytes;
            long run = Math.min(length - done, bytes - phase);
            memory.copy(address + phase, to + done, run);
            done += run;
        }
    }

    /** The first of these positions whose byte at {@code at} is not the payload's, or -1. */
    public long mismatch(long position, long at, long length) {
        for (long done = 0; done < length; ) {
            long phase = (position + done) % bytes;
            long run = Math.min(length - done, bytes - phase);
            long found = memory.mismatch(address + phase, at + done, run);
            if (found >= 0) {
                return position + done + found;
            }
            done += run;
        }
        return -1;
    }
}
