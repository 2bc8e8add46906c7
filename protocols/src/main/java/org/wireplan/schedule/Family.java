package org.wireplan.schedule;

import java.util.Map;
import org.wireplan.words.Words;

/** The idea behind a protocol. */
public enum Family {
    /** The payload rides in the descriptor. */
    INJECT,
    /** The NIC works on the user's pinned memory. */
    ZCOPY,
    /** The NIC walks a list of blocks. */
    IOV,
    /** The CPU or a copy engine fills bounce buffers, pipelined with the wire. */
    PACK,
    /** A primitive that the NIC lacks is built from others. */
    EMULATION,
    /** A handler on the target's CPU does the work. */
    AM,
    /** No network. */
    LOCAL,
    /** An algorithm, whose messages each have a protocol of their own. */
    COLLECTIVE;

    public static Family parse(String text) {
        return Words.parse(text, "a family", Family.class, Map.of());
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
