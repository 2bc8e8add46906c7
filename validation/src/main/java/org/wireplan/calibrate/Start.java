package org.wireplan.calibrate;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.measurement.Point;
import org.wireplan.profile.BySize;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Key;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Profiles;
import org.wireplan.profile.Provenance;
import org.wireplan.profile.Setting;
import org.wireplan.protocol.Protocol;

/** The starting profile, made ready for a fit: what the logs state goes in, and what they need is added. */
final class Start {
    static final String GPU_MODEL = "ib-ndr-h100";

    private static final long SMALL_BYTES = 512;

    private Start() {}

    static ProfileDocument prepared(ProfileDocument start, List<Curve> curves) {
        ProfileDocument document = start.without(Key.AM_UNEXPECTED_LIMIT.path());
        if (lacksGpu(start, curves)) {
            for (Setting setting : Profiles.load(GPU_MODEL).settings()) {
                if (setting.key().path().startsWith("gpu.")) {
                    document = document.with(setting.key(), setting.value(), Provenance.estimate("As " + GPU_MODEL));
                }
            }
        }
        document = UcxLanes.added(withoutGuesses(withNode(document, curves), curves), curves);
        Optional<Long> mtu = statedMtu(curves);
        return mtu.isPresent()
                ? document.with(Key.LINK_MTU, mtu.get(), Provenance.sourced("The benchmark's log"))
                : document;
    }

    /**
     * Drops two guesses that would bias a fit. No curve tells zero-copy's costs from those of a post, and with them a
     * library's zero-copy would look like a loss. The size bands of a guessed bandwidth are those of another CPU's cache.
     */
    private static ProfileDocument withoutGuesses(ProfileDocument start, List<Curve> curves) {
        ProfileDocument document = start;
        for (Setting setting : start.settings()) {
            Key key = setting.key();
            boolean isOfNode = key.path().startsWith("node.");
            if (setting.provenance().kind() != Provenance.Kind.ESTIMATE
                    || !any(curves, it -> (Setups.peer(it) == Peer.NODE) == isOfNode)) {
                continue;
            }
            if (key == Key.NIC_ZCOPY_LOOKUP || key == Key.NIC_ZCOPY_COMPLETION || key == Key.NODE_LOOKUP) {
                document = document.with(key, 0.0, Provenance.estimate("It is part of the fitted times"));
            } else if ((key == Key.LINK_BANDWIDTH || key == Key.NODE_BANDWIDTH)
                    && setting.value() instanceof BySize bands) {
                document = document.with(key, bands.at(Long.MAX_VALUE), setting.provenance());
            }
        }
        return document;
    }

    /** A fit is free of the start's bound on eager sends. It comes back here, raised to any size that the logs show sent eagerly. */
    static ProfileDocument withEagerBound(ProfileDocument fitted, ProfileDocument start, List<Curve> curves) {
        long measured = curves.stream()
                .filter(curve -> curve.experiment().op() == OperationKind.SEND)
                .flatMap(curve -> curve.points().stream())
                .mapToLong(Point::sizeBytes)
                .max()
                .orElse(0);
        long eager = fitted.thresholds().stream()
                .filter(pin -> pin.op() == OperationKind.SEND
                        && !ProtocolTier.of(pin.use()).has(Protocol::isRendezvous))
                .mapToLong(pin -> Math.min(pin.toBytes(), measured))
                .max()
                .orElse(0);
        return start.setting(Key.AM_UNEXPECTED_LIMIT)
                .map(bound -> (Long) bound.value() >= eager
                        ? fitted.with(bound)
                        : fitted.with(
                                Key.AM_UNEXPECTED_LIMIT,
                                eager,
                                Provenance.estimate("The most that the logs show sent eagerly")))
                .orElse(fitted);
    }

