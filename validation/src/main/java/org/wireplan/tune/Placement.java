package org.wireplan.tune;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where the two ranks ran, as they said themselves. */
final class Placement {
    private static final Pattern PLACED = Pattern.compile("\\bplaced ([01]) ([\\w.-]++)$");

    private final SortedMap<String, String> hosts = new TreeMap<>();

    void read(List<String> lines) {
        lines.stream()
                .map(PLACED::matcher)
                .filter(Matcher::find)
                .forEach(placed -> hosts.put(placed.group(1), placed.group(2)));
    }

    /** By rank; empty until both have spoken. */
    List<String> hosts() {
        return hosts.size() < 2 ? List.of() : List.copyOf(hosts.values());
    }

    boolean sharesANode(Rig rig) {
        return rig.isLocal() || Set.copyOf(hosts()).size() == 1;
    }

    List<String> notes(Rig rig) {
        if (rig.isLocal() || hosts().isEmpty()) {
            return List.of();
        }
        return List.of(
                sharesANode(rig)
                        ? "Both ranks ran on " + hosts().get(0)
                                + ", so this tunes the way within one node, and not the network. For that, start one rank on each of two nodes."
                        : "Rank 0 ran on " + hosts().get(0) + ", and rank 1 on " + hosts().get(1) + ".");
    }
}
