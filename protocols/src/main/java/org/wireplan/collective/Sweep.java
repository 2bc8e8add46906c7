package org.wireplan.collective;

import java.util.function.Consumer;

/** Segments that pass through a structure, such as a tree, which is built alike for any number of members. */
public final class Sweep implements Pattern {
    /** How the way through the structure grows with its members. */
    public enum Growth {
        LOGARITHMIC,
        LINEAR,
        /** Linearly, while every member deals with every other. */
        MESH
    }

    /** A member's part for one segment. */
    @FunctionalInterface
    interface Turn {
        void write(int member, long segment, Sweep sweep, Script out);
    }

    private final Group group;
    private final Growth growth;
    private final long segments;
    private final Turn turn;

    Sweep(Group group, Growth growth, long segments, Turn turn) {
        this.group = group;
        this.growth = growth;
        this.segments = segments;
        this.turn = turn;
    }

    public Group group() {
        return group;
    }

    public int members() {
        return group.size();
    }

    public Growth growth() {
        return growth;
    }

    public long segments() {
        return segments;
    }

    /** The same among its first members, and for its first segments. */
    public Sweep shrunk(int memberCount, long segmentCount) {
        return new Sweep(group.first(memberCount), growth, segmentCount, turn);
    }

    @Override
    public long turns(int rank) {
        return group.member(rank) < 0 ? 0 : segments;
    }

    @Override
    public void write(int rank, long segment, Consumer<Instruction> out) {
        Script script = new Script(group, rank, out);
        turn.write(group.member(rank), segment, this, script);
        if (segment + 1 == segments) {
            script.await();
        }
    }

    @Override
    public double transfers() {
        return (double) members() * (double) segments * (growth == Growth.MESH ? members() : 1);
    }
}
