package org.wireplan.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.workload.Entry;
import org.wireplan.workload.Route;
import org.wireplan.workload.Workload;

/** Finds the entries whose atomics may meet: those that name the same window at the same target, or are linked by such. */
final class SharedWindows {
    private record Place(String window, int target) {}

    private SharedWindows() {}

    static List<List<Entry>> of(Workload workload) {
        List<Entry> atomics = workload.phases().stream()
                .flatMap(phase -> phase.entries().stream())
                .filter(entry -> entry.op().kind().reduces())
                .toList();
        int[] leaders = new int[atomics.size()];
        Map<Place, Integer> first = new HashMap<>();
        for (int i = 0; i < leaders.length; i++) {
            leaders[i] = i;
            for (Route route : atomics.get(i).routes()) {
                Integer earlier = first.putIfAbsent(
                        new Place(atomics.get(i).op().elements().window().name(), route.target()), i);
                if (earlier != null) {
                    leaders[leader(leaders, i)] = leader(leaders, earlier);
                }
            }
        }
        Map<Integer, List<Entry>> groups = new LinkedHashMap<>();
        for (int i = 0; i < leaders.length; i++) {
            groups.computeIfAbsent(leader(leaders, i), leader -> new ArrayList<>())
                    .add(atomics.get(i));
        }
        return List.copyOf(groups.values());
    }

    private static int leader(int[] leaders, int entry) {
        int at = entry;
        while (leaders[at] != at) {
            leaders[at] = leaders[leaders[at]];
            at = leaders[at];
        }
        return at;
    }
}
