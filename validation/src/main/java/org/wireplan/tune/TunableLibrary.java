package org.wireplan.tune;

import java.util.Map;
import org.wireplan.words.Words;

/** A library that can be tuned. */
public enum TunableLibrary {
    UCX,
    MPICH;

    /** Reads {@code ucx} or {@code mpich}, in any letter case. */
    public static TunableLibrary parse(String text) {
        return Words.parse(text, "a library that can be tuned", TunableLibrary.class, Map.of());
    }

    Knobs knobs() {
        return this == UCX ? new UcxKnobs() : new MpichKnobs();
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
