package org.wireplan.policy.ucx;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.wireplan.input.InputException;
import org.wireplan.policy.rule.KnobValues;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.Gpu;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Nic;
import org.wireplan.profile.Peer;
import org.wireplan.profile.Registration;
import org.wireplan.profile.UcxLane;

/** Sets up an endpoint as UCX would: from a profile's {@code ucx} lanes, or else from the machine's own figures. */
final class Endpoints {
    private static final long SEGMENT_BYTES = 8256;
    private static final long MESSAGE_BYTES = 8254;
    private static final long MOST_SHARING_SINCE_1_20 = 8;
    private static final String SHARED_MEMORY = "posix|sysv|xpmem|cma|knem|mm";

    private final HardwareProfile machine;
    private final Peer peer;
    private final KnobValues knobs;

    private Endpoints(HardwareProfile machine, Peer peer, KnobValues knobs) {
        this.machine = machine.towards(peer);
        this.peer = peer;
        this.knobs = knobs;
    }

    /** {@code nativeAtomic} says whether the machine's NIC can do the atomic at hand, if there is one. */
    static Endpoint to(Peer peer, HardwareProfile profile, boolean nativeAtomic, KnobValues knobs) {
        Endpoints endpoints = new Endpoints(profile, peer, knobs);
        List<UcxLane> listed = endpoints.listed(profile);
        if (listed.isEmpty()) {
            endpoints.checkDerivedIsAllowed();
        }
        List<Lane> lanes = listed.isEmpty()
                ? IntStream.range(0, endpoints.machine.link().rails())
                        .mapToObj(rail -> endpoints.derived(rail, nativeAtomic))
                        .toList()
                : listed.stream().map(lane -> endpoints.of(lane, nativeAtomic)).toList();
        return new Endpoint(lanes, endpoints.ipc(profile), gpuCopy(profile.gpu()), knobs);
    }

    static boolean areAllWithinNode(HardwareProfile profile) {
        return !profile.ucxLanes().isEmpty()
                && !hasUnlistedNetwork(profile)
                && profile.ucxLanes().stream().noneMatch(lane -> reach(lane) == Peer.REMOTE);
    }

    /** Its lanes are those of its node section, and its link is a network. */
    private static boolean hasUnlistedNetwork(HardwareProfile profile) {
        return profile.node() != null
                && profile.link().fabric() != FabricKind.SHARED_MEMORY
                && profile.ucxLanes().stream().noneMatch(lane -> reach(lane) == Peer.REMOTE);
    }

    /** The lanes that suit the peer. A profile that lists only shared memory is about that, whatever the peer. */
    private List<UcxLane> listed(HardwareProfile profile) {
        if (peer == Peer.REMOTE && hasUnlistedNetwork(profile)) {
            return List.of();
        }
        List<UcxLane> allowed =
                profile.ucxLanes().stream().filter(this::isAllowed).toList();
        if (allowed.isEmpty() && !profile.ucxLanes().isEmpty()) {
            throw new InputException("UCX_TLS and UCX_NET_DEVICES leave none of the profile's lanes: "
                    + String.join(
                            ", ",
                            profile.ucxLanes().stream()
                                    .map(lane -> lane.transport() + "/" + lane.device())
                                    .toList())
                    + ".");
        }
        List<UcxLane> near =
                allowed.stream().filter(lane -> reach(lane) == peer).toList();
        if (!near.isEmpty() || (peer == Peer.NODE && profile.node() != null)) {
            return near;
        }
        List<UcxLane> others =
                allowed.stream().filter(lane -> reach(lane) != Peer.SELF).toList();
        return others.isEmpty() ? allowed : others;
    }

    /** A derived lane stands for the transports that UCX has on that kind of network. */
    private void checkDerivedIsAllowed() {
        List<String> transports = switch (machine.link().fabric()) {
            case INFINIBAND, ROCE -> List.of("rc_mlx5", "rc_verbs", "dc_mlx5");
            case EFA -> List.of("srd");
            case SHARED_MEMORY -> List.of("posix", "sysv");
            case ARIES -> List.of("ugni_rdma", "ugni");
            case ETHERNET -> List.of("tcp");
            case SLINGSHOT, OMNI_PATH, OTHER ->
                machine.nic().drivenByCpu()
                        ? List.of("tcp", "posix", "sysv")
                        : List.of("rc_mlx5", "rc_verbs", "dc_mlx5");
        };
        if (peer != Peer.SELF && transports.stream().noneMatch(knobs.get(UcxKnobs.TLS)::allows)) {
            throw new InputException("UCX_TLS leaves no lane that " + machine.name() + " has figures for: its link"
                    + (peer == Peer.NODE ? " within a node" : "") + " stands for " + String.join(" or ", transports)
                    + ". Import the output of ucx_info -d for other transports.");
        }
    }

