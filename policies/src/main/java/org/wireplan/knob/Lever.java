package org.wireplan.knob;

/** What a knob moves in a library's curve of time over size. */
public enum Lever {
    INLINE,
    FRAGMENT,
    ZERO_COPY,
    /** The change from the protocol for small messages to the one for large. */
    SWITCH,
    /** Whether the NIC reaches GPU memory itself. */
    DIRECT,
    /** Whether the CPU fetches small messages from GPU memory, to send them inline. */
    INLINE_COPY,
    /** The kind of rendezvous. */
    SCHEME
}
