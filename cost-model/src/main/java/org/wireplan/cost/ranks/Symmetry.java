package org.wireplan.cost.ranks;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.workload.Route;

/**
 * Finds the nodes of a phase that are in the same situation, so that one of them can stand for all. Two nodes are alike
 * if they send the same, seat by seat and in the same order, to nodes that are alike, and receive likewise. What the
 * one that is kept sends to any node of a class then goes to the kept one of that class, which may be itself.
 */
public final class Symmetry {
    /** The visits to routes and nodes after which the search gives up. */
    private static final long MOST_VISITS = 50_000_000;

    private static final int LEAST_ROUNDS = 4;

    private final List<List<Route>> entries;
    private final int ranksPerNode;

    /** For each node, the first that is like it so far. */
    private final int[] first;

    private int classes;

    private Symmetry(List<List<Route>> entries, int ranks, int ranksPerNode) {
        this.entries = entries;
        this.ranksPerNode = ranksPerNode;
        first = new int[(ranks - 1) / ranksPerNode + 1];
        long[] seats = new long[first.length];
        Arrays.setAll(seats, node -> Math.min(ranksPerNode, ranks - node * ranksPerNode));
        classify(seats);
    }

    /** Each entry's routes from the nodes that are kept, or all of them if no node can stand for another. */
    public static List<List<Route>> distinct(List<List<Route>> entries, int ranks, int ranksPerNode) {
        long routes = entries.stream().mapToLong(List::size).sum();
        if (routes <= entries.size()) {
            return entries;
        }
        Symmetry nodes = new Symmetry(entries, ranks, ranksPerNode);
        long rounds = Math.max(LEAST_ROUNDS, MOST_VISITS / (routes + nodes.first.length));
        for (long round = 0; round < rounds && nodes.classes < nodes.first.length; round++) {
            int before = nodes.classes;
            nodes.classify(nodes.situations());
            if (nodes.classes == before) {
                return nodes.areOneToOne() ? entries.stream().map(nodes::kept).toList() : entries;
            }
        }
        return entries;
    }

    /** A hash of each node's class, of what it sends to which classes, and of what it gets from which. */
    private long[] situations() {
        long[] hashes = new long[first.length];
        Arrays.setAll(hashes, node -> mixed(-1, first[node]));
        int[] sent = new int[first.length];
        for (int entry = 0; entry < entries.size(); entry++) {
            List<Route> routes = entries.get(entry);
            for (int i = 0; i < routes.size(); i++) {
                Route route = routes.get(i);
                int from = route.origin() / ranksPerNode;
                int to = route.target() / ranksPerNode;
                long message = mixed(
                        mixed(entry, sent[from]++),
                        (long) (route.origin() % ranksPerNode) * ranksPerNode + route.target() % ranksPerNode);
                hashes[from] += mixed(message, first[to]);
                hashes[to] += mixed(message, ~first[from]);
            }
        }
        return hashes;
    }

    private void classify(long[] situations) {
        Map<Long, Integer> firsts = new HashMap<>();
        for (int node = 0; node < first.length; node++) {
            Integer earlier = firsts.putIfAbsent(situations[node], node);
            first[node] = earlier == null ? node : earlier;
        }
        classes = firsts.size();
    }

    /** In a fan-in, one origin cannot stand for all: the target would get too little. */
    private boolean areOneToOne() {
        int[] members = new int[first.length];
        for (int each : first) {
            members[each]++;
        }
        return entries.stream()
                .flatMap(List::stream)
                .allMatch(route ->
                        members[first[route.origin() / ranksPerNode]] == members[first[route.target() / ranksPerNode]]);
    }

    private List<Route> kept(List<Route> routes) {
        return routes.stream()
                .filter(route -> standIn(route.origin()) == route.origin())
                .map(route -> new Route(route.origin(), standIn(route.target())))
                .toList();
    }

    private int standIn(int rank) {
        return first[rank / ranksPerNode] * ranksPerNode + rank % ranksPerNode;
    }

    private static long mixed(long hash, long value) {
        long bits = (hash * 0x9E3779B97F4A7C15L + value + 1) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 31)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 29);
    }
}
