package org.wireplan.diagnose;

import org.wireplan.words.Words;

/** What most likely makes a cliff. */
public enum Cause {
    /** The payload no longer rides in the descriptor, so the NIC must fetch it. */
    INLINE_LIMIT,
    /** The message no longer fits one packet or one bounce buffer. */
    FRAGMENTATION,
    /** The protocol for large messages takes over while the one for small messages is still faster. */
    SWITCH_TOO_EARLY,
    /** The protocol for small messages stays in use while the one for large messages is already faster. */
    SWITCH_TOO_LATE,
    /** GPU data goes through a buffer on the host. */
    STAGING,
    /** Small messages go inline, so the CPU must first fetch them from the GPU. */
    INLINE_COPY,
    /** The bandwidth falls as messages grow. */
    SAG,
    /** The buffers no longer fit a cache. */
    CACHE,
    UNKNOWN;

    @Override
    public String toString() {
        return Words.of(this);
    }
}
