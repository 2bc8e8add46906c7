package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;

/** Where a search begins: the starting profile stretched to the curves' two ends, and the planner's choices on it. */
final class FirstGuess {
    /** From here on a time is mostly bandwidth, and below it mostly latency. */
    private static final long LARGE_BYTES = 16 << 10;

    private FirstGuess() {}

    static Hypothesis of(Problem problem) {
        HardwareProfile machine = problem.start().profile().withoutThresholds();
        Predicate<Experiment> transfer =
                it -> it.activity() == Activity.OPERATION && !it.op().reduces();
        double slowness = ratio(problem, machine, transfer).orElse(1.0);
        Optional<Double> gpu = peak(problem, transfer.and(Experiment::onGpu));
        Optional<Double> link = peak(problem, transfer);
        Optional<Double> reducing = peak(problem, it -> it.op().reduces());
        List<Unknown> unknowns = new ArrayList<>();
        for (Unknown unknown : Start.unknowns(
                problem.start(), problem.curves(), problem.allSwitches().isEmpty())) {
            int rails = machine.link().rails();
            if (unknown.key() == Key.LINK_BANDWIDTH && link.isPresent()) {
                unknowns.add(withBandwidth(unknown, 1.02 * link.get() / rails));
            } else if (unknown.key() == Key.GPU_DIRECT_BANDWIDTH && gpu.isPresent()) {
                unknowns.add(withBandwidth(unknown, gpu.get() / rails));
            } else if (unknown.key() == Key.HOST_REDUCE_BANDWIDTH
                    && reducing.isPresent()
                    && reducing.get() < unknown.value(unknown.prior(0)) / 2) {
                unknowns.add(unknown.flat(-Math.log(reducing.get())));
            } else if (unknown.key() == Key.NIC_ATOMICS_TIME) {
                unknowns.add(pacingAtomics(unknown, problem, machine));
            } else {
                boolean stretches = Set.of(Key.LINK_LATENCY, Key.NIC_POST, Key.NODE_LATENCY, Key.NODE_OVERHEAD)
                        .contains(unknown.key());
                unknowns.add(stretches && (unknown.mayRise() || slowness < 1) ? unknown.costlier(slowness) : unknown);
            }
        }
        return new Hypothesis(
                unknowns,
                problem.packets(),
                problem.allSwitches().stream()
                        .map(switches -> tiers(switches, machine, problem))
                        .toList());
    }

    /** The same guess, but that each series of accumulates goes by an atomic for each element. */
    static Hypothesis perElement(Hypothesis first, Problem problem) {
        Hypothesis guess = first;
        for (int index = 0; index < problem.allSwitches().size(); index++) {
            SwitchPoints points = problem.allSwitches().get(index);
            int top = points.tiers().size() - 1;
            if (points.experiment().op().reduces() && points.isEmulated(top)) {
                guess = guess.withTiers(
                        index, Collections.nCopies(points.sizes().size(), top));
            }
        }
        Optional<Double> peak = guess.equals(first)
                ? Optional.empty()
                : peak(problem, it -> it.op().reduces());
        for (int index = 0; peak.isPresent() && index < first.unknowns().size(); index++) {
            Unknown unknown = first.unknowns().get(index);
            if (unknown.key() == Key.NIC_ATOMICS_TIME || unknown.key() == Key.HOST_REDUCE_BANDWIDTH) {
                guess = guess.with(
                        index,
                        unknown.isBandwidth() ? unknown.atStart() : unknown.flat(Math.log(Long.BYTES / peak.get())));
            }
        }
        return guess;
    }

    private static List<Integer> tiers(SwitchPoints switches, HardwareProfile machine, Problem problem) {
        List<Integer> tiers = switches.cheapest(machine);
        return tiers.size() == switches.sizes().size()
                ? tiers
                : switches.cheapest(
                        InjectLimits.opened(problem.start(), problem.curves()).profile());
    }

    /** A stream of atomics that is slower than predicted has its pace set by the target's NIC. */
    private static Unknown pacingAtomics(Unknown time, Problem problem, HardwareProfile machine) {
        Predicate<Experiment> stream = it -> it.op().isSingleElement() && it.goal() == Goal.THROUGHPUT;
        return ratio(problem, machine, stream).filter(ratio -> ratio > 1).isEmpty()
                ? time
                : time.costlier(problem.samples().stream()
                                .filter(sample -> stream.test(sample.curve().experiment()))
                                .mapToDouble(Sample::nanos)
                                .min()
                                .orElseThrow()
                        / time.value(time.logCost(0)));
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
