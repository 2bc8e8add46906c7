package org.wireplan.executor.fabric;

import org.wireplan.input.InputException;

/** The first {@code ranks} ranks fill nodes in order. A rank after them has a node of its own. */
public record Placement(int ranks, int ranksPerNode) {
    public Placement {
        if (ranks < 1 || ranksPerNode < 1) {
            throw new InputException("The number of ranks, and of ranks per node, must be at least 1.");
        }
    }

    public int nodeOf(int rank) {
        return rank < ranks ? rank / ranksPerNode : (ranks - 1) / ranksPerNode + 1 + rank - ranks;
    }

    /** A rank's number within its node. */
    int seatOf(int rank) {
        return rank < ranks ? rank % ranksPerNode : 0;
    }

    /** How many ranks its node has, itself included. */
    int ranksBeside(int rank) {
        return rank < ranks ? Math.min(ranksPerNode, ranks - (rank - seatOf(rank))) : 1;
    }
}
