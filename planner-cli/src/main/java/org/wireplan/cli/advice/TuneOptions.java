package org.wireplan.cli.advice;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.cli.option.Converters;
import org.wireplan.cli.option.OperationOptions;
import org.wireplan.cli.option.WorkloadOption;
import org.wireplan.cli.output.Terminal;
import org.wireplan.input.InputException;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.OperationKind;
import org.wireplan.tune.CollectiveRequest;
import org.wireplan.tune.Rig;
import org.wireplan.tune.Scenario;
import org.wireplan.tune.TuneRequest;
import org.wireplan.units.Sizes;
import org.wireplan.workload.Workload;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say what {@code tune} measures, and where. */
final class TuneOptions {
    @Option(names = "--for", required = true, paramLabel = "LIBRARY", description = "ucx, open-mpi or mpich.")
    private Library library = Library.UCX;

    @Option(
            names = "--op",
            paramLabel = "OP",
            description =
                    "send, put or get for UCX; send for Open MPI; strided put or get, or send, for MPICH; or a collective for either MPI. Default: the first.")
    private @Nullable OperationKind op;

    @Option(names = "--goal", paramLabel = "GOAL", description = "latency or throughput. Default: latency.")
    private @Nullable Goal goal;

    @Option(
            names = "--transport",
            paramLabel = "LIST",
            description =
                    "A value of UCX_TLS, Open MPI's btl or a libfabric provider, by the layer in use. Default: the library's choice.")
    private @Nullable String transport;

    @Option(
            names = "--sizes",
            paramLabel = "SIZE[=COUNT],...",
            description = "Tune the total time of these messages, or for MPICH these blocks. Default: all sizes alike.")
    private @Nullable String sizes;

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "The longest that the tuning may take. Default: 2min.")
    private @Nullable Double budget;

    @Option(
            names = "--run-limit",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "End one run as hung after this long. Default: an eighth of the budget, 4s at least.")
    private @Nullable Double runLimit;

    @Option(names = "--perftest", paramLabel = "PATH", description = "ucx_perftest. Default: the one on the PATH.")
    private @Nullable Path perftest;

    @Option(names = "--mpicc", paramLabel = "PATH", description = "The MPI's mpicc. Default: the one on the PATH.")
    private @Nullable Path mpicc;

    @Option(
            names = "--launcher",
            paramLabel = "COMMAND",
            description =
                    "Start the ranks with this, as in 'srun -N2 -n2 --ntasks-per-node=1'. Default: all here, over loopback.")
    private @Nullable String launcher;

    @Option(
            names = "--allow-open-ports",
            description =
                    "Run a local tuning on this machine's own network, where the benchmarks listen on every interface. Default: in a network namespace with only loopback.")
    private boolean openPorts;

    @Option(
            names = "--ranks",
            paramLabel = "N",
            description = "For a collective: how many ranks. Default: the launcher's, or here one for each core.")
    private @Nullable Integer ranks;

    @Option(
            names = "--allow-unsafe",
            description = "For a collective: also try rules that change the results of some programs.")
    private boolean allowUnsafe;

    @Mixin
    private LossOption loss = new LossOption();

    @Mixin
    private WorkloadOption workload = new WorkloadOption();

    boolean namesACollective() {
        return op != null && op.isCollective();
    }

    CollectiveRequest collective(Optional<HardwareProfile> machine) {
        if (goal != null || workload.isGiven()) {
            throw new InputException(
                    "A collective is tuned for its latency at --sizes, so it cannot go with --goal or --workload.");
        }
        return new CollectiveRequest(
                library,
                Objects.requireNonNull(op),
                ranks == null ? OptionalInt.empty() : OptionalInt.of(ranks),
                machine,
                Optional.ofNullable(transport),
                sizes == null
                        ? new TreeSet<>()
                        : new TreeSet<>(InputException.placed("--sizes", () -> counts(Objects.requireNonNull(sizes)))
                                .keySet()),
                allowUnsafe,
                loss.isAllowed());
    }

    TuneRequest request(Terminal terminal) {
        if (ranks != null || allowUnsafe) {
            throw new InputException(
                    (allowUnsafe ? "--allow-unsafe" : "--ranks") + " is for a collective, as in --op allreduce.");
        }
        Scenario scenario = Scenario.of(library);
        scenario = apply("--op", op, scenario, (old, kind) -> new Scenario(library, kind, old.goal()));
        scenario = apply("--goal", goal, scenario, (old, aim) -> new Scenario(library, old.op(), aim));
        TuneRequest request = apply(
                "--transport",
                transport,
                loss.isAllowed() ? TuneRequest.of(scenario).withLossAllowed() : TuneRequest.of(scenario),
                TuneRequest::withTransport);
        if (workload.isGiven()) {
            if (sizes != null) {
                throw new InputException("--workload has its own sizes, so it cannot go with --sizes.");
            }
            Workload mix = workload.get(terminal, scenario.op(), new OperationOptions());
            mix.notes().forEach(terminal::note);
            return request.withWorkload(mix);
        }
        return apply("--sizes", sizes, request, (old, list) -> old.withSizes(counts(list)));
    }

    Rig rig(Terminal terminal) {
        boolean ucx = library == Library.UCX;
        if ((ucx ? mpicc : perftest) != null) {
            throw new InputException(
                    ucx ? "--mpicc goes with --for mpich or open-mpi." : "--perftest goes with --for ucx.");
        }
        Rig rig = (openPorts ? Rig.local().withOpenPorts() : Rig.local()).withEnvironment(terminal.environment());
        rig = apply(ucx ? "--perftest" : "--mpicc", ucx ? perftest : mpicc, rig, Rig::withProgram);
        rig = apply("--launcher", launcher, rig, Rig::withLauncher);
        rig = apply("--budget", budget, rig, (old, nanos) -> old.withBudget(Duration.ofNanos(nanos.longValue())));
        return apply(
                "--run-limit", runLimit, rig, (old, nanos) -> old.withRunLimit(Duration.ofNanos(nanos.longValue())));
    }

    boolean namesARig() {
        return Stream.of(budget, runLimit, perftest, mpicc, launcher).anyMatch(Objects::nonNull);
    }

    private static <T, V> T apply(String flag, @Nullable V value, T target, BiFunction<T, V, T> change) {
        return value == null ? target : InputException.placed(flag, () -> change.apply(target, value));
    }

    private static Map<Long, Double> counts(String list) {
        Map<Long, Double> counts = new HashMap<>();
        for (String item : list.split(",", -1)) {
            String[] parts = item.split("=", 2);
            double count = parts.length == 1 ? 1 : Converters.count(parts[1]);
            counts.merge(Sizes.parse(parts[0]), count, Double::sum);
        }
        return counts;
    }
}
