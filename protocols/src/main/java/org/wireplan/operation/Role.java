package org.wireplan.operation;

import org.wireplan.words.Words;

/** The two ranks of an operation. The origin of a send is its sender. */
public enum Role {
    ORIGIN,
    TARGET;

    public Role other() {
        return this == ORIGIN ? TARGET : ORIGIN;
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
