package org.wireplan.calibrate;

import java.util.List;
import java.util.function.Predicate;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Key;
import org.wireplan.profile.OperationKind;

/** The benchmark that would settle each value that is still open. */
final class NextBenchmarks {
    private static final int MOST = 3;
    private static final long LARGE_BYTES = 1 << 20;

    /** @param done whether a curve is that benchmark already */
    private record Benchmark(Key settles, Predicate<Curve> done, String advice) {}

    /** In the order in which they matter to a plan. */
    private static final List<Benchmark> ALL = List.of(
            new Benchmark(
                    Key.LINK_LATENCY,
                    ran(Problem::isLatency).and(curve -> curve.points().get(0).sizeBytes() <= 64),
                    "osu_latency or ib_send_lat -a, for link.latency"),
            new Benchmark(
                    Key.LINK_BANDWIDTH,
                    ran(it -> it.goal() == Goal.THROUGHPUT)
                            .and(curve -> curve.points()
                                            .get(curve.points().size() - 1)
                                            .sizeBytes()
                                    >= LARGE_BYTES),
                    "osu_bw or ib_write_bw -a, up to 4 MiB, for link.bandwidth"),
            new Benchmark(
                    Key.NIC_POST,
                    ran(it -> it.goal() == Goal.THROUGHPUT || it.activity() == Activity.POST),
                    "osu_bw or ib_write_bw -a: its message rate tells nic.post from link.latency"),
            new Benchmark(
                    Key.HOST_COPY_BANDWIDTH,
                    ran(it -> it.activity() == Activity.COPY),
                    "wireplan calibrate --host on one of the nodes, for host.copy"),
            new Benchmark(
                    Key.AM_HANDLER,
                    ran(it -> it.op() == OperationKind.GET && Problem.isLatency(it)),
                    "ib_read_lat -a or osu_get_latency: a read needs no handler, which tells am.handler from link.latency"),
            new Benchmark(
                    Key.NIC_REGISTRATION_FIXED,
                    ran(it -> it.reuse() > 0 || it.activity() == Activity.REGISTER),
                    "puts from fresh buffers, as a CSV with a reuse of 1, for nic.registration"),
            new Benchmark(
                    Key.NIC_ATOMICS_TIME,
                    ran(it -> it.op().isSingleElement()),
                    "ib_atomic_lat and ib_atomic_bw, or osu_fop_latency, for nic.atomics.time"));

    private NextBenchmarks() {}

    private static Predicate<Curve> ran(Predicate<Experiment> kind) {
        return curve -> kind.test(curve.experiment());
    }

    static List<String> after(List<Curve> curves, List<Parameter> parameters) {
        return ALL.stream()
                .filter(benchmark -> curves.stream().noneMatch(benchmark.done()))
                .filter(benchmark ->
                        parameters.stream().noneMatch(each -> each.key() == benchmark.settles() && each.determined()))
                .map(Benchmark::advice)
                .limit(MOST)
                .toList();
    }
}
