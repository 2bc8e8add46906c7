package org.wireplan.diagnose;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import org.wireplan.diagnose.Level.Cause;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Observation;
import org.wireplan.measurement.Tool;
import org.wireplan.policy.Library;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Peer;
import org.wireplan.units.Bandwidths;
import org.wireplan.units.Times;

/** Holds a curve's peak and its quickest time to the network. Its figures are rules of thumb, and enter no prediction. */
final class Levels {
    private static final double HEALTHY_SHARE = 0.6;

    /** One TCP stream seldom gets more of a fast link. */
    private static final double TCP_SHARE = 0.35;

    /** A small message through the kernel's network stack takes longer than this; through RDMA or shared memory, less. */
    private static final double SOCKET_NANOS = 7000;

    private static final double EFA_SOCKET_NANOS = 28_000;
    private static final double RDMA_NANOS = 4000;
    private static final double RDMA_GAP_NANOS = 700;
    private static final double SOCKET_GAP_NANOS = 4000;
    private static final double NIC_NANOS = 750;

    /** The slowest generation of the fast networks has 25 Gb/s. */
    private static final double SLOWEST_FAST_LINK = 3.125;

    /** No CPU takes this long to add 8 bytes. */
    private static final double PER_ELEMENT_NANOS = 200;

    private static final long SMALL_BYTES = 256;
    private static final long LARGE_BYTES = 64 << 10;

    private final Observation seen;
    private final Network network;
    private final Optional<FabricKind> fabric;
    private final NavigableMap<Long, Double> times;
    private final boolean stream;

    /** The quickest small message's time; NaN if there is none. */
    private final double small;

    private final double peak;

    private Levels(Observation seen, Network network) {
        this.seen = seen;
        this.network = network;
        this.fabric = network.fabric().or(() -> seen.stack().fabric());
        this.times = seen.curve().times();
        this.stream = seen.experiment().goal() == Goal.THROUGHPUT;
        this.small = times.headMap(SMALL_BYTES, true).values().stream()
                .min(Double::compare)
                .orElse(Double.NaN);
        // Both directions have the whole link, but several pairs share it.
        int sharers = seen.curve().benchmark().matches("(?i).*(bi_?(bw|dir|band)|sendrecv|pingping|exchange).*")
                ? 1
                : seen.experiment().flows();
        this.peak = sharers
                * times.entrySet().stream()
                        .mapToDouble(point -> point.getKey() / point.getValue())
                        .max()
                        .orElse(0);
    }

    static Level of(Observation seen, Network network) {
        Experiment experiment = seen.experiment();
        Levels levels = new Levels(seen, network);
        if (levels.times.isEmpty()
                || experiment.activity() != Experiment.Activity.OPERATION
                || experiment.blocks() != null) {
            return Level.unknown("Only a contiguous transfer shows the level.");
        }
        if (experiment.op().reduces()) {
            return levels.ofAccumulates();
        }
        return seen.peer() != Peer.REMOTE || levels.fabric.equals(Optional.of(FabricKind.SHARED_MEMORY))
                ? levels.withinNode()
                : levels.betweenNodes();
    }

    private Level ofAccumulates() {
        long largest = times.lastKey();
        double perElement = (times.lastEntry().getValue() - times.firstEntry().getValue())
                / (double) (largest - times.firstKey())
                * Long.BYTES;
        return largest >= 4096
                        && perElement > PER_ELEMENT_NANOS
                        && times.lastEntry().getValue() > 4 * times.firstEntry().getValue()
                ? Level.low(
                        Cause.UNKNOWN,
                        "At " + Times.format(perElement)
                                + " for each 8 B, the library likely sends an atomic for each element.",
                        "Turn its native atomics off, so that it sends messages or takes a lock, and time it again.")
                : Level.unknown("An atomic or an accumulate does not show the link's level.");
    }

