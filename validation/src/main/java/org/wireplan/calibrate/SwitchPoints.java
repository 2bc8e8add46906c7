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

/** The sizes at which a library chose a protocol under one set of conditions, and the tiers that it had. */
record SwitchPoints(Experiment experiment, List<Long> sizes, List<ProtocolTier> tiers) {
    /** Strided data gets none: there a library chooses by the block, not by the size. */
    static List<SwitchPoints> among(List<Sample> samples, HardwareProfile machine) {
        Map<Experiment, SortedSet<Long>> sizes = new LinkedHashMap<>();
        for (Sample sample : samples) {
            Experiment experiment = sample.curve().experiment();
            if (experiment.activity() == Activity.OPERATION
                    && experiment.blocks() == null
                    && ProtocolTier.knownFor(sample.curve(), sample.sizeBytes()).isOpen()) {
                sizes.computeIfAbsent(experiment, key -> new TreeSet<>()).add(sample.sizeBytes());
            }
        }
        return sizes.entrySet().stream()
                .map(entry -> of(entry.getKey(), List.copyOf(entry.getValue()), machine))
                .flatMap(List::stream)
                .toList();
    }

    /** None, unless its tiers, in their order, can carry every size. */
    private static List<SwitchPoints> of(Experiment experiment, List<Long> sizes, HardwareProfile machine) {
        List<SwitchPoints> light = experiment.goal() == Goal.THROUGHPUT
                ? of(experiment, sizes, ProtocolTier.UNPIPELINED, machine)
                : List.of();
        return light.isEmpty() ? of(experiment, sizes, ProtocolTier.IN_ORDER, machine) : light;
    }

    private static List<SwitchPoints> of(
            Experiment experiment, List<Long> sizes, List<ProtocolTier> all, HardwareProfile machine) {
        List<ProtocolTier> tiers = all.stream()
                .filter(tier -> sizes.stream().anyMatch(size -> Pricing.carries(machine, experiment, size, tier)))
                .toList();
        SwitchPoints switches = new SwitchPoints(experiment, sizes, tiers);
        return switches.lowest(machine).size() == sizes.size() ? List.of(switches) : List.of();
    }

    boolean isRendezvous(int tier) {
        return experiment.op() == OperationKind.SEND
                && tiers.get(tier).protocols().stream().anyMatch(id -> id.contains("rendezvous"));
    }

    /** At each size the lowest tier that carries it without going down; it stops short where there is none. */
    private List<Integer> lowest(HardwareProfile machine) {
        List<Integer> chosen = new ArrayList<>();
        int tier = 0;
        while (chosen.size() < sizes.size() && tier < tiers.size()) {
            if (Pricing.carries(machine, experiment, sizes.get(chosen.size()), tiers.get(tier))) {
                chosen.add(tier);
            } else {
                tier++;
            }
        }
        return chosen;
    }

    /** A first guess: going down from the largest size, the fastest tier that keeps the order. Empty if none does. */
    List<Integer> cheapest(HardwareProfile machine) {
        List<Integer> chosen = lowest(machine);
        if (chosen.size() < sizes.size()) {
            return List.of();
        }
        int highest = tiers.size() - 1;
        for (int index = sizes.size() - 1; index >= 0; index--) {
            double least = Double.POSITIVE_INFINITY;
            for (int tier = highest, lowest = chosen.get(index); tier >= lowest; tier--) {
                double nanos = Pricing.nanos(machine, experiment, sizes.get(index), tiers.get(tier));
                // Near ties go to the higher tier, which leaves the lower ones for the smaller sizes.
                if (nanos < 0.9 * least) {
                    chosen.set(index, tier);
                    least = nanos;
                }
            }
            highest = chosen.get(index);
        }
        return chosen;
    }
}
