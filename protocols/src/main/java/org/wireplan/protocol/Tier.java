package org.wireplan.protocol;

/** The order in which libraries go through their protocols as messages grow. A fit to a measured curve keeps to it. */
public enum Tier {
    INLINE,
    NIC_ATOMIC,
    SHORT_MESSAGE,
    /** The CPU copies through a mapping of GPU memory. */
    MAPPED,
    MEDIUM_MESSAGE,
    COPIED,
    /** An eager send from the user's buffer. */
    GATHERED,
    LONG_MESSAGE,
    STAGED,
    ZERO_COPY,
    /** As zero copy, but the other end moves the data; or many small operations stand in for one. */
    INDIRECT
}
