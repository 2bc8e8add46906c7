package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.measurement.ProtocolTable.Use;
import org.wireplan.measurement.Tool;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.Peer;

/** What is known, or assumed, of how a curve was measured. */
record Setup(Curve curve, List<Library> libraries, Peer peer, Optional<ProtocolTable> table, List<String> assumptions) {
    /** A rule of thumb: no send through a NIC is this fast. */
    private static final double FASTER_THAN_A_NIC_NANOS = 750;

    static Setup of(Curve curve, Measurements all, Diagnosis.Options options) {
        Optional<ProtocolTable> table = table(curve, all, options);
        List<Library> libraries = libraries(curve, all, options, table.isPresent());
        List<String> assumptions = new ArrayList<>();
        if (libraries.isEmpty() && hasALibrary(curve)) {
            assumptions.add("The log does not name its library. Pass --library to get its settings.");
        }
        Peer peer = options.peer();
        if (peer == null && table.isPresent()) {
            peer = table.get().peer() == Peer.REMOTE ? Peer.REMOTE : Peer.NODE;
        } else if (peer == null && isFasterThanANic(curve)) {
            peer = Peer.NODE;
            assumptions.add("So short a latency suggests two ranks on one node. If not, pass --peer remote.");
        }
        return new Setup(curve, libraries, peer == null ? Peer.REMOTE : peer, table, assumptions);
    }

    /** perftest drives the NIC itself, and NCCL's data does not pass through the MPI that starts it. */
    private static boolean hasALibrary(Curve curve) {
        return curve.tool() != Tool.PERFTEST && curve.tool() != Tool.NCCL;
    }

    private static boolean isFasterThanANic(Curve curve) {
        return curve.tool() != Tool.PERFTEST
                && curve.experiment().goal() == Goal.LATENCY
                && curve.points().stream()
                        .filter(point -> point.sizeBytes() > 0)
                        .mapToDouble(Point::nanos)
                        .anyMatch(nanos -> nanos < FASTER_THAN_A_NIC_NANOS);
    }

    private static List<Library> libraries(Curve curve, Measurements all, Diagnosis.Options options, boolean hasTable) {
        Set<Library> found = options.libraries();
        if (!hasALibrary(curve)) {
            found = Set.of();
        } else if (found.isEmpty()) {
            found = hasTable || curve.tool() == Tool.UCX_PERFTEST
                    ? Set.of(Library.UCX)
                    : all.libraries().getOrDefault(curve.file(), Set.of());
        }
        return found.stream().sorted().toList();
    }

    /**
     * UCX's table for this kind of call: from the curve's own file if that has one, and for the stated peer or else
     * the farthest, since a rank may talk to itself and its neighbours besides.
     */
    private static Optional<ProtocolTable> table(Curve curve, Measurements all, Diagnosis.Options options) {
        List<Use> uses = uses(curve);
        List<Peer> peers = options.peer() == null || options.peer() == Peer.REMOTE
                ? List.of(Peer.REMOTE, Peer.NODE, Peer.SELF)
                : List.of(options.peer(), Peer.NODE, Peer.SELF, Peer.REMOTE);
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
