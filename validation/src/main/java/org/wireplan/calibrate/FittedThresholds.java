package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wireplan.calibrate.Calibration.Threshold;
import org.wireplan.measurement.Experiment;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Memory;
import org.wireplan.profile.SiteThreshold;

/** The library's choices as thresholds, each scoped to the operation, memory and goal that showed it. */
final class FittedThresholds {
    /** A sweep that starts or ends here has seen the library's first or last protocol. */
    private static final long SMALL_BYTES = 64;

    private static final long LARGE_BYTES = 1 << 20;

    /** A pin, and the measured sizes that showed it. */
    record Found(SiteThreshold pin, Experiment experiment, List<Long> sizes) {
        /** It plans every size in full, so only a fit that is reported asks for it. */
        Threshold costed(HardwareProfile fitted) {
            return sizes.stream()
                    .map(size -> {
                        Pricing.Priced best = Pricing.price(fitted, experiment, size, ProtocolTier.PLANNERS_CHOICE);
                        double pinned = Pricing.nanos(fitted, experiment, size, ProtocolTier.of(pin.use()));
                        return new Threshold(pin, size, Math.max(0, pinned / best.nanos() - 1), best.protocol());
                    })
                    .max(Comparator.comparingDouble(Threshold::regret))
                    .orElseThrow();
        }
    }

    private FittedThresholds() {}

    /** {@code fitted} is the machine with its new values and limits, and no thresholds. */
    static List<Found> of(Problem problem, Hypothesis hypothesis, HardwareProfile fitted) {
        Map<Experiment, NavigableMap<Long, String>> chosen = new LinkedHashMap<>();
        for (int index = 0; index < problem.samples().size(); index++) {
            Sample sample = problem.samples().get(index);
            Experiment experiment = sample.curve().experiment();
            ProtocolTier tier = problem.tier(index, hypothesis);
            if (!tier.isOpen()
                    && experiment.forced().protocol() == null
                    && Pricing.carries(fitted, experiment, sample.sizeBytes(), tier)) {
                String protocol = Pricing.price(fitted, experiment, sample.sizeBytes(), tier)
                        .protocol();
                chosen.computeIfAbsent(experiment, key -> new TreeMap<>()).putIfAbsent(sample.sizeBytes(), protocol);
            }
        }
        // A threshold cannot be narrowed by reuse, so of two curves with one scope the registered buffer's counts.
        Map<SiteThreshold, List<Found>> byScope = new LinkedHashMap<>();
        chosen.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getKey().reuse() > 0))
                .forEach(entry -> byScope.computeIfAbsent(
                        pin(entry.getKey(), 0, 0, ""), scope -> thresholds(entry.getKey(), entry.getValue(), fitted)));
        return byScope.values().stream().flatMap(List::stream).toList();
    }

    /** Whether an older threshold could hold where one of these does, and so hide it. */
    static boolean isReplaced(SiteThreshold old, List<SiteThreshold> pins) {
        return pins.stream()
                .anyMatch(pin -> pin.op() == old.op()
                        && pin.fromBytes() <= old.toBytes()
                        && old.fromBytes() <= pin.toBytes()
                        && covers(old.goal(), pin.goal())
                        && covers(old.memory(), pin.memory())
                        && covers(old.layout(), pin.layout())
                        && covers(old.peer(), pin.peer()));
    }

    private static boolean covers(@Nullable Object condition, @Nullable Object value) {
        return condition == null || condition.equals(value);
    }

    private static List<Found> thresholds(
            Experiment experiment, NavigableMap<Long, String> bySize, HardwareProfile fitted) {
        List<Found> thresholds = new ArrayList<>();
        long from = bySize.firstKey() <= SMALL_BYTES ? 0 : bySize.firstKey();
        for (Map.Entry<Long, String> entry : bySize.entrySet()) {
            Map.Entry<Long, String> next = bySize.higherEntry(entry.getKey());
            if (next == null || !next.getValue().equals(entry.getValue())) {
                long to = next != null
                        ? lastBefore(entry, next.getKey(), experiment, fitted)
                        : entry.getKey() >= LARGE_BYTES ? Long.MAX_VALUE : entry.getKey();
                SiteThreshold pin = pin(experiment, from, to, entry.getValue());
                thresholds.add(new Found(
                        pin,
                        experiment,
                        List.copyOf(bySize.subMap(from, true, to, true).keySet())));
                from = to == Long.MAX_VALUE ? to : to + 1;
            }
        }
        return thresholds;
    }

    /** The switch is somewhere between two sizes: at the lower protocol's own limit if that lies there, else midway. */
    private static long lastBefore(
            Map.Entry<Long, String> lower, long upper, Experiment experiment, HardwareProfile fitted) {
        ProtocolTier tier = ProtocolTier.of(lower.getValue());
        long legal = lower.getKey();
        long illegal = upper;
        if (Pricing.carries(fitted, experiment, upper, tier)) {
            return Math.max(legal, Math.min(upper - 1, middle(legal, upper)));
        }
        while (illegal - legal > 1) {
            long size = (legal + illegal) / 2;
            if (Pricing.carries(fitted, experiment, size, tier)) {
                legal = size;
            } else {
                illegal = size;
            }
        }
        return legal;
    }

    /** The geometric mean, rounded to three binary digits where that keeps it between the two. */
    static long middle(long lower, long upper) {
        double mean = Math.sqrt((double) lower * upper);
        long step = Math.max(1, Long.highestOneBit((long) mean) / 4);
        long round = Math.round(mean / step) * step;
        return round >= lower && round < upper ? round : (long) mean;
    }

    private static SiteThreshold pin(Experiment experiment, long from, long to, String use) {
        Memory memory = experiment.onGpu() ? Memory.GPU : Memory.HOST;
        return new SiteThreshold(
                experiment.op(),
                from,
                to,
                use,
                SiteThreshold.Shape.CONTIGUOUS,
                memory,
                Setups.peer(experiment),
                experiment.goal());
    }
}
