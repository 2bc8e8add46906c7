package org.wireplan.operation;

import java.util.Map;
import org.wireplan.words.Words;

/** Who applies atomics at the target. Unless the NIC is coherent, the two are not atomic with each other. */
public enum AtomicDomain {
    NIC("the NIC"),
    /** A handler, or a rank of the same node. A GPU that such a CPU starts counts as that CPU. */
    CPU("a CPU");

    private final String actor;

    AtomicDomain(String actor) {
        this.actor = actor;
    }

    public static AtomicDomain parse(String text) {
        return Words.parse(text, "an atomicity domain", AtomicDomain.class, Map.of());
    }

    /** As a sentence names it. */
    public String actor() {
        return actor;
    }

    @Override
    public String toString() {
        return Words.of(this);
    }
}
