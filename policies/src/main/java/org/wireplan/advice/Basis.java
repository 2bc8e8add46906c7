package org.wireplan.advice;

import org.wireplan.words.Words;

/** What a figure rests on. */
public enum Basis {
    /** Runs under the very settings. */
    MEASUREMENT,
    /** Runs under other settings, carried to sizes at which a protocol was not timed. */
    INFERENCE,
    /** A profile under the library's rules. */
    MODEL;

    @Override
    public String toString() {
        return Words.of(this);
    }
}
