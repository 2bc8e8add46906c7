package org.wireplan.executor.memory;

import java.util.function.LongBinaryOperator;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.RegistrationState;
import org.wireplan.profile.Memory;
import org.wireplan.schedule.Place;

/** A buffer as the hardware sees it: where each position of the payload lies, and who may touch it. */
public final class Region {
    /** The gap between the blocks of a squeezed region. */
    public static final int SQUEEZED_GAP_BYTES = 24;

    public final Place place;
    public final Layout layout;
    public final boolean contiguous;
    public final boolean onGpu;

    private final OffHeap memory;
    private RegistrationState pinning;
    private boolean plain;
    private boolean squeezed;
    private long base;
    private long storedBytes;
    private long ownAddress;
    private long ownBytes;

    public Region(OffHeap memory, Place place, Operation op) {
        this.memory = memory;
        this.place = place;
        this.layout = place.layout(op);
        this.contiguous = layout.equals(Layout.contiguous());
        this.onGpu = place.memory(op) == Memory.GPU;
        this.pinning = place.pinning(op);
        this.plain = contiguous && pinning == RegistrationState.REGISTERED;
    }

    /** Sets the address of offset 0. */
    public Region at(long address) {
        base = address;
        return this;
    }

    /** Lays the blocks out in order with small gaps, in place of the layout's own offsets. */
    public Region squeezedAt(long address) {
        squeezed = true;
        return at(address);
    }

    /** Makes it hold only this range, in memory that it keeps from one use to the next and replaces only to grow. */
    public void cover(long first, long bytes) {
        if (bytes > ownBytes) {
            ownBytes = Math.max(bytes, 2 * ownBytes);
            ownAddress = memory.allocate(ownBytes);
        }
        base = ownAddress - first;
    }

    public RegistrationState pinning() {
        return pinning;
    }

    /** Whether it is one block, and registered. */
    public boolean isPlain() {
        return plain;
    }

    public void pin() {
        pinning = RegistrationState.REGISTERED;
        plain = contiguous;
    }

    /** The bytes stored into it so far. */
    public long storedBytes() {
        return storedBytes;
    }

    public long address(long position) {
        if (contiguous) {
            return base + position;
        }
        return address(position, squeezed ? layout.blockAt(position) : 0);
    }

    private long address(long position, long block) {
        return base + (squeezed ? position + block * SQUEEZED_GAP_BYTES : layout.offsetOf(position));
    }

    public long blocks(long first, long bytes) {
        return contiguous ? Math.min(bytes, 1) : layout.blocksBetween(first, first + bytes);
    }

    /** The bits of the element at a position. */
    public long load(long position, int width) {
        return memory.load(address(position), width);
    }

    public void store(long position, int width, long bits) {
        storedBytes += width;
        memory.store(address(position), width, bits);
    }

    /** Combines whole words of a contiguous operand into this one. Returns how many bytes of the range it got through, perhaps none. */
    public int combineWords(Region operand, long first, long bytes, LongBinaryOperator combine) {
        int done = contiguous && operand.contiguous && bytes >= Long.BYTES
                ? memory.combineWords(operand.base + first, base + first, bytes, combine)
                : 0;
        storedBytes += done;
        return done;
    }

    /** Copies a range of the payload out to contiguous memory. */
    public void gather(long first, long bytes, long to) {
        if (contiguous) {
            memory.copy(base + first, to, bytes);
        } else {
            moveBlocks(first, bytes, to, true);
        }
    }

    /** Copies contiguous memory into a range of the payload. */
    public void scatter(long first, long bytes, long from) {
        storedBytes += bytes;
        if (contiguous) {
            memory.copy(from, base + first, bytes);
        } else {
            moveBlocks(first, bytes, from, false);
        }
    }

    private void moveBlocks(long first, long bytes, long flat, boolean out) {
        long block = layout.blockAt(first);
        for (long position = first; position < first + bytes; block++) {
            long end = Math.min(first + bytes, layout.blockStart(block + 1));
            long here = address(position, block);
            long there = flat + position - first;
            memory.copy(out ? here : there, out ? there : here, end - position);
            position = end;
        }
    }

    public void copyTo(Region to, long first, long bytes) {
        if (to.contiguous) {
            to.storedBytes += bytes;
            gather(first, bytes, to.base + first);
            return;
        }
        long block = layout.blockAt(first);
        for (long position = first; position < first + bytes; block++) {
            long end = Math.min(first + bytes, layout.blockStart(block + 1));
            to.scatter(position, end - position, address(position, block));
            position = end;
        }
    }

    public void fill(long first, long bytes, byte value) {
        storedBytes += bytes;
        long block = layout.blockAt(first);
        for (long position = first; position < first + bytes; block++) {
            long end = Math.min(first + bytes, layout.blockStart(block + 1));
            memory.fill(address(position, block), end - position, value);
            position = end;
        }
    }
}
