package org.wireplan.diagnose;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.wireplan.knob.Lever;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.measurement.Observation;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.measurement.ProtocolTable.Range;
import org.wireplan.measurement.Tool;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/** Names a break's cause: from what the log states where it can, and else from where and how the curve breaks. */
final class Causes {
    // Rules of thumb for where each kind of limit is found. They choose a name, and enter no prediction.
    private static final long LARGEST_INLINE_BYTES = 512;
    private static final long SMALLEST_CACHE_BYTES = 256 << 10;
    private static final long LARGEST_EAGER_BYTES = 256 << 10;
    private static final long WORD_BYTES = 8;
    private static final double GREATEST_INLINE_STEP = 5;
    private static final long ETHERNET_PAYLOAD_BYTES = 1400;
    private static final double SLOWER_THAN_RDMA_NANOS = 8000;
    private static final double PLAIN_COPY_NANOS = 150;
    private static final long FIRST_CACHE_BYTES = 4096;

    /** Data that is staged through the host does not reach this, in bytes per nanosecond. */
    private static final double FASTER_THAN_STAGING = 15;

    /** A cause, its evidence, and the kind of setting that moves it, if any does. */
    record Verdict(
            Cause cause, String explanation, @Nullable Lever lever) {}

    private static final Verdict UNKNOWN =
            new Verdict(Cause.UNKNOWN, "The cause is unknown: it fits no limit that Wireplan knows.", null);

    private Causes() {}

    /** A put or an accumulate this quick is a copy in a shared window, with no descriptor and no handshake at any size. */
    static boolean isPlainCopy(Observation seen) {
        return seen.experiment().op() != OperationKind.SEND
                && seen.sharesMemory()
                && !seen.experiment().onGpu()
                && seen.curve().times().values().stream().anyMatch(nanos -> nanos < PLAIN_COPY_NANOS);
    }

    /** Only a cache makes a cliff in a plain copy. */
    static boolean canBe(Break at, Observation seen) {
        return !isPlainCopy(seen) || seen.table().isPresent() || at.below().sizeBytes() >= FIRST_CACHE_BYTES;
    }

    static Verdict ofSag(Break sag, Observation seen) {
        String fall = "The bandwidth falls by " + Math.round(100 * (1 - 1 / sag.factor())) + "% from its peak";
        return seen.sharesMemory() && !seen.experiment().onGpu()
                ? new Verdict(Cause.CACHE, fall + ", as when buffers outgrow a cache.", null)
                : new Verdict(Cause.SAG, fall + ".", Lever.SCHEME);
    }

    static Verdict of(Break at, ChangePoints changes, Observation seen) {
        return seen.table()
                .flatMap(table -> stated(at, table))
                .or(() -> stated(at, seen.curve().stated()))
                .orElseGet(() -> inferred(at, changes, seen));
    }

    private static Optional<Verdict> stated(Break at, ProtocolTable table) {
        Optional<Range> lower = table.at(at.below().sizeBytes());
        Optional<Range> upper = table.at(at.above().sizeBytes());
        if (lower.isEmpty() || upper.isEmpty()) {
            return Optional.empty();
        }
        String from = lower.get().protocol();
        String to = upper.get().protocol();
        if (lower.equals(upper)) {
            String same = "UCX uses \"" + from + "\" on both sides, so ";
            return Optional.of(
                    isCacheLike(at)
                            ? new Verdict(Cause.CACHE, same + "the buffers likely outgrow a cache.", null)
                            : new Verdict(Cause.UNKNOWN, same + "the cause is unknown, and lies below UCX.", null));
        }
        String change = "UCX changes from \"" + from + "\" to \"" + to + "\" at "
                + Sizes.format(upper.get().fromBytes());
        boolean rendezvous = to.contains("rendezvous") && !from.contains("rendezvous");
        Lever lever = rendezvous ? Lever.SWITCH : Lever.ZERO_COPY;
        if (at.falls()) {
            return Optional.of(new Verdict(Cause.SWITCH_TOO_LATE, change + ", which is too late.", lever));
        }
        if (to.matches(".*(cuda|rocm|ze)_copy.*")) {
            return Optional.of(
                    new Verdict(Cause.STAGING, change + ": it stages the data through the host.", Lever.DIRECT));
        }
        if (!rendezvous && from.contains("short")) {
            return Optional.of(new Verdict(Cause.INLINE_LIMIT, change + ", its inline limit.", Lever.INLINE));
        }
        if (!rendezvous && to.contains("frag") && !from.contains("frag")) {
            return Optional.of(
                    new Verdict(Cause.FRAGMENTATION, change + ": one buffer no longer holds it.", Lever.FRAGMENT));
        }
        return Optional.of(new Verdict(Cause.SWITCH_TOO_EARLY, change + ", which is too early.", lever));
    }

    private static Optional<Verdict> stated(Break at, Curve.Stated device) {
        if (!at.falls() && device.inlineBytes() != null && at.spans(device.inlineBytes())) {
            return Optional.of(new Verdict(
                    Cause.INLINE_LIMIT,
                    "The log gives an inline limit of " + Sizes.format(device.inlineBytes())
                            + ". Above it, the NIC must fetch the payload from memory.",
                    Lever.INLINE));
        }
        if (!at.falls() && device.mtuBytes() != null && at.spans(device.mtuBytes())) {
            return Optional.of(new Verdict(
                    Cause.FRAGMENTATION,
                    "The message outgrows one packet of " + Sizes.format(device.mtuBytes()) + ".",
                    null));
        }
        return Optional.empty();
    }

