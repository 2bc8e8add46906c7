package org.wireplan.collective;

/**
 * Bytes of one of a rank's buffers.
 *
 * @param blockBytes 0 if they are contiguous; otherwise they lie in blocks of this size, with gaps as large between
 */
public record Span(Buffer buffer, long offset, long bytes, long blockBytes) {
    /** The user's two buffers, a vector that is being added up or gathered, and room for messages to be added to it. */
    public enum Buffer {
        INPUT,
        OUTPUT,
        WORK,
        SCRATCH
    }

    static final Span NOTHING = of(Buffer.SCRATCH, 0);

    static Span of(Buffer buffer, long bytes) {
        return new Span(buffer, 0, bytes, 0);
    }

    /** The offset just after its last byte. */
    public long end() {
        return offset + bytes + (blockBytes == 0 ? 0 : (bytes - 1) / blockBytes * blockBytes);
    }

    Span part(long start, long length) {
        return new Span(buffer, offset + start, length, 0);
    }

    /** Room for as many bytes. */
    Span scratch() {
        return of(Buffer.SCRATCH, bytes);
    }
}
