package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.wireplan.diagnose.Diagnosis;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.protocol.Protocol;
import org.wireplan.schedule.Family;

/** The sizes at which a library chose a protocol under one set of conditions, and the tiers that it had. */
record SwitchPoints(Experiment experiment, List<Long> sizes, List<ProtocolTier> tiers, List<Trait> traits) {
    /** What makes a tier less likely than a plain one. */
    enum Trait {
        PLAIN,
        RENDEZVOUS,

        /** The target's CPU carries a put or a get that the NIC could, or atomics are emulated. */
        EMULATED
    }

    /** Strided data gets none: there a library chooses by the block, not by the size. */
    static List<SwitchPoints> among(List<Sample> samples, HardwareProfile machine) {
        Map<Experiment, SortedSet<Long>> sizes = new LinkedHashMap<>();
        for (Sample sample : samples) {
            Experiment experiment = sample.curve().experiment();
            if (experiment.activity() == Activity.OPERATION
                    && experiment.blocks() == null
                    && experiment.environment().policy() == null
                    && ProtocolTier.knownFor(sample.curve(), sample.sizeBytes()).isOpen()) {
                sizes.computeIfAbsent(experiment, key -> new TreeSet<>()).add(sample.sizeBytes());
            }
        }
        return sizes.entrySet().stream()
                .map(entry ->
                        of(entry.getKey(), List.copyOf(entry.getValue()), machine, isSmooth(entry.getKey(), samples)))
                .flatMap(List::stream)
                .toList();
    }

    /** None, unless its tiers, in their order, can carry every size. */
    private static List<SwitchPoints> of(
            Experiment experiment, List<Long> sizes, HardwareProfile machine, boolean smooth) {
        boolean stream = experiment.goal() == Goal.THROUGHPUT;
        // The simplest protocol that fits: nothing in a smooth stream speaks for a copy, or for the target's CPU.
        List<ProtocolTier> simplest =
                stream && smooth && offloads(experiment, machine) ? List.of(ProtocolTier.ZERO_COPY) : List.of();
        return Stream.of(simplest, stream ? ProtocolTier.UNPIPELINED : List.<ProtocolTier>of(), ProtocolTier.IN_ORDER)
                .map(tiers -> of(experiment, sizes, tiers, machine))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static boolean isSmooth(Experiment experiment, List<Sample> samples) {
        return samples.stream()
                .map(Sample::curve)
                .filter(curve -> curve.experiment().equals(experiment))
                .distinct()
                .allMatch(curve -> Diagnosis.examine(curve).cliffs().isEmpty());
    }

    private static List<SwitchPoints> of(
            Experiment experiment, List<Long> sizes, List<ProtocolTier> all, HardwareProfile machine) {
        List<ProtocolTier> tiers = all.stream()
                .filter(tier -> sizes.stream().anyMatch(size -> Pricing.carries(machine, experiment, size, tier)))
                .toList();
        SwitchPoints switches = new SwitchPoints(
                experiment,
                sizes,
                tiers,
                tiers.stream().map(tier -> trait(tier, experiment, machine)).toList());
        return switches.lowest(machine).size() == sizes.size() ? List.of(switches) : List.of();
    }

    private static Trait trait(ProtocolTier tier, Experiment experiment, HardwareProfile machine) {
        OperationKind op = experiment.op();
        if (op == OperationKind.SEND) {
            return tier.has(Protocol::isRendezvous) ? Trait.RENDEZVOUS : Trait.PLAIN;
        }

        return tier.has(protocol -> protocol.kinds().contains(op)
                        && (protocol.family() == Family.EMULATION
                                || (offloads(experiment, machine) && protocol.family() == Family.AM)))
                ? Trait.EMULATED
                : Trait.PLAIN;
    }

    private static boolean offloads(Experiment experiment, HardwareProfile machine) {
        return !experiment.onGpu()
                && (experiment.op() == OperationKind.PUT
                        ? machine.nic().write()
                        : experiment.op() == OperationKind.GET && machine.nic().read());
    }

    boolean isRendezvous(int tier) {
        return traits.get(tier) == Trait.RENDEZVOUS;
    }

    boolean isEmulated(int tier) {
        return traits.get(tier) == Trait.EMULATED;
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
                if (nanos < 0.9 * least && !(isEmulated(tier) && tier > lowest)) {
                    chosen.set(index, tier);
                    least = nanos;
                }
            }
            highest = chosen.get(index);
        }
        return chosen;
    }
}