    /** A profile that lists lanes must list this one too. */
    private Optional<Lane> ipc(HardwareProfile profile) {
        Gpu gpu = profile.gpu();
        Gpu.Peer link = gpu == null ? null : gpu.peer();
        if (peer != Peer.NODE || gpu == null || link == null) {
            return Optional.empty();
        }
        if (profile.ucxLanes().isEmpty()) {
            Map<Primitive, Long> limits = Map.of(Primitive.PUT_ZCOPY, Estimate.ANY, Primitive.GET_ZCOPY, Estimate.ANY);
            return Optional.of(ipc(
                    "cuda_ipc",
                    link.bandwidth().at(Long.MAX_VALUE) / sharers(),
                    link.latency().at(0),
                    gpu.copy().launch().at(0),
                    limits));
        }
        return profile.ucxLanes().stream()
                .filter(lane -> lane.transport().endsWith("_ipc")
                        && knobs.get(UcxKnobs.TLS).allows(lane.transport()))
                .findFirst()
                .map(lane -> ipc(
                        lane.transport(),
                        bandwidth(lane),
                        lane.latencyNanos(),
                        lane.overheadNanos(),
                        Map.of(
                                Primitive.PUT_ZCOPY,
                                lane.put().zcopyBytes(),
                                Primitive.GET_ZCOPY,
                                lane.get().zcopyBytes())));
    }

    private static Lane ipc(
            String transport, double bandwidth, double latency, double overhead, Map<Primitive, Long> limits) {
        return new Lane(
                transport,
                transport,
                bandwidth,
                latency,
                Lane.Overheads.of(transport, overhead),
                limits,
                0,
                1,
                Lane.Keys.NONE,
                Line.ZERO);
    }

    private double bandwidth(UcxLane lane) {
        return lane.dedicatedBandwidth() + lane.sharedBandwidth() / sharers();
    }

    private boolean isAllowed(UcxLane lane) {
        List<String> devices = knobs.get(UcxKnobs.DEVICES);
        return !lane.transport().matches("(cuda|rocm|ze|gdr)_.*")
                && knobs.get(UcxKnobs.TLS).allows(lane.transport())
                && (reach(lane) != Peer.REMOTE || devices.contains("all") || devices.contains(lane.device()));
    }

    private static Peer reach(UcxLane lane) {
        if (lane.transport().equals("self")) {
            return Peer.SELF;
        }
        return lane.transport().matches(SHARED_MEMORY) ? Peer.NODE : Peer.REMOTE;
    }

    private Lane of(UcxLane lane, boolean nativeAtomic) {
        UcxLane.MemoryDomain domain = lane.domain();
        Lane.Keys mapping = domain.rkeyPtr() && domain.registers() ? Lane.Keys.MAPPING : Lane.Keys.NONE;
        String mode = knobs.get(UcxKnobs.ATOMIC_MODE);
        boolean atomics =
                nativeAtomic && !lane.atomics().isEmpty() && !mode.equals(lane.cpuAtomics() ? "device" : "cpu");
        // Such a lane maps only what UCX has allocated itself.
        boolean keyless =
                knobs.get(UcxKnobs.WINDOW_MEMORY).equals("user") && domain.needsRemoteKey() && !domain.registers();
        return new Lane(
                lane.transport(),
                reach(lane) == Peer.REMOTE ? lane.device() : lane.transport(),
                bandwidth(lane),
                lane.latencyNanos() + lane.latencyPerEndpointNanos() * knobs.get(UcxKnobs.NUM_EPS),
                Lane.Overheads.of(lane.transport(), lane.overheadNanos()),
                overTcp(
                        lane.transport().equals("tcp"),
                        lane.put().zcopyBytes(),
                        keyless
                                ? limits(lane.am(), UcxLane.Limits.NONE, UcxLane.Limits.NONE, false)
                                : limits(lane.am(), lane.put(), lane.get(), atomics)),
                lane.get().minZcopyBytes(),
                lane.paths(),
                domain.needsLocalHandle() ? Lane.Keys.PINNED : mapping,
                new Line(domain.registrationNanos(), domain.registrationNanosPerByte()));
    }

