package org.wireplan.collective;

import java.util.function.Consumer;
import java.util.function.IntFunction;

/** A pattern among the ranks of each node, on all nodes at once. The first node is a full one. */
public record EachNode(int nodes, int ranksPerNode, IntFunction<Pattern> onNode) implements Pattern {
    @Override
    public long turns(int rank) {
        return onNode.apply(rank / ranksPerNode).turns(rank);
    }

    @Override
    public void write(int rank, long turn, Consumer<Instruction> out) {
        onNode.apply(rank / ranksPerNode).write(rank, turn, out);
    }

    @Override
    public double transfers() {
        return nodes * onNode.apply(0).transfers();
    }
}
