package org.wireplan.executor.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/**
 * One flat address space over pages of direct memory. A thread keeps its pages from one run to the next.
 *
 * <pre>
 * address = page number, then 20 bits of offset within the page
 * </pre>
 */
public final class OffHeap {
    private static final int PAGE_BITS = 20;
    private static final int PAGE_BYTES = 1 << PAGE_BITS;
    private static final int KEPT_PAGES = 128;
    private static final int SHORT_BYTES = 256;
    /** Large allocations start at multiples of this, as CPUs copy more slowly between addresses just off them. */
    private static final int ALIGN_BYTES = 4096;

    private static final int LARGE_BYTES = 16 * ALIGN_BYTES;
    private static final ThreadLocal<OffHeap> IDLE = new ThreadLocal<>();

    private ByteBuffer[] pages = new ByteBuffer[KEPT_PAGES];
    private int pageCount;
    private long top;

    public static OffHeap borrow() {
        OffHeap idle = IDLE.get();
        IDLE.remove();
        return idle == null ? new OffHeap() : idle;
    }

    public void giveBack() {
        clear();
        pageCount = Math.min(pageCount, KEPT_PAGES);
        pages = Arrays.copyOf(pages, KEPT_PAGES);
        IDLE.set(this);
    }

    /** Forgets every allocation. */
    public void clear() {
        top = 0;
    }

    /** The memory holds whatever its last user left there. */
    public long allocate(long bytes) {
        long address = bytes < LARGE_BYTES ? top : (top + ALIGN_BYTES - 1) & -ALIGN_BYTES;
        long end = (address + bytes + Long.BYTES - 1) & -Long.BYTES;
        reserve(end);
        top = end;
        return address;
    }

    /** Makes sure that this much can be allocated in all, or refuses with the size. */
    public void reserve(long totalBytes) {
        if (totalBytes <= (long) pageCount << PAGE_BITS) {
            return;
        }
        Capacity.requireOffHeap((double) totalBytes);
        try {
            while (totalBytes > (long) pageCount << PAGE_BITS) {
                if (pageCount == pages.length) {
                    pages = Arrays.copyOf(pages, 2 * pageCount);
                }
                pages[pageCount] = ByteBuffer.allocateDirect(PAGE_BYTES + ALIGN_BYTES)
                        .alignedSlice(ALIGN_BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN);
                pageCount++;
            }
        } catch (OutOfMemoryError e) {
            throw Capacity.tooLittleOffHeap((double) totalBytes, (long) pageCount << PAGE_BITS);
        }
    }

    public void copy(long from, long to, long bytes) {
        if (bytes != Long.BYTES) {
            copyRuns(from, to, bytes);
        } else if (((from ^ to) >>> PAGE_BITS | ((from | to) & (Long.BYTES - 1))) == 0) {
            // Aligned, and so both wholly within their one page.
            ByteBuffer page = page(to);
            page.putLong(offset(to), page.getLong(offset(from)));
        } else {
            store(to, Long.BYTES, load(from, Long.BYTES));
        }
    }

    private void copyRuns(long from, long to, long bytes) {
        for (long done = 0; done < bytes; ) {
            int run = run(from + done, run(to + done, bytes - done));
            page(to + done).put(offset(to + done), page(from + done), offset(from + done), run);
            done += run;
        }
    }

    /** Combines whole words into those at {@code to}, as far as the end of either's page. Returns how many bytes that was. */
    int combineWords(long from, long to, long bytes, LongBinaryOperator combine) {
        int run = run(from, run(to, bytes)) & -Long.BYTES;
        ByteBuffer source = page(from);
        ByteBuffer sink = page(to);
        int first = offset(from);
        int firstOfSink = offset(to);
        for (int done = 0; done < run; done += Long.BYTES) {
            sink.putLong(
                    firstOfSink + done,
                    combine.applyAsLong(sink.getLong(firstOfSink + done), source.getLong(first + done)));
        }
        return run;
    }

    public void fill(long address, long bytes, byte value) {
        long word = (value & 0xFFL) * 0x0101010101010101L;
        long head = Math.min(bytes, SHORT_BYTES);
        long done = 0;
        for (; done + Long.BYTES <= head; done += Long.BYTES) {
            store(address + done, Long.BYTES, word);
        }
        for (; done < head; done++) {
            store(address + done, 1, word);
        }
        while (done < bytes) {
            long run = Math.min(Math.min(done, 1 << 14), bytes - done);
            copy(address, address + done, run);
            done += run;
        }
    }

    /** The index of the first byte that differs, or -1. */
    public long mismatch(long a, long b, long bytes) {
        if (bytes == Long.BYTES && load(a, Long.BYTES) == load(b, Long.BYTES)) {
            return -1;
        }
        for (long done = 0; done < bytes; ) {
            int run = run(a + done, run(b + done, bytes - done));
            int found = slice(a + done, run).mismatch(slice(b + done, run));
            if (found >= 0) {
                return done + found;
            }
            done += run;
        }
        return -1;
    }

    /** The index of the first byte that is not {@code value}, or -1. */
    public long firstOtherThan(byte value, long address, long bytes) {
        if (bytes == 0 || (byte) load(address, 1) != value) {
            return bytes == 0 ? -1 : 0;
        }
        long found = mismatch(address, address + 1, bytes - 1);
        return found < 0 ? -1 : found + 1;
    }

    /** A little-endian number of 1 to 8 bytes, without a sign. */
    public long load(long address, int bytes) {
        if (offset(address) <= PAGE_BYTES - Long.BYTES) {
            return page(address).getLong(offset(address)) & (-1L >>> (Long.SIZE - Byte.SIZE * bytes));
        }
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (page(address + i).get(offset(address + i)) & 0xFFL) << (Byte.SIZE * i);
        }
        return value;
    }

    public void store(long address, int bytes, long value) {
        if (bytes == Long.BYTES && offset(address) <= PAGE_BYTES - Long.BYTES) {
            page(address).putLong(offset(address), value);
            return;
        }
        for (int i = 0; i < bytes; i++) {
            page(address + i).put(offset(address + i), (byte) (value >>> (Byte.SIZE * i)));
        }
    }

    private ByteBuffer slice(long address, int bytes) {
        return page(address).slice(offset(address), bytes);
    }

    private ByteBuffer page(long address) {
        return pages[(int) (address >>> PAGE_BITS)];
    }

    private static int offset(long address) {
        return (int) address & (PAGE_BYTES - 1);
    }

    /** As many of these bytes as lie in the address's page. */
    private static int run(long address, long bytes) {
        return (int) Math.min(bytes, PAGE_BYTES - offset(address));
    }
}
