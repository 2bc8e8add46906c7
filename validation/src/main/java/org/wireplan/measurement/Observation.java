package org.wireplan.measurement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.measurement.ProtocolTable.Use;
import org.wireplan.policy.Library;
import org.wireplan.policy.Stack;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/**
 * A curve with what is known, or assumed, of how it was measured.
 *
 * @param stack its variables, and the provider that its libraries imply
 * @param table UCX's own account of its protocols, if a log has it
 */
public record Observation(
        Curve curve,
        List<Library> libraries,
        Stack stack,
        Peer peer,
        Optional<ProtocolTable> table,
        List<String> assumptions) {
    /** Rules of thumb: no send through a NIC is this fast, and no library hands one a put this often. */
    private static final double FASTER_THAN_A_NIC_NANOS = 750;

    private static final double FASTER_THAN_A_POST_NANOS = 75;

    public Observation {
        libraries = List.copyOf(libraries);
        assumptions = List.copyOf(assumptions);
    }

    /** One for each sweep, its repeats merged. No libraries and a null peer leave those to the logs. */
    public static List<Observation> all(Measurements all, Set<Library> libraries, @Nullable Peer peer) {
        List<Curve> curves = Repeats.merged(all.sweeps());
        Set<Environment> onOneNode = curves.stream()
                .filter(Observation::isFasterThanANic)
                .map(Curve::environment)
                .collect(Collectors.toSet());
        return curves.stream()
                .map(curve -> {
                    Peer stated = peer != null ? peer : curve.environment().peer();
                    // Curves that show no settings may be of any job.
                    boolean quick = isFasterThanANic(curve)
                            || (!curve.environment().variables().isEmpty() && onOneNode.contains(curve.environment()));
                    return of(curve, all, libraries, stated, quick);
                })
                .toList();
    }

    private static Observation of(
            Curve curve, Measurements all, Set<Library> named, @Nullable Peer stated, boolean quick) {
        Optional<ProtocolTable> table = table(curve, all, stated);
        List<Library> libraries = libraries(curve, all, named, table.isPresent());
        List<String> assumptions = new ArrayList<>();
        if (libraries.isEmpty() && hasALibrary(curve)) {
            assumptions.add("The log does not name its library. Pass --library to get its settings.");
        }
        Peer peer = stated;
        if (peer == null && table.isPresent()) {
            peer = table.get().peer() == Peer.REMOTE ? Peer.REMOTE : Peer.NODE;
        } else if (peer == null && quick) {
            peer = Peer.NODE;
            assumptions.add("So short a latency suggests two ranks on one node. If not, pass --peer remote.");
        }
        Map<String, String> variables = new HashMap<>(curve.environment().variables());
        Stream.of(Library.CXI, Library.EFA)
                .filter(provider -> libraries.contains(provider) && !libraries.contains(Library.UCX))
                .forEach(provider -> variables.putIfAbsent("FI_PROVIDER", provider.toString()));
        return new Observation(
                curve, libraries, new Stack(variables), peer == null ? Peer.REMOTE : peer, table, assumptions);
    }

    /** What it timed. */
    public Experiment experiment() {
        return curve.experiment();
    }

    /** Whether the data went through shared memory, and not through a network's layer. */
    public boolean sharesMemory() {
        return peer != Peer.REMOTE && !stack.avoidsSharedMemory();
    }

    /** perftest drives the NIC itself, and NCCL's data does not pass through the MPI that starts it. */
    private static boolean hasALibrary(Curve curve) {
        return curve.tool() != Tool.PERFTEST && curve.tool() != Tool.NCCL;
    }

    private static boolean isFasterThanANic(Curve curve) {
        Experiment experiment = curve.experiment();
        double limit = experiment.goal() == Goal.LATENCY
                ? FASTER_THAN_A_NIC_NANOS
                : experiment.goal() == Goal.THROUGHPUT
                                && experiment.op() != OperationKind.SEND
                                && curve.tool() == Tool.OSU
                        ? FASTER_THAN_A_POST_NANOS
                        : 0;
        return curve.tool() != Tool.PERFTEST && curve.times().values().stream().anyMatch(nanos -> nanos < limit);
    }

    private static List<Library> libraries(Curve curve, Measurements all, Set<Library> named, boolean hasTable) {
        Set<Library> found = new TreeSet<>(named);
        if (named.isEmpty()) {
            found.addAll(
                    hasTable || curve.tool() == Tool.UCX_PERFTEST
                            ? Set.of(Library.UCX)
                            : all.libraries().getOrDefault(curve.file(), Set.of()));
            found.addAll(Library.tracedIn(
                    String.join(" ", curve.environment().variables().keySet())));
        } else if (curve.environment().variables().containsKey("OMPI_MCA_pml")) {
            found.add(Library.OPEN_MPI);
        }
        if (!curve.environment().stack().mayRead("UCX_")) {
            found.remove(Library.UCX);
        }
        return hasALibrary(curve) ? List.copyOf(found) : List.of();
    }

    /**
     * UCX's table for this kind of call: from the curve's own file if that has one, and for the stated peer or else
     * the farthest, since a rank may talk to itself and its neighbours besides.
     */
    private static Optional<ProtocolTable> table(Curve curve, Measurements all, @Nullable Peer peer) {
        List<Use> uses = uses(curve);
        List<Peer> peers = peer == null || peer == Peer.REMOTE
                ? List.of(Peer.REMOTE, Peer.NODE, Peer.SELF)
                : List.of(peer, Peer.NODE, Peer.SELF, Peer.REMOTE);
        return all.protocolTables().stream()
                .filter(table -> isForTheSameCall(table, curve) && uses.contains(table.use()))
                .min(Comparator.comparing((ProtocolTable table) -> !table.file().equals(curve.file()))
                        .thenComparingInt(table -> peers.indexOf(table.peer()))
                        .thenComparingInt(table -> uses.indexOf(table.use())));
    }

    /** The ways in which the benchmark may call UCX, the likeliest first. */
    private static List<Use> uses(Curve curve) {
        if (curve.experiment().goal() == Goal.THROUGHPUT) {
            return List.of(Use.STREAM, Use.SINGLE);
        }
        boolean blocks = Set.of(Tool.OSU, Tool.IMB, Tool.NETPIPE).contains(curve.tool());
        return blocks ? List.of(Use.FAST_COMPLETION, Use.SINGLE) : List.of(Use.SINGLE, Use.STREAM);
    }

    private static boolean isForTheSameCall(ProtocolTable table, Curve curve) {
        return curve.tool() != Tool.PERFTEST
                && table.op() == curve.experiment().op()
                && (table.memory() == Memory.GPU) == curve.experiment().onGpu()
                && table.call().contains("ucp_am") == curve.benchmark().matches(".*(?<![a-z])am_.*")
                && table.call().contains("_sync") == curve.benchmark().contains("_sync")
                && (curve.experiment().blocks() != null || !table.call().matches(".*\\b(?:generic|iov)\\b.*"));
    }
}