    private Level withinNode() {
        String check =
                "Run it with shared memory alone, as by UCX_TLS=sm,self, OMPI_MCA_btl=sm,self or FI_PROVIDER=shm."
                        + " If that is much faster, let the library use shared memory; a provider without it needs a newer libfabric.";
        if (isTimedOnHost() && small > SOCKET_NANOS) {
            return Level.low(
                    Cause.THROUGH_NIC,
                    "Two ranks of one node take " + Times.format(small)
                            + " for a small message, which is a network's time.",
                    check);
        }
        double link = network.bandwidth().orElse(Double.NaN);
        boolean level = times.size() >= 3
                && times.descendingMap().entrySet().stream()
                        .limit(3)
                        .allMatch(point -> point.getKey() / point.getValue() > 0.95 * peak);
        if (level && peak > 0.8 * link && peak < 1.01 * link && (stream || small > NIC_NANOS)) {
            return Level.low(
                    Cause.THROUGH_NIC,
                    "Two ranks of one node level off at " + Bandwidths.format(peak)
                            + ", which is the link's bandwidth.",
                    check);
        }
        return isTimedOnHost() && small <= SOCKET_NANOS && !stream
                ? Level.healthy("A small message takes " + Times.format(small) + ", as it does through shared memory.")
                : isTimedOnHost() && small < RDMA_GAP_NANOS && peak > 1.01 * link
                        ? Level.healthy("The peak is above the link's, so the NIC takes no part.")
                        : Level.unknown(
                                "Within a node, a latency test on host memory shows whether the NIC takes part, and so does --link.");
    }

    private Level betweenNodes() {
        boolean fast = fabric.filter(kind -> kind != FabricKind.ETHERNET).isPresent();
        boolean efa = fabric.equals(Optional.of(FabricKind.EFA));
        double link = network.bandwidth().orElse(Double.NaN);
        double share = peak / (link * network.rails());
        String reached = "The peak, " + Bandwidths.format(peak) + ", is " + Math.round(100 * share) + "% of "
                + (network.rails() > 1 ? "the " + network.rails() + " rails" : "the link");
        if (share >= HEALTHY_SHARE && !(network.rails() > 1 && peak < 1.3 * link)) {
            return Level.healthy(reached + ".");
        }
        if (isSaturated() && share < 1) {
            return shortOfTheLink(link, reached);
        }
        if (fast && isTimedOnHost() && !stream && small > (efa ? EFA_SOCKET_NANOS : SOCKET_NANOS)) {
            return overSockets(
                    "A small message takes " + Times.format(small) + ", far more than on " + fabric.orElseThrow());
        }
        if (fast && isSaturated() && peak < TCP_SHARE * SLOWEST_FAST_LINK) {
            return shortOfTheLink(
                    SLOWEST_FAST_LINK,
                    "The peak, " + Bandwidths.format(peak) + ", is far below any link of " + fabric.orElseThrow());
        }
        if (fast && isTimedOnHost() && !stream && !Double.isNaN(small) && times.lastKey() < LARGE_BYTES) {
            return Level.healthy("A small message takes " + Times.format(small) + ", as is usual on "
                    + fabric.orElseThrow() + ". Larger sizes would show the bandwidth.");
        }
        return Level.unknown(
                network.bandwidth().isPresent()
                        ? "The curve ends before it levels off. Measure up to 4 MiB."
                        : "The peak is " + Bandwidths.format(peak)
                                + ". With --link, --rails and --fabric, or -p, Wireplan checks whether that is what the network should give:"
                                + " TCP in place of a fast network, missing GPUDirect and an idle rail all show there.");
    }

