package org.wireplan.executor;

import java.util.Optional;

/**
 * A stretch of time in which a piece of hardware did one thing.
 *
 * @param activity a word such as {@code copy}, {@code post}, {@code handler} or {@code write}
 * @param protocol the id of the schedule that it worked for
 * @param bytes present where it sends a message
 */
public record Span(
        Track track, String activity, String protocol, double startNanos, double endNanos, Optional<Bytes> bytes) {
    /** What a message carries. */
    public record Bytes(long payload, long header) {}
}
