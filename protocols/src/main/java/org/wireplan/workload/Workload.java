package org.wireplan.workload;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.wireplan.input.InputException;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.Operation;
import org.wireplan.operation.TargetState;
import org.wireplan.profile.Peer;

/**
 * One step of an application: phases in order, among ranks that fill nodes {@code ranksPerNode} at a time.
 *
 * @param notes what was assumed or left out in reading its file
 */
public record Workload(
        String name, String description, int ranks, int ranksPerNode, List<Phase> phases, List<String> notes) {
    public Workload {
        phases = List.copyOf(phases);
        notes = List.copyOf(notes);
        if (ranks < 1 || ranksPerNode < 1 || phases.isEmpty()) {
            throw new InputException("A workload needs at least one rank, one rank per node and one phase.");
        }
        for (Phase phase : phases) {
            for (Entry entry : phase.entries()) {
                for (Route route : entry.routes()) {
                    if (Math.min(route.origin(), route.target()) < 0
                            || Math.max(route.origin(), route.target()) >= ranks) {
                        throw new InputException(entry.name() + " goes from rank " + route.origin() + " to rank "
                                + route.target() + ", but the ranks are 0 to " + (ranks - 1) + ".");
                    }
                }
            }
        }
    }

    /** The same step with each entry's operation replaced. */
    public Workload map(UnaryOperator<Operation> change) {
        return mapEntries(entry -> change.apply(entry.op()));
    }

    /** The same, by a function that sees the whole entry. */
    public Workload mapEntries(Function<Entry, Operation> change) {
        List<Phase> changed = new ArrayList<>();
        for (Phase phase : phases) {
            List<Entry> entries = phase.entries().stream()
                    .map(entry -> new Entry(entry.name(), change.apply(entry), entry.count(), entry.routes()))
                    .toList();
            changed.add(new Phase(phase.name(), phase.repeat(), entries, phase.compute()));
        }
        return new Workload(name, description, ranks, ranksPerNode, changed, notes);
    }

    /** The same step, whose atomics know how many ranks share a node: a library may choose by that. */
    public Workload placed() {
        return map(op -> op.kind().reduces() ? op.withRanks(1, Math.min(ranks, ranksPerNode)) : op);
    }

    public int nodeOf(int rank) {
        return rank / ranksPerNode;
    }

    /**
     * An entry's routes, by the operation that they carry: its peer follows from where the two ranks are. Atomics that the
     * NIC must apply loop through it, even within a node.
     */
    public Map<Operation, List<Route>> operations(Entry entry) {
        if (entry.op().kind().isAmongAll()) {
            Peer peer = ranks <= ranksPerNode ? Peer.NODE : Peer.REMOTE;
            return Map.of(entry.op().withRanks(ranks, ranksPerNode).withPeer(peer), List.of(new Route(0, 0)));
        }
        Map<Operation, List<Route>> byOperation = new LinkedHashMap<>();
        Operation op = entry.op();
        if (op.elements().window().domain() == AtomicDomain.NIC) {
            return Map.of(op.withPeer(Peer.REMOTE), entry.routes());
        }
        for (Peer peer : Peer.values()) {
            List<Route> routes =
                    entry.routes().stream().filter(route -> peer(route) == peer).toList();
            if (!routes.isEmpty()) {
                byOperation.put(
                        (peer == Peer.SELF ? op.withTargetState(TargetState.READY) : op).withPeer(peer), routes);
            }
        }
        return byOperation;
    }

    /** How often each operation is done in a step, by all ranks together, in the order of the phases. */
    public Map<Operation, Double> counts() {
        Map<Operation, Double> counts = new LinkedHashMap<>();
        for (Phase phase : phases) {
            for (Entry entry : phase.entries()) {
                double each = phase.repeat() * (double) entry.count();
                operations(entry).forEach((op, routes) -> counts.merge(op, each * routes.size(), Double::sum));
            }
        }
        return counts;
    }

    private Peer peer(Route route) {
        if (route.origin() == route.target()) {
            return Peer.SELF;
        }
        return nodeOf(route.origin()) == nodeOf(route.target()) ? Peer.NODE : Peer.REMOTE;
    }
}
