package org.wireplan.profile;

import java.util.Map;
import org.wireplan.words.Words;

/** Where the target is. */
public enum Peer {
    /** On another node. */
    REMOTE,
    /** Another rank of the same node. */
    NODE,
    /** The origin itself. */
    SELF;

    public static Peer parse(String text) {
        return Words.parse(text, "a peer", Peer.class, Map.of());
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