    /** A library's rendezvous within a node is a copy by the kernel, unless its settings name XPMEM. */
    private static ProfileDocument withNode(ProfileDocument start, List<Curve> curves) {
        if (!any(curves, it -> Setups.peer(it) == Peer.NODE && it.environment().policy() != null)
                || (start.profile().node() != null && start.profile().node().hasCopies())) {
            return start;
        }
        ProfileDocument document = start;
        if (start.profile().node() == null) {
            ProfileDocument like =
                    start.profile().link().fabric() == FabricKind.SHARED_MEMORY ? start : Profiles.load("shm");
            Provenance same = Provenance.estimate("As the link of " + like.name());
            document = document.with(Key.NODE_LATENCY, like.profile().link().latency(), same)
                    .with(Key.NODE_BANDWIDTH, like.profile().link().bandwidth(), same)
                    .with(Key.NODE_OVERHEAD, like.profile().nic().post(), same);
        }
        Provenance usual = Provenance.estimate("A usual figure");
        return any(
                        curves,
                        it -> it.environment().variables().values().stream()
                                .anyMatch(value -> value.matches("[^^]*xpmem.*")))
                ? document.with(Key.NODE_ATTACH_FIXED, "2 us", usual).with(Key.NODE_ATTACH_BANDWIDTH, "10 GB/s", usual)
                : document.with(Key.NODE_KERNEL_COPY_CALL, "1 us", usual)
                        .with(Key.NODE_KERNEL_COPY_BANDWIDTH, "9.5 GB/s", usual);
    }

    static boolean lacksGpu(ProfileDocument start, List<Curve> curves) {
        return start.setting(Key.GPU_COPY_LAUNCH).isEmpty() && any(curves, Experiment::onGpu);
    }

    static Optional<Long> statedMtu(List<Curve> curves) {
        return curves.stream()
                .map(curve -> curve.stated().mtuBytes())
                .filter(Objects::nonNull)
                .filter(bytes -> bytes > 0)
                .findFirst();
    }

    /** Whether a value is known of this very machine, from an import or from the user, and not of a typical one. */
    static boolean isFact(ProfileDocument start, Key key) {
        Provenance.Kind kind =
                start.setting(key).map(setting -> setting.provenance().kind()).orElse(Provenance.Kind.DEFAULT);
        return kind == Provenance.Kind.SET
                || (kind == Provenance.Kind.SOURCED
                        && Profiles.builtInNames().stream().noneMatch(name -> name.equals(start.name())));
    }

    /** The times and bandwidths that these curves could depend on. */
    static List<Unknown> unknowns(ProfileDocument start, List<Curve> curves, boolean protocolsKnown) {
        return start.settings().stream()
                .filter(setting -> isCost(setting.key()) && matters(setting.key(), curves))
                .map(setting -> Unknown.of(setting, protocolsKnown, mayRise(setting.key(), curves)))
                .toList();
    }

    /** A size or a count; 0 where the profile lacks it. */
    static long number(ProfileDocument document, Key key) {
        return document.setting(key).map(setting -> (Long) setting.value()).orElse(0L);
    }

    static boolean isCost(Key key) {
        return key.unit() == Key.Unit.TIME || key.unit() == Key.Unit.BANDWIDTH;
    }

    /**
     * A slow atomic or accumulate is blamed on what only those use, unless a plain transfer is slow too. A fast one speaks
     * for all. The pace of posting shows only in a stream of small plain transfers.
     */
    private static boolean mayRise(Key key, List<Curve> curves) {
        if (key.path().matches("nic\\.(post|poll|gap)")
                && any(curves, it -> it.op().reduces() && it.goal() == Goal.THROUGHPUT)) {
            return curves.stream()
                    .anyMatch(curve -> !curve.experiment().op().reduces()
                            && !Problem.isLatency(curve.experiment())
                            && curve.points().get(0).sizeBytes() <= SMALL_BYTES);
        }
        return key.path().matches("nic\\.atomics\\..*|host\\.reduce\\..*|am\\.handler")
                || any(curves, it -> !it.op().reduces());
    }

    private static boolean matters(Key key, List<Curve> curves) {
        String path = key.path();
        if (path.matches(
                "node\\.attach\\..*|gpu\\.peer\\..*|nic\\.contexts\\..*|host\\.progress_thread\\..*|.*_by_hand|nic\\.zcopy\\..*|gpu\\.kernel\\..*|host\\.per_message|node\\.lookup")) {
            return false;
        }
        return (!path.startsWith("node.") || any(curves, it -> Setups.peer(it) == Peer.NODE))
                && (!path.startsWith("gpu.") || any(curves, Experiment::onGpu))
                && (!path.contains(".registration.")
                        || any(curves, it -> it.reuse() > 0 || it.activity() == Activity.REGISTER))
                && (!path.matches("nic\\.atomics\\..*|host\\.reduce\\..*")
                        || any(curves, it -> it.op().reduces()))
                && (!path.matches("nic\\.iov\\..*|.*per_far_block|gpu.copy.per_block")
                        || any(curves, it -> it.blocks() != null));
    }

    static boolean any(List<Curve> curves, Predicate<Experiment> test) {
        return curves.stream().map(Curve::experiment).anyMatch(test);
    }
}
