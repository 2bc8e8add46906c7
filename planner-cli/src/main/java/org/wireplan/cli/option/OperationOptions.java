package org.wireplan.cli.option;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.layout.Layout;
import org.wireplan.operation.AccessOrder;
import org.wireplan.operation.AtomicDomain;
import org.wireplan.operation.End;
import org.wireplan.operation.Operation;
import org.wireplan.operation.ProgressMode;
import org.wireplan.operation.RegistrationState;
import org.wireplan.operation.TargetState;
import org.wireplan.operation.Window;
import org.wireplan.profile.AtomicOp;
import org.wireplan.profile.Datatype;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.workload.Defaults;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The flags that shape an operation, without its kind and size. {@link OperationWords} is their inverse. */
public final class OperationOptions {
    @Option(
            names = "--origin-layout",
            paramLabel = "LAYOUT",
            description = "BLOCK:STRIDE as in 64:256, subarray:SIZES:SUBSIZES[:STARTS] in elements of the datatype, "
                    + "or list:FILE. Default: contiguous.")
    private String originLayout = "contiguous";

    @Option(names = "--target-layout", paramLabel = "LAYOUT", description = "The same, at the target.")
    private String targetLayout = "contiguous";

    @Option(
            names = "--origin-memory",
            paramLabel = "MEMORY",
            description = "host or gpu. For a collective, that of all its buffers. Default: host.")
    private Memory originMemory = Memory.HOST;

    @Option(names = "--target-memory", paramLabel = "MEMORY", description = "The same, at the target.")
    private Memory targetMemory = Memory.HOST;

    @Option(
            names = "--result-memory",
            paramLabel = "MEMORY",
            description = "Where fetched values go. Default: the origin's memory.")
    private @Nullable Memory resultMemory;

    @Option(
            names = "--datatype",
            paramLabel = "TYPE",
            description =
                    "int8 to int64, uint8 to uint64, float or double. Default: int64; for a collective, int32 if it reduces and else bytes.")
    private @Nullable Datatype datatype;

    @Option(
            names = "--atomic-op",
            paramLabel = "NAME",
            description = "sum, prod, min, max, band, bor, bxor, land, lor, lxor, swap or no-op. Default: sum.")
    private @Nullable AtomicOp atomicOp;

    @Option(
            names = "--ordering",
            paramLabel = "LIST",
            converter = Orders.class,
            description = "The orders that atomics must keep: none, or some of rar,raw,war,waw. Default: all for an "
                    + "accumulate, as in MPI; none for a single atomic.")
    private Window ordered = Window.DEFAULT;

    @Option(
            names = "--atomic-domain",
            paramLabel = "WHO",
            description = "nic or cpu: allow only protocols in which that applies the atomics.")
    private @Nullable AtomicDomain domain;

    @Option(
            names = "--batch",
            paramLabel = "N",
            description =
                    "N puts, gets or atomics of this size, to scattered addresses of one target. The time is that of all.")
    private int batch = 1;

    @Option(
            names = "--reuse",
            paramLabel = "N",
            description = "The user's buffer is not registered yet, and will be used N times.")
    private @Nullable Integer reuse;

    @Option(
            names = "--origin-buffer",
            paramLabel = "STATE",
            description = "registered, unregistered, or outside the registered segment.")
    private @Nullable RegistrationState originBuffer;

    @Option(
            names = {"--target-window", "--target-buffer"},
            paramLabel = "STATE",
            description = "The same, at the target.")
    private @Nullable RegistrationState targetBuffer;

    @Option(
            names = "--target-busy",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "The target computes this long before it next polls.")
    private double busyNanos;

    @Option(
            names = "--late-receive",
            paramLabel = "TIME",
            arity = "0..1",
            fallbackValue = "0",
            converter = Converters.Time.class,
            description = "An unexpected message: the receive is posted just after the message arrives, or at TIME.")
    private @Nullable Double lateReceiveNanos;

    @Option(
            names = "--progress",
            paramLabel = "MODE",
            description = "manual; thread for a progress thread at the target; or none, to allow only protocols that "
                    + "do not need the target's CPU. Default: manual.")
    private ProgressMode progress = ProgressMode.MANUAL;

    @Option(
            names = "--peer",
            paramLabel = "PEER",
            description = "remote (inter-node), node (intra-node) or self. Default: remote.")
    private Peer peer = Peer.REMOTE;

    @Option(
            names = "--ranks",
            paramLabel = "N",
            split = ",",
            description =
                    "How many origins act on one target, or take part in a barrier or a collective. audit and export take a list for collectives.")
    private List<Integer> ranks = new ArrayList<>();

    @Option(
            names = "--root",
            paramLabel = "RANK",
            converter = Converters.Rank.class,
            description = "The root of a bcast, reduce, gather or scatter. Default: 0.")
    private int root;

