package org.wireplan.executor.memory;

/** The bytes that lie wherever no payload should. Each has its top bit clear, and every byte of a pattern has it set. */
public final class Filler {
    /** In a destination before the run, and in the gaps and guards of a user's buffer. */
    public static final byte UNTOUCHED = 0x2E;
    /** In a library's buffer when it is handed out. */
    public static final byte STALE = 0x5A;
    /** In a source that was declared free. */
    public static final byte REUSED = 0x6B;

    private Filler() {}

    /** What it means to find this byte in place of the payload's. */
    public static String explain(byte found) {
        return switch (found) {
            case UNTOUCHED -> "was never written";
            case STALE -> "came from a buffer that nothing had filled";
            case REUSED -> "was read from the source after it was marked free";
            default -> "has the wrong value";
        };
    }
}
