package org.wireplan.tune;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.wireplan.measurement.CostCurve;
import org.wireplan.tune.ScratchDirectory.Outcome;

/** Times UCX with its own {@code ucx_perftest}, one batch of sizes to a run. */
final class Perftest implements Benchmark {
    static final String PROGRAM = "ucx_perftest";

    private static final String INSTALL = "Install UCX (apt-get install ucx-utils, dnf install ucx, or conda install"
            + " -c conda-forge ucx), or name the program with --perftest.";
    private static final int FEWEST_ITERATIONS = 10;

    /** The sizes of the short first run that tells how many iterations fill a point, with their own counts. */
    private static final Map<Shape, Long> PILOT = new TreeMap<>(
            Map.of(Shape.contiguous(8), 300L, Shape.contiguous(64 << 10), 60L, Shape.contiguous(4 << 20), 5L));

    private final Rig rig;
    private final ScratchDirectory scratch;
    private final PerftestCommands commands;
    private final boolean hasMpi;
    private final Map<Scenario, CostCurve> paces = new HashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<String> isolation;
    private final Placement placement = new Placement();
    private int runs;

    Perftest(TuneRequest request, Rig rig, ScratchDirectory scratch) throws InterruptedException {
        Path perftest = Programs.require(rig.program().map(Path::toString).orElse(PROGRAM), rig, INSTALL);
        this.rig = rig;
        this.scratch = scratch;
        this.commands = new PerftestCommands(perftest, rig, request.transport(), scratch.folder());
        this.isolation = Isolation.find(rig, scratch);
        Command help =
                new Command(Settings.of("UCX_MEM_BISTRO_GRACE_DURATION", "0"), List.of(perftest.toString(), "-h"));
        this.hasMpi = scratch.run(help.within(isolation), rig.runLimitNanos()).lines().stream()
                .anyMatch(line -> line.contains("-P <0|1>"));
        scratch.unpack(PerftestCommands.RANK_SCRIPT);
        scratch.unpack(PerftestCommands.PAIR_SCRIPT);
    }

    @Override
    public Run run(Scenario scenario, Settings settings, List<Shape> shapes, long limitNanos)
            throws InterruptedException {
        if (shapes.isEmpty()) {
            return batch(scenario, settings, List.of(Shape.contiguous(8)), shape -> 1, limitNanos);
        }
        long start = System.nanoTime();
        CostCurve pace = paces.get(scenario);
        if (pace == null) {
            List<Shape> sizes = List.copyOf(PILOT.keySet());
            Run pilot = batch(scenario, Settings.DEFAULTS, sizes, shape -> PILOT.getOrDefault(shape, 1L), limitNanos);
            if (pilot.nanos().size() < sizes.size()) {
                return new Run(Optional.empty(), Map.of(), pilot.outcome());
            }
            pace = MeasuredPredictor.curve(new TreeMap<>(pilot.nanos()));
            paces.put(scenario, pace);
        }
        CostCurve line = pace;
        long left = limitNanos - (System.nanoTime() - start);
        return batch(scenario, settings, shapes, shape -> iterations(scenario, line, shape), left);
    }

    @Override
    public List<String> notes() {
        return Stream.concat(placement.notes(rig).stream(), notes.stream()).toList();
    }

    @Override
    public List<String> hosts() {
        return placement.hosts();
    }

    /**
     * Every setting gets the same count at a size, since a stream's time depends on its length. The cap keeps a forced
     * protocol that is many times slower than the default from using up the budget.
     */
    private long iterations(Scenario scenario, CostCurve pace, Shape shape) {
        double nanos = (pace.fixedNanos() + pace.nanosPerUnit() * shape.work()) * (scenario.isStream() ? 1 : 2);
        long most = rig.pointNanos() / (scenario.isStream() ? 1000 : 4000);
        return Math.max(FEWEST_ITERATIONS, Math.min(most, (long) (rig.pointNanos() / nanos)));
    }

    private Run batch(
            Scenario scenario, Settings settings, List<Shape> shapes, ToLongFunction<Shape> iterations, long limitNanos)
            throws InterruptedException {
        scratch.write(
                PerftestCommands.BATCH,
                IntStream.range(0, shapes.size())
                        .mapToObj(i -> PerftestCommands.batchLine(
                                i, scenario, shapes.get(i), iterations.applyAsLong(shapes.get(i))))
                        .toList());
        int port = freePort();
        Outcome outcome = scratch.run(
                rig.isLocal()
                        ? commands.pair(settings, port, hasMpi).within(isolation)
                        : commands.launched(settings, port, ++runs, hasMpi),
                limitNanos);
        placement.read(outcome.lines());
        Map<Shape, Double> nanos = PerftestOutput.times(outcome.lines(), shapes, scenario.isStream());
        Optional<ProtocolRanges> table = PerftestOutput.table(outcome.lines(), scenario);
        if (table.isEmpty() && !nanos.isEmpty()) {
            table = Optional.of(oldTable(scenario, settings));
        }
        return new Run(table, nanos, outcome);
    }

    private static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** UCX before 1.16 uses its older protocol code by default, which ignores UCX_PROTO_INFO. */
    private ProtocolRanges oldTable(Scenario scenario, Settings settings) throws InterruptedException {
        Command info = commands.endpointInfo(settings, placement.sharesANode(rig));
        Programs.require(
                info.words().get(0),
                rig,
                "This ucx_perftest prints no UCX_PROTO_INFO table, so ucx_info must say which protocols it uses.");
        Optional<ProtocolRanges> table = PerftestOutput.oldTable(
                scratch.run(info.within(isolation), rig.runLimitNanos()).lines(), scenario.op(), settings);
        notes.add(
                table.isPresent()
                        ? "This UCX prints no UCX_PROTO_INFO table (1.16 and later do). The protocols are those that"
                                + " ucx_info -e reports, which does not say whether a rendezvous scheme took effect."
                        : "This UCX does not say how it carries a " + scenario.op() + " over this transport, so no"
                                + " protocol can be forced and checked. UCX 1.16 and later do.");
        return table.orElse(ProtocolRanges.of(Map.of(0L, "not reported")));
    }
}