    @Option(
            names = "--ranks-per-node",
            paramLabel = "N",
            description = "How many of those ranks share a node. Default: 1.")
    private int ranksPerNode = 1;

    @Option(
            names = "--goal",
            paramLabel = "GOAL",
            description =
                    "Which time counts: latency (a round trip, but one way for a send), delivery (one way), local (until the "
                            + "buffer is free) or throughput (per operation in a stream). Default: latency.")
    private Goal goal = Goal.LATENCY;

    /** A list on standard input can be read only once. */
    private final Map<String, Layout> layouts = new HashMap<>();

    /** As {@link #shape}, for a command about one kind, where a flag that does not bear on it is a mistake. */
    public Operation single(OperationKind kind) {
        if (atomicOp != null && !kind.reduces()) {
            throw new InputException("--atomic-op is for atomics and accumulates, not for " + kind + ".");
        }
        if ((domain != null || ordered.ordering() != null) && !kind.reduces()) {
            throw new InputException((domain == null ? "--ordering" : "--atomic-domain")
                    + " is for atomics and accumulates, not for " + kind + ".");
        }
        if (resultMemory != null && !kind.fetches()) {
            throw new InputException("--result-memory is for operations that fetch, not for " + kind + ".");
        }
        return shape(kind);
    }

    /** An operation of this kind, not yet checked. Its size is the fixed one, or else the least. */
    public Operation shape(OperationKind kind) {
        if (ranks.size() > 1) {
            throw new InputException("--ranks: only audit and export take several counts, and only for collectives.");
        }
        return shape(kind, ranks.stream().findFirst());
    }

    /** A collective for each count of {@code --ranks}, or without that flag for each of these that has its root. */
    public List<Operation> collectives(OperationKind kind, List<Integer> usualRanks) {
        return (ranks.isEmpty() ? usualRanks.stream().filter(count -> count > root) : ranks.stream())
                .distinct()
                .sorted()
                .map(count -> shape(kind, Optional.of(count)))
                .map(op -> (kind.hasRoot() ? op : op.withRoot(0)).checked())
                .toList();
    }

    public boolean namesRanks() {
        return !ranks.isEmpty();
    }

    private Operation shape(OperationKind kind, Optional<Integer> count) {
        Problems problems = new Problems();
        Supplier<Layout> atOrigin = problems.attempt(() -> layout("--origin-layout", originLayout));
        Supplier<Layout> atTarget = problems.attempt(() -> layout("--target-layout", targetLayout));
        Operation op = Operation.of(kind, 0);
        op = op.withDatatype(Objects.requireNonNullElse(datatype, op.elements().datatype()));
        op = atomicOp == null ? op : op.withAtomicOp(atomicOp);
        op = resultMemory == null ? op : op.withResultMemory(resultMemory);
        op = reuse == null ? op : op.withReuse(reuse);
        op = op.withOrigin(end(atOrigin.get(), originMemory, originBuffer, op.origin()))
                .withTarget(end(atTarget.get(), targetMemory, targetBuffer, op.target()))
                .withTargetState(targetState())
                .withRanks(count.orElse(op.conditions().ranks()), ranksPerNode)
                .withRoot(root)
                .withPeer(peer)
                .with(window())
                .withBatch(batch)
                .withGoal(goal);
        op = kind.isCollective() && op.touchesGpu() ? op.withMemory(Memory.GPU, Memory.GPU) : op;
        return op.withSize(op.fixedSizeBytes().orElse(batch > 1 ? op.unitBytes() : 0));
    }

    /** What the flags say of the operations of a YAML workload. */
    Defaults defaults() {
        return new Defaults(TargetState.READY.busyFor(busyNanos).with(progress), window());
    }

    /** Those of a command's usual operations that the flags suit. */
    public List<OperationKind> suiting(List<OperationKind> usual) {
        return usual.stream()
                .filter(kind ->
                        (progress != ProgressMode.NONE || kind.isOneSided()) && (batch == 1 || kind.canBeBatched()))
                .toList();
    }

    private Window window() {
        return new Window("", ordered.ordering(), domain);
    }

    private static End end(Layout layout, Memory memory, @Nullable RegistrationState pinning, End byDefault) {
        return new End(layout, memory, Objects.requireNonNullElse(pinning, byDefault.pinning()));
    }

    private TargetState targetState() {
        return new TargetState(
                busyNanos,
                progress,
                lateReceiveNanos == null ? OptionalDouble.empty() : OptionalDouble.of(lateReceiveNanos));
    }

    private Layout layout(String flag, String text) {
        return layouts.computeIfAbsent(
                text,
                unread -> InputException.placed(
                        flag,
                        () -> Layout.parse(
                                text,
                                Objects.requireNonNullElse(datatype, Datatype.INT64)
                                        .bytes())));
    }

    static final class Orders implements ITypeConverter<Window> {
        @Override
        public Window convert(String text) {
            return new Window("", AccessOrder.parseList(text), null);
        }
    }
}
