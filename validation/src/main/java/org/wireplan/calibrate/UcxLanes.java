package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.wireplan.diagnose.Diagnosis;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Environment;
import org.wireplan.measurement.Point;
import org.wireplan.policy.Library;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.Peer;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.UcxLane;
import org.wireplan.profile.UcxLane.Limits;
import org.wireplan.schedule.Schedule;

/**
 * UCX chooses by constants of its own, whatever the machine can do. Those of shared memory and TCP are the same
 * everywhere, so a fit to such runs needs no import. The figures are those that {@code ucx_info -d} of 1.22 prints.
 */
final class UcxLanes {
    private static final double MEBIBYTE_A_SECOND = (1 << 20) / 1e9;
    private static final long ANY = Long.MAX_VALUE;

    /** What UCX takes an interface for whose speed it cannot read, such as loopback: 100 Mb/s. */
    private static final double UNKNOWN_SPEED = 0.0125;

    private UcxLanes() {}

    static ProfileDocument added(ProfileDocument start, List<Curve> curves) {
        List<Curve> overUcx =
                curves.stream().filter(curve -> isOverUcx(curve.environment())).toList();
        if (overUcx.isEmpty() || !start.ucxLanes().isEmpty()) {
            return start;
        }
        List<UcxLane> lanes = new ArrayList<>();
        if (overUcx.stream().anyMatch(curve -> Setups.peer(curve.experiment()) == Peer.NODE)
                && start.setting(Key.NODE_ATTACH_FIXED).isEmpty()) {
            lanes.addAll(List.of(mapped("posix"), mapped("sysv"), cma()));
        }
        if (overUcx.stream()
                .noneMatch(curve -> curve.environment().stack().fabric().equals(Optional.of(FabricKind.ETHERNET)))) {
            return start.withUcxLanes(lanes);
        }
        String device = overUcx.get(0)
                .environment()
                .variables()
                .getOrDefault("UCX_NET_DEVICES", "any")
                .split(",", -1)[0];
        return DoubleStream.of(UNKNOWN_SPEED, start.profile().link().bandwidth().at(ANY))
                .mapToObj(speed -> start.withUcxLanes(Stream.concat(lanes.stream(), Stream.of(tcp(speed, device)))
                        .toList()))
                .max(Comparator.comparingLong(document -> overUcx.stream()
                        .mapToLong(curve -> cliffsExplained(document.profile(), curve))
                        .sum()))
                .orElseThrow();
    }

    private static boolean isOverUcx(Environment environment) {
        LibraryPolicy policy = environment.policy();
        return policy != null
                && (policy.library() == Library.UCX
                        || "ucx".equals(policy.settings().get("OMPI_MCA_pml")));
    }

    private static long cliffsExplained(HardwareProfile machine, Curve curve) {
        LibraryPolicy policy = Objects.requireNonNull(curve.environment().policy());
        Function<Point, Optional<String>> protocol =
                point -> policy.choose(Setups.operation(curve.experiment(), point.sizeBytes()), machine)
                        .schedule()
                        .map(Schedule::protocol);
        return Diagnosis.examine(curve).cliffs().stream()
                .filter(cliff -> !protocol.apply(cliff.below()).equals(protocol.apply(cliff.above())))
                .count();
    }

    private static UcxLane mapped(String transport) {
        return new UcxLane(
                transport,
                "memory",
                15360 * MEBIBYTE_A_SECOND,
                0,
                80,
                0,
                10,
                1,
                new Limits(100, 8256, 0, 0, 0),
                new Limits(4294967295L, ANY, 0, 0, 0),
                new Limits(0, ANY, 0, 0, 0),
                List.of("add64", "fadd64", "swap64", "cswap64"),
                true,
                domain(true));
    }

    private static UcxLane cma() {
        Limits inPlace = new Limits(0, 0, ANY, 0, 16);
        return new UcxLane(
                "cma",
                "memory",
                11145 * MEBIBYTE_A_SECOND,
                0,
                80,
                0,
                2000,
                1,
                Limits.NONE,
                inPlace,
                inPlace,
                List.of(),
                false,
                domain(false));
    }

    /** Its latency is 5.2 us and the time of 72 bytes. Both ranks share a loopback. */
    private static UcxLane tcp(double bytesPerNano, String device) {
        return new UcxLane(
                "tcp",
                device,
                0,
                bytesPerNano == UNKNOWN_SPEED ? bytesPerNano / 2 : bytesPerNano,
                5200 + 72 / bytesPerNano,
                0,
                50_000,
                1,
                new Limits(8192, 8192, 65536, 0, 6),
                new Limits(0, 0, ANY, 0, 6),
                Limits.NONE,
                List.of(),
                false,
                domain(false));
    }

    private static UcxLane.MemoryDomain domain(boolean maps) {
        return new UcxLane.MemoryDomain(false, maps, maps, false, 0, 0, List.of("host"));
    }
}