    /** A lane whose figures are the machine's true ones, with UCX's default buffer sizes. */
    private Lane derived(int rail, boolean nativeAtomic) {
        Nic nic = machine.nic();
        Registration pinning = nic.registration();
        List<Double> unequal = machine.link().railBandwidths();
        double bandwidth = machine.link().bandwidth().at(Long.MAX_VALUE);
        double receive = (machine.am() == null ? nic.poll() : machine.am().handler()).at(0);
        long buffer = Math.min(MESSAGE_BYTES, nic.maxMessageBytes());
        UcxLane.Limits messages =
                new UcxLane.Limits(nic.sendInjectLimitBytes(), buffer, nic.drivenByCpu() ? 0 : buffer, 0, 1);
        UcxLane.Limits rdma = new UcxLane.Limits(
                nic.injectLimitBytes(), Math.min(SEGMENT_BYTES, nic.maxMessageBytes()), nic.maxMessageBytes(), 0, 1);
        boolean tcp = machine.link().fabric() == FabricKind.ETHERNET && !nic.write();
        return new Lane(
                tcp ? "tcp" : "derived",
                "rail " + rail,
                (unequal.isEmpty() ? bandwidth : Math.min(bandwidth, unequal.get(rail))) / sharers(),
                machine.link().latency().at(0),
                new Lane.Overheads(
                        nic.post().at(0),
                        0,
                        receive,
                        0,
                        nic.poll().at(0),
                        nic.fetch().at(0)),
                overTcp(
                        tcp,
                        nic.maxMessageBytes() - Bundle.TCP_HEADER_BYTES,
                        limits(
                                messages,
                                rdma,
                                rdma,
                                nativeAtomic && !knobs.get(UcxKnobs.ATOMIC_MODE).equals("cpu"))),
                0,
                1,
                pinning == null ? Lane.Keys.NONE : Lane.Keys.PINNED,
                pinning == null
                        ? Line.ZERO
                        : new Line(
                                pinning.fixed().at(0), 1 / pinning.bandwidth().at(0)));
    }

    /** A lane has only what the machine has, so that {@code --set nic.write=false} takes its puts away. */
    private Map<Primitive, Long> limits(UcxLane.Limits am, UcxLane.Limits put, UcxLane.Limits get, boolean atomics) {
        Map<Primitive, Long> limits = new EnumMap<>(Primitive.class);
        if (machine.am() != null) {
            limits.put(Primitive.AM_SHORT, am.shortBytes());
            limits.put(Primitive.AM_BCOPY, am.bcopyBytes());
            limits.put(Primitive.AM_ZCOPY, am.zcopyBytes());
        }
        if (machine.nic().write()) {
            limits.put(Primitive.PUT_SHORT, put.shortBytes());
            limits.put(Primitive.PUT_BCOPY, put.bcopyBytes());
            limits.put(Primitive.PUT_ZCOPY, put.zcopyBytes());
        }
        if (machine.nic().read()) {
            limits.put(Primitive.GET_BCOPY, get.bcopyBytes());
            limits.put(Primitive.GET_ZCOPY, get.zcopyBytes());
        }
        if (atomics) {
            limits.put(Primitive.ATOMIC_POST, (long) Long.BYTES);
            limits.put(Primitive.ATOMIC_FETCH, (long) Long.BYTES);
        }
        return limits;
    }

    /** TCP offers a zero-copy put whatever the NIC can do, since the target's CPU receives it. */
    private Map<Primitive, Long> overTcp(boolean tcp, long putBytes, Map<Primitive, Long> limits) {
        if (tcp) {
            limits.put(Primitive.PUT_ZCOPY, knobs.get(UcxKnobs.TCP_PUT) && machine.am() != null ? putBytes : 0);
        }
        return limits;
    }

    private double sharers() {
        long processes = knobs.get(UcxKnobs.NUM_PPN);
        return (double) (knobs.get(UcxKnobs.VERSION) < 20 ? processes : Math.min(processes, MOST_SHARING_SINCE_1_20));
    }

    private static Endpoint.@Nullable GpuCopy gpuCopy(@Nullable Gpu gpu) {
        return gpu == null
                ? null
                : new Endpoint.GpuCopy(
                        gpu.copy().launch().at(0),
                        new Line(
                                gpu.copy().latency().at(0),
                                1 / gpu.copy().bandwidth().at(Long.MAX_VALUE)));
    }
}