    private static Verdict inferred(Break at, ChangePoints changes, Observation seen) {
        Curve curve = seen.curve();
        if (curve.experiment().activity() == Activity.COPY || isPlainCopy(seen)) {
            return at.falls() ? UNKNOWN : new Verdict(Cause.CACHE, "The buffers likely outgrow a cache.", null);
        }
        boolean libraryChooses = curve.tool() != Tool.PERFTEST
                && curve.experiment().activity() == Activity.OPERATION
                && curve.experiment().forced().protocol() == null;
        if (at.above().sizeBytes() <= WORD_BYTES) {
            return UNKNOWN;
        }
        boolean onGpu = curve.experiment().onGpu();
        if (libraryChooses && onGpu && at.falls() && at.above().sizeBytes() <= LARGEST_INLINE_BYTES) {
            return new Verdict(
                    Cause.INLINE_COPY,
                    "Small messages likely go inline, so the CPU must first fetch them from the GPU.",
                    Lever.INLINE_COPY);
        }
        if (libraryChooses
                && (at.falls()
                        || changes.fallEnding(at).isPresent()
                        || (onGpu
                                && seen.sharesMemory()
                                && changes.greaterFallAfter(at).isPresent()))) {
            return late(at, changes);
        }
        if (at.falls()) {
            return UNKNOWN;
        }
        if (!curve.experiment().onGpu() && isCacheLike(at)) {
            return new Verdict(
                    Cause.CACHE, "Each byte costs more from here on, as when buffers outgrow a cache.", null);
        }
        return libraryChooses ? step(at, changes, seen) : UNKNOWN;
    }

    private static Verdict late(Break at, ChangePoints changes) {
        Break fall = at.falls()
                ? at
                : changes.fallEnding(at).or(() -> changes.greaterFallAfter(at)).orElseThrow();
        String evidence = at.falls()
                ? "The protocol above is the faster one from about " + Sizes.format(changes.slowFrom(fall)) + " on."
                : "A slow protocol starts here, and the faster one only by "
                        + Sizes.format(fall.above().sizeBytes()) + ".";
        return new Verdict(
                Cause.SWITCH_TOO_LATE,
                "The switch to rendezvous or zero-copy likely comes too late. " + evidence,
                Lever.SWITCH);
    }

    private static Verdict step(Break at, ChangePoints changes, Observation seen) {
        Curve curve = seen.curve();
        boolean small = at.below().sizeBytes() < LARGEST_INLINE_BYTES;
        boolean gpuLeap = curve.experiment().onGpu() && at.factor() > 2.5;
        if (curve.experiment().onGpu()
                && !seen.sharesMemory()
                && changes.points().stream().allMatch(point -> point.sizeBytes() / point.nanos() < FASTER_THAN_STAGING)
                && (gpuLeap || (!small && at.factor() > 1.3 && at.slopeAbove() > 1.5 * at.slopeBelow()))) {
            return new Verdict(
                    Cause.STAGING, "From here on, the GPU's data is likely staged through the host.", Lever.DIRECT);
        }
        if (small && !gpuLeap && at.factor() < GREATEST_INLINE_STEP) {
            return new Verdict(
                    Cause.INLINE_LIMIT,
                    "A fixed cost appears at a size typical of an inline limit: the payload no longer fits in the work request.",
                    Lever.INLINE);
        }
        if (isEthernetFrame(at, changes, curve)) {
            return new Verdict(Cause.FRAGMENTATION, "The message likely outgrows one Ethernet frame of 1500 B.", null);
        }
        if (!isHandshake(at, changes, curve)) {
            return UNKNOWN;
        }
        String protocol = curve.experiment().op() == OperationKind.SEND ? "rendezvous" : "rendezvous or zero-copy";
        return new Verdict(
                Cause.SWITCH_TOO_EARLY,
                "The switch to " + protocol + " likely comes too early: its handshake costs more than it saves here.",
                Lever.SWITCH);
    }

    private static boolean isEthernetFrame(Break at, ChangePoints changes, Curve curve) {
        return at.spans(ETHERNET_PAYLOAD_BYTES)
                && curve.experiment().goal() != Goal.THROUGHPUT
                && changes.points().get(0).nanos() > SLOWER_THAN_RDMA_NANOS;
    }

    /** A library switches to rendezvous once, so of several steps only the costliest is taken for it, and none below a greater fall. */
    private static boolean isHandshake(Break at, ChangePoints changes, Curve curve) {
        return at.below().sizeBytes() <= LARGEST_EAGER_BYTES
                && changes.greaterFallAfter(at).isEmpty()
                && changes.breaks().stream()
                        .filter(other ->
                                !other.falls() && !isCacheLike(other) && !isEthernetFrame(other, changes, curve))
                        .filter(other -> other.below().sizeBytes() >= LARGEST_INLINE_BYTES
                                && other.below().sizeBytes() <= LARGEST_EAGER_BYTES)
                        .allMatch(other -> other.gainNanos() <= at.gainNanos());
    }

    private static boolean isCacheLike(Break at) {
        return !at.falls() && at.below().sizeBytes() >= SMALLEST_CACHE_BYTES && at.slopeAbove() > 1.2 * at.slopeBelow();
    }
}
