package org.wireplan.operation;

import org.wireplan.profile.Goal;
import org.wireplan.profile.Peer;

/**
 * The circumstances of an operation, and which of its times counts.
 *
 * @param uses how often an unregistered buffer is used; the time is the mean, and only the first use registers
 * @param ranks how many origins act on the one target at once, or how many ranks take part in a barrier or a collective
 * @param ranksPerNode how many of those ranks share a node, and so its NICs
 * @param batch how many such operations go to scattered addresses of the target; the time is that of all
 * @param root of a bcast, reduce, gather or scatter
 */
public record Conditions(
        Goal goal, Peer peer, long uses, TargetState target, int ranks, int ranksPerNode, int batch, int root) {
    static final Conditions IDLE = new Conditions(Goal.LATENCY, Peer.REMOTE, 1, TargetState.READY, 1, 1, 1, 0);
}
