package org.wireplan.executor.check;

import org.wireplan.executor.memory.Filler;
import org.wireplan.executor.memory.OffHeap;
import org.wireplan.executor.memory.Region;
import org.wireplan.executor.memory.Tile;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.schedule.Place;

/**
 * A user's buffer in a checked run.
 *
 * <pre>
 * | guard | block | gap | block | gap | block | guard |
 * </pre>
 */
final class UserBuffer {
    private static final int GUARD_BYTES = 64;
    /** Past this extent, wide gaps are narrowed: the face of a large array then needs only the memory of the face. */
    private static final long MAX_SPARSE_BYTES = 256 << 10;

    final Region region;

    private final OffHeap memory;
    private final Findings findings;
    private final long sizeBytes;
    private final boolean reduces;
    private final long start;
    private final long totalBytes;
    private long checkedAtStoredBytes = -1;

    UserBuffer(OffHeap memory, Findings findings, Operation op, Place place) {
        this.memory = memory;
        this.findings = findings;
        sizeBytes = op.sizeBytes();
        reduces = op.kind().reduces();
        region = new Region(memory, place, op);
        totalBytes = bytesNeeded(region.layout, sizeBytes);
        start = memory.allocate(totalBytes);
        if (isSqueezed(region.layout, sizeBytes)) {
            region.squeezedAt(start + GUARD_BYTES);
        } else {
            region.at(start + GUARD_BYTES);
        }
    }

    static long bytesNeeded(Layout layout, long sizeBytes) {
        return 2 * GUARD_BYTES
                + (isSqueezed(layout, sizeBytes) ? squeezedBytes(layout, sizeBytes) : layout.extentBytes(sizeBytes));
    }

    /** Blocks that overlap are parted too, so that overwriting one leaves the others. */
    private static boolean isSqueezed(Layout layout, long sizeBytes) {
        return layout.overlap().isPresent()
                || layout.extentBytes(sizeBytes) > Math.max(MAX_SPARSE_BYTES, squeezedBytes(layout, sizeBytes));
    }

    private static long squeezedBytes(Layout layout, long sizeBytes) {
        return sizeBytes + layout.blocksBetween(0, sizeBytes) * Region.SQUEEZED_GAP_BYTES;
    }

    UserBuffer empty() {
        if (findings.checksBytes) {
            memory.fill(start, totalBytes, Filler.UNTOUCHED);
        }
        return this;
    }

    UserBuffer holding(Tile contents) {
        // How often a compare-and-swap fails depends on the values, so those of a reduction are always set.
        if (!findings.checksBytes && !reduces) {
            return this;
        }
        if (region.contiguous) {
            memory.fill(start, GUARD_BYTES, Filler.UNTOUCHED);
            memory.fill(start + totalBytes - GUARD_BYTES, GUARD_BYTES, Filler.UNTOUCHED);
        } else {
            empty();
        }
        for (long position = 0, block = 1; position < sizeBytes; block++) {
            long end = Math.min(sizeBytes, region.layout.blockStart(block));
            contents.fill(position, region.address(position), end - position);
            position = end;
        }
        return this;
    }

    /** Does what a user may do to a source that is free. */
    void reuse(long from, long to) {
        if (findings.checksBytes && to > from) {
            region.fill(from, to - from, Filler.REUSED);
        }
    }

    /** Reports the first byte that is not as expected. A buffer that nothing has stored to since is not read again. */
    void expect(Tile contents, String when) {
        if (!findings.checksBytes || checkedAtStoredBytes == region.storedBytes()) {
            return;
        }
        checkedAtStoredBytes = region.storedBytes();
        for (long position = 0, block = 1; position < sizeBytes; block++) {
            long end = Math.min(sizeBytes, region.layout.blockStart(block));
            long wrong = contents.mismatch(position, region.address(position), end - position);
            if (wrong >= 0) {
                byte found = (byte) region.load(wrong, 1);
                findings.report("Wrong bytes " + when + ": the first, at offset " + region.layout.offsetOf(wrong)
                        + " of the " + region.place + ", " + Filler.explain(found) + ".");
                return;
            }
            position = end;
        }
    }

    /** Reports a changed gap or guard byte. It may erase the blocks, so it comes last. */
    void expectNothingOutsideBlocks() {
        if (!findings.checksBytes) {
            return;
        }
        long changed;
        if (region.contiguous) {
            long after = memory.firstOtherThan(Filler.UNTOUCHED, start + GUARD_BYTES + sizeBytes, GUARD_BYTES);
            changed = after >= 0
                    ? GUARD_BYTES + sizeBytes + after
                    : memory.firstOtherThan(Filler.UNTOUCHED, start, GUARD_BYTES);
        } else {
            region.fill(0, sizeBytes, Filler.UNTOUCHED);
            changed = memory.firstOtherThan(Filler.UNTOUCHED, start, totalBytes);
        }
        if (changed >= 0) {
            findings.report("A byte outside the blocks of the " + region.place + " was changed, at offset "
                    + (changed - GUARD_BYTES) + ".");
        }
    }
}
