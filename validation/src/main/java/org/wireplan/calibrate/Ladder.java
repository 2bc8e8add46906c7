package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;

/** The sizes at which a library chose a protocol under one set of conditions, and the rungs that it had. */
record Ladder(Experiment experiment, List<Long> sizes, List<Rung> rungs) {
    /** Strided data gets none: there a library chooses by the block, not by the size. */
    static List<Ladder> among(List<Sample> samples, HardwareProfile machine) {
        Map<Experiment, SortedSet<Long>> sizes = new LinkedHashMap<>();
        for (Sample sample : samples) {
            Experiment experiment = sample.curve().experiment();
            if (experiment.activity() == Activity.OPERATION
                    && experiment.blocks() == null
                    && Rung.knownFor(sample.curve(), sample.sizeBytes()).isOpen()) {
                sizes.computeIfAbsent(experiment, key -> new TreeSet<>()).add(sample.sizeBytes());
            }
        }
        return sizes.entrySet().stream()
                .map(entry -> of(entry.getKey(), List.copyOf(entry.getValue()), machine))
                .flatMap(List::stream)
                .toList();
    }

    /** None, unless its rungs, in their order, can carry every size. */
    private static List<Ladder> of(Experiment experiment, List<Long> sizes, HardwareProfile machine) {
        List<Ladder> light =
                experiment.goal() == Goal.THROUGHPUT ? of(experiment, sizes, Rung.UNPIPELINED, machine) : List.of();
        return light.isEmpty() ? of(experiment, sizes, Rung.IN_ORDER, machine) : light;
    }

    private static List<Ladder> of(Experiment experiment, List<Long> sizes, List<Rung> all, HardwareProfile machine) {
        List<Rung> rungs = all.stream()
                .filter(rung -> sizes.stream().anyMatch(size -> Pricing.carries(machine, experiment, size, rung)))
                .toList();
        Ladder ladder = new Ladder(experiment, sizes, rungs);
        return ladder.lowest(machine).size() == sizes.size() ? List.of(ladder) : List.of();
    }

    boolean isRendezvous(int rung) {
        return experiment.op() == OperationKind.SEND
                && rungs.get(rung).protocols().stream().anyMatch(id -> id.contains("rendezvous"));
    }

    /** At each size the lowest rung that carries it without going down; it stops short where there is none. */
    private List<Integer> lowest(HardwareProfile machine) {
        List<Integer> chosen = new ArrayList<>();
        int rung = 0;
        while (chosen.size() < sizes.size() && rung < rungs.size()) {
            if (Pricing.carries(machine, experiment, sizes.get(chosen.size()), rungs.get(rung))) {
                chosen.add(rung);
            } else {
                rung++;
            }
        }
        return chosen;
    }

    /** A first guess: going down from the largest size, the fastest rung that keeps the order. Empty if none does. */
    List<Integer> cheapest(HardwareProfile machine) {
        List<Integer> chosen = lowest(machine);
        if (chosen.size() < sizes.size()) {
            return List.of();
        }
        int highest = rungs.size() - 1;
        for (int index = sizes.size() - 1; index >= 0; index--) {
            double least = Double.POSITIVE_INFINITY;
            for (int rung = highest, lowest = chosen.get(index); rung >= lowest; rung--) {
                double nanos = Pricing.nanos(machine, experiment, sizes.get(index), rungs.get(rung));
                // Near ties go to the higher rung, which leaves the lower ones for the smaller sizes.
                if (nanos < 0.9 * least) {
                    chosen.set(index, rung);
                    least = nanos;
                }
            }
            highest = chosen.get(index);
        }
        return chosen;
    }
}
