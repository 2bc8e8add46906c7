package org.wireplan.tune;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Which shapes to time under which settings. Settings that select the same protocol at a size share one point. */
record SearchPlan(Map<Settings, List<Shape>> batches) {
    /** With the three points that pace a benchmark, a search times 250 at most. */
    private static final int MOST_POINTS = 247;

    private static final int MOST_REPEATS = 7;

    static SearchPlan of(Map<Settings, ProtocolRanges> tables, SortedSet<Shape> grid) {
        Set<Map.Entry<String, Shape>> planned = new HashSet<>();
        Map<Settings, List<Shape>> batches = new LinkedHashMap<>();
        tables.forEach((settings, table) -> {
            for (Shape shape : covering(grid, table.starts().keySet())) {
                if (planned.size() < MOST_POINTS && planned.add(Map.entry(table.at(shape), shape))) {
                    batches.computeIfAbsent(settings, unused -> new ArrayList<>())
                            .add(shape);
                }
            }
        });
        return new SearchPlan(batches);
    }

    int repeats() {
        int points = batches.values().stream().mapToInt(List::size).sum();
        return Math.min(MOST_REPEATS, MOST_POINTS / points);
    }

    /** The grid, and the middle of each range between two {@code starts} that lies inside it but holds none of it. */
    static SortedSet<Shape> covering(SortedSet<Shape> grid, Collection<Long> starts) {
        SortedSet<Shape> shapes = new TreeSet<>(grid);
        List<Long> edges = List.copyOf(new TreeSet<>(starts));
        for (int i = 1; i < edges.size(); i++) {
            long from = edges.get(i - 1);
            long end = edges.get(i);
            boolean inside =
                    from > grid.first().blockBytes() && end <= grid.last().blockBytes();
            if (inside && grid.stream().noneMatch(shape -> shape.blockBytes() >= from && shape.blockBytes() < end)) {
                grid.forEach(shape -> shapes.add(shape.series().at((from + end - 1) / 2)));
            }
        }
        return shapes;
    }
}
