package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;

/** Where a search begins: the starting profile stretched to the curves' two ends, and the planner's choices on it. */
final class FirstGuess {
    /** From here on a time is mostly bandwidth, and below it mostly latency. */
    private static final long LARGE_BYTES = 16 << 10;

    private FirstGuess() {}

    static Hypothesis of(Problem problem) {
        HardwareProfile machine = problem.start().profile().withoutThresholds();
        Predicate<Experiment> transfer = it -> it.activity() == Activity.OPERATION;
        double slowness = ratio(problem, machine, transfer).orElse(1.0);
        Optional<Double> gpu = peak(problem, transfer.and(Experiment::onGpu));
        Optional<Double> link = peak(problem, transfer);
        List<Unknown> unknowns = new ArrayList<>();
        for (Unknown unknown : Start.unknowns(
                problem.start(), problem.curves(), problem.allSwitches().isEmpty())) {
            int rails = machine.link().rails();
            if (unknown.key() == Key.LINK_BANDWIDTH && link.isPresent()) {
                unknowns.add(withBandwidth(unknown, 1.02 * link.get() / rails));
            } else if (unknown.key() == Key.GPU_DIRECT_BANDWIDTH && gpu.isPresent()) {
                unknowns.add(withBandwidth(unknown, gpu.get() / rails));
            } else {
                boolean stretches = unknown.key() == Key.LINK_LATENCY || unknown.key() == Key.NIC_POST;
                unknowns.add(stretches ? unknown.costlier(slowness) : unknown);
            }
        }
        return new Hypothesis(
                unknowns,
                problem.packets(),
                problem.allSwitches().stream()
                        .map(switches -> tiers(switches, machine, problem))
                        .toList());
    }

    private static List<Integer> tiers(SwitchPoints switches, HardwareProfile machine, Problem problem) {
        List<Integer> tiers = switches.cheapest(machine);
        return tiers.size() == switches.sizes().size()
                ? tiers
                : switches.cheapest(
                        InjectLimits.opened(problem.start(), problem.curves()).profile());
    }

    private static Unknown withBandwidth(Unknown unknown, double bytesPerNano) {
        return unknown.costlier(unknown.value(unknown.logCost(unknown.bandCount() - 1)) / bytesPerNano);
    }

    /** The measured time of the smallest transfer over the predicted one. */
    private static Optional<Double> ratio(Problem problem, HardwareProfile machine, Predicate<Experiment> kind) {
        return problem.samples().stream()
                .filter(sample -> sample.sizeBytes() < LARGE_BYTES
                        && kind.test(sample.curve().experiment()))
                .min(Comparator.comparing((Sample sample) ->
                                !Problem.isLatency(sample.curve().experiment()))
                        .thenComparingDouble(Sample::nanos))
                .map(sample -> sample.nanos()
                        / Pricing.nanos(
                                machine, sample.curve().experiment(), sample.sizeBytes(), ProtocolTier.PLANNERS_CHOICE))
                .filter(ratio -> ratio > 1e-3 && ratio < 1e3);
    }

    private static Optional<Double> peak(Problem problem, Predicate<Experiment> kind) {
        return problem.samples().stream()
                .filter(sample -> sample.sizeBytes() >= LARGE_BYTES
                        && kind.test(sample.curve().experiment()))
                .map(sample -> sample.sizeBytes() / sample.nanos())
                .max(Comparator.naturalOrder());
    }
}
