package org.wireplan.collective;

import java.util.function.LongUnaryOperator;

/** A way to cut a vector, by the byte at which each block starts. Numbers count round. */
record Blocks(long count, LongUnaryOperator start) {
    /** The first blocks have one element more. */
    static Blocks even(long bytes, int unit, long count) {
        long elements = bytes / unit;
        return new Blocks(count, block -> unit * (block * (elements / count) + Math.min(block, elements % count)));
    }

    /** Blocks of one size until the data runs out, so that the last are short or empty. */
    static Blocks ofSize(long blockBytes, long bytes, long count) {
        return new Blocks(count, block -> Math.min(bytes, block * blockBytes));
    }

    static Blocks ceiling(long bytes, int unit, long count) {
        return ofSize((bytes / unit + count - 1) / count * unit, bytes, count);
    }

    static Blocks segments(long segmentBytes, long bytes) {
        return ofSize(segmentBytes, bytes, (bytes - 1) / segmentBytes + 1);
    }

    Span of(Span vector, long block) {
        long number = Math.floorMod(block, count);
        return of(vector, number, number + 1);
    }

    /** Those from {@code first} up to {@code end}, as far as there are any. */
    Span of(Span vector, long first, long end) {
        long from = start.applyAsLong(Math.min(first, count));
        return vector.part(from, start.applyAsLong(Math.min(end, count)) - from);
    }
}
