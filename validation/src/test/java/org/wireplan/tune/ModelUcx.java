package org.wireplan.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A library with known costs and a clock of its own: eager takes 1000 + n ns, and rendezvous 31000 + n / 4 ns, so they
 * cross at 40,000 B. It has no other rendezvous scheme, and falls back on eager when asked for one.
 */
final class ModelUcx implements Benchmark {
    record Call(Scenario scenario, Settings settings, List<Shape> shapes) {}

    final List<Call> calls = new ArrayList<>();
    long clock;
    double noise = 0.02;
    double rendezvousPerByte = 0.25;
    Predicate<Call> hangs = call -> false;

    private final long defaultThreshold;
    private final Random random;

    ModelUcx(long defaultThreshold, long seed) {
        this.defaultThreshold = defaultThreshold;
        this.random = new Random(seed);
    }

    Tuning tune(Rig rig) {
        return new LiveTuning(
                        TuneRequest.of(Fixtures.SEND),
                        rig.withEnvironment(Map.of()),
                        this,
                        () -> clock,
                        Progress.SILENT)
                .tune();
    }

    @Override
    public Run run(Scenario scenario, Settings settings, List<Shape> shapes, long limitNanos) {
        Call call = new Call(scenario, settings, shapes);
        calls.add(call);
        long takes = 50_000_000L * (1 + shapes.size());
        if (hangs.test(call) || takes > limitNanos) {
            clock += limitNanos;
            return new Run(Optional.empty(), Map.of(), new ScratchDirectory.Outcome(List.of(), false, false));
        }
        clock += takes;
        ProtocolRanges table = table(settings);
        double state = Math.exp(noise * random.nextGaussian());
        Map<Shape, Double> nanos = new TreeMap<>();
        for (Shape shape : shapes) {
            double time =
                    table.at(shape).equals("eager") ? 1000 + shape.work() : 31000 + rendezvousPerByte * shape.work();
            nanos.put(shape, time * state * Math.exp(noise * random.nextGaussian()));
        }
        return new Run(Optional.of(table), nanos, new ScratchDirectory.Outcome(List.of(), true, true));
    }

    @Override
    public List<String> notes() {
        return List.of();
    }

    private ProtocolRanges table(Settings settings) {
        String threshold = settings.get("UCX_RNDV_THRESH");
        Map<Long, String> starts = new TreeMap<>(Map.of(0L, "eager"));
        if (!threshold.equals("inf") && settings.get(PerftestSearch.SCHEME).isEmpty()) {
            starts.put(threshold.isEmpty() ? defaultThreshold : Long.parseLong(threshold), "rendezvous");
        }
        return ProtocolRanges.of(starts);
    }
}
