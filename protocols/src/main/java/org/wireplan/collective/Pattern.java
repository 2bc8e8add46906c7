package org.wireplan.collective;

import java.util.function.Consumer;

/** One part of an algorithm. A rank goes through it in turns, and leaves it with nothing under way. */
public sealed interface Pattern permits Exchange, Sweep, EachNode {
    /** 0 for a rank that takes no part. */
    long turns(int rank);

    void write(int rank, long turn, Consumer<Instruction> out);

    /** About how many transfers all ranks start, or one for each of their turns if that is more. */
    double transfers();
}