    private Level shortOfTheLink(double link, String reached) {
        if (peak >= HEALTHY_SHARE * link) {
            return Level.low(
                    Cause.ONE_RAIL,
                    reached + ": about what "
                            + (peak < 1.5 * link ? "one rail gives." : Math.round(peak / link) + " rails give."),
                    "Watch each port's counters during a run, to see that all carry data (with UCX, UCX_NET_DEVICES and UCX_MAX_RNDV_RAILS name them)."
                            + " If they do, see whether the ports share one card and its PCIe slot: lspci -vv gives its LnkSta.");
        }
        if (seen.experiment().onGpu()) {
            return Level.low(
                    Cause.STAGING,
                    reached + ". On GPU buffers, that means staging through the host.",
                    "Run it on host buffers. If those fill the link, check GPUDirect RDMA: lsmod must list nvidia_peermem or nv_peer_mem, or the driver"
                            + " must have dma-buf, and the rank must use the NIC nearest its GPU.");
        }
        if (seen.curve().tool() == Tool.PERFTEST) {
            return Level.low(
                    Cause.UNKNOWN,
                    reached + ", with no library in between.",
                    "Check the port's rate with ibstat, and the slot's LnkSta with lspci -vv.");
        }
        boolean rdma = !seen.experiment().synchronised() && small < (stream ? RDMA_GAP_NANOS : RDMA_NANOS);
        boolean sockets = fabric.equals(Optional.of(FabricKind.ETHERNET))
                || (isTimedOnHost()
                        && small
                                > (stream
                                        ? SOCKET_GAP_NANOS
                                        : fabric.equals(Optional.of(FabricKind.EFA))
                                                ? EFA_SOCKET_NANOS
                                                : SOCKET_NANOS));
        if (!rdma && (sockets || peak < TCP_SHARE * link)) {
            return overSockets(reached);
        }
        return Level.low(
                Cause.PROVIDER,
                reached + ", though small messages are too quick for TCP.",
                "Try the fabric's own provider: " + ownTransport()
                        + ". If the network's own benchmark is as slow, check the port's rate and the PCIe slot.");
    }

    private Level overSockets(String evidence) {
        if (network.fabric().equals(Optional.of(FabricKind.ETHERNET))) {
            return Level.low(
                    Cause.IP_STACK,
                    evidence + ". One TCP stream seldom fills a fast link.",
                    "Run iperf3 between the nodes, and see that the library uses that interface. If the NICs have RoCE, use it.");
        }
        return Level.low(
                Cause.IP_STACK,
                evidence + ", so the traffic likely takes TCP.",
                "Check the transport before any threshold. Where the job runs, in its container if it has one, fi_info -l or ucx_info -d must list the fast network."
                        + " Then force it, so that the run fails and does not fall back: " + ownTransport() + ".");
    }

    private String ownTransport() {
        return switch (network.fabric().orElse(FabricKind.OTHER)) {
            case SLINGSHOT -> "FI_PROVIDER=cxi";
            case EFA -> "FI_PROVIDER=efa";
            case OMNI_PATH -> "FI_PROVIDER=psm2 or opx";
            case ARIES -> "FI_PROVIDER=gni";
            default ->
                seen.libraries().contains(Library.INTEL_MPI)
                        ? "FI_PROVIDER=mlx"
                        : seen.libraries().contains(Library.MPICH)
                                ? "on InfiniBand or RoCE, MPIR_CVAR_CH4_NETMOD=ucx"
                                : "on InfiniBand or RoCE, UCX with its rc or dc transport"
                                        + (seen.libraries().contains(Library.OPEN_MPI) ? ", by OMPI_MCA_pml=ucx" : "");
        };
    }

    /** An epoch's calls, a GPU and other pairs each add to a small message's time. */
    private boolean isTimedOnHost() {
        return !seen.experiment().onGpu()
                && !seen.experiment().synchronised()
                && seen.experiment().flows() <= 2;
    }

    /** Whether the bandwidth has stopped growing by the largest size, or that is as large as benchmarks go. */
    private boolean isSaturated() {
        Map.Entry<Long, Double> last = times.lastEntry();
        Map.Entry<Long, Double> half = times.floorEntry(last.getKey() / 2);
        return last.getKey() >= 4 << 20
                || (last.getKey() >= LARGE_BYTES
                        && (half == null
                                ? stream
                                : last.getKey() / last.getValue() < 1.15 * half.getKey() / half.getValue()));
    }
}
