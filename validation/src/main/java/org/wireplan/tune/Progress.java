package org.wireplan.tune;

/** Hears how far a tuning has come. It is called on the tuning's thread, between runs. */
@FunctionalInterface
public interface Progress {
    /** Ignores what it hears. */
    Progress SILENT = (step, fraction) -> {};

    /** {@code fraction} rises from 0 to 1. */
    void at(String step, double fraction);
}
