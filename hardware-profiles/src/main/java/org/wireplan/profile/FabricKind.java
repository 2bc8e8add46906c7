package org.wireplan.profile;

import java.util.Map;
import org.wireplan.words.Words;

/** What kind of network a link is. It costs nothing, but libraries choose their layers by it. */
public enum FabricKind {
    INFINIBAND,
    ROCE,
    SLINGSHOT,
    EFA,
    OMNI_PATH,
    ARIES,
    ETHERNET,
    SHARED_MEMORY,
    OTHER;

    public static FabricKind parse(String text) {
        return Words.parse(text, "a fabric", FabricKind.class, Map.of());
    }

    public boolean hasVerbs() {
        return this == INFINIBAND || this == ROCE;
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
