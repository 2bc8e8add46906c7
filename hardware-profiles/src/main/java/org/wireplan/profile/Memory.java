package org.wireplan.profile;

import java.util.Map;
import org.wireplan.words.Words;

/** Where a buffer lives. */
public enum Memory {
    HOST,
    GPU;

    public static Memory parse(String text) {
        return Words.parse(
                text, "a kind of memory", Memory.class, Map.of("cuda", GPU, "rocm", GPU, "ze", GPU, "device", GPU));
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
