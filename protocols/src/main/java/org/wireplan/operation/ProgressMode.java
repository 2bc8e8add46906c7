package org.wireplan.operation;

import java.util.Map;
import org.wireplan.words.Words;

/** When the target's CPU does its part of an operation. */
public enum ProgressMode {
    /** Whenever the target polls. */
    MANUAL,
    /** On a progress thread, even while the target computes, at the price of waking up. */
    THREAD,
    /** Never, so the operation must complete without it. */
    NONE;

    public static ProgressMode parse(String text) {
        return Words.parse(text, "a mode of progress", ProgressMode.class, Map.of("passive", NONE));
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
