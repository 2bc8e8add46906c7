package org.wireplan.executor.fabric;

/** Running totals of a run, which become its public {@code Counts}. */
public final class Tally {
    public long bytesMoved;
    public long bytesCopied;
    public long packets;
    public long messages;
    public long refusals;
    public long retries;
    public long failures;
}
