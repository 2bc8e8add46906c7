package org.wireplan.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.wireplan.operation.Operation;
import org.wireplan.profile.Memory;
import org.wireplan.profile.SiteThreshold;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;

/** A profile's thresholds as they bear on one operation. Of those that hold, the one that starts last counts first. */
final class SiteThresholds {
    private SiteThresholds() {}

    /** The pins that hold for this operation at its size, in the order in which they are tried. */
    static List<SiteThreshold> holding(List<SiteThreshold> pins, Operation op) {
        if (pins.isEmpty()) {
            return pins;
        }
        List<SiteThreshold> holding = new ArrayList<>();
        for (SiteThreshold pin : pins) {
            if (concerns(pin, op) && pin.fromBytes() <= op.sizeBytes() && op.sizeBytes() <= pin.toBytes()) {
                holding.add(0, pin);
            }
        }
        holding.sort(Comparator.comparingLong(SiteThreshold::fromBytes).reversed());
        return holding;
    }

    /** The same pins hold from this operation's size up to the one returned. */
    static long holdUpTo(List<SiteThreshold> pins, Operation op) {
        long size = op.sizeBytes();
        long end = Long.MAX_VALUE;
        for (SiteThreshold pin : pins) {
            if (pin.op() == op.kind()) {
                long oneBlock = oneBlockBytes(op);
                end = Math.min(end, pin.fromBytes() > size ? pin.fromBytes() - 1 : end);
                end = Math.min(end, pin.toBytes() >= size ? pin.toBytes() : end);
                end = Math.min(end, oneBlock >= size ? oneBlock : end);
            }
        }
        return end;
    }

    /** The first of the ranked candidates that {@code use}, a family or a protocol, names. */
    static @Nullable Candidate named(String use, List<Candidate> ranked) {
        for (Candidate candidate : ranked) {
            if (candidate.protocol().equals(use)
                    || candidate.family().toString().equals(use)) {
                return candidate;
            }
        }
        return null;
    }

    static String cost(SiteThreshold pin, Candidate pinned, Candidate fastest) {
        double regret = Ranking.regret(pinned.timeNanos(), fastest.timeNanos());
        if (regret == 0) {
            return describe(pin) + " costs nothing here.";
        }
        return String.format(
                Locale.ROOT,
                "%s costs %s here: %.2f times as long as %s.",
                describe(pin),
                Times.format(pinned.timeNanos() - fastest.timeNanos()),
                1 + regret,
                fastest.protocol());
    }

    static String skipped(SiteThreshold pin, List<Rejection> rejected) {
        String why = rejected.stream()
                .filter(rejection -> rejection.protocol().equals(pin.use())
                        || rejection.family().toString().equals(pin.use()))
                .findFirst()
                .map(Rejection::reason)
                .orElse("no protocol of that name carries a " + pin.op());
        return describe(pin) + " is skipped: " + why + ".";
    }

    private static String describe(SiteThreshold pin) {
        return "The forced choice of " + pin.op() + " to " + pin.use() + " from " + Sizes.format(pin.fromBytes());
    }

    private static boolean concerns(SiteThreshold pin, Operation op) {
        SiteThreshold.Shape shape =
                op.sizeBytes() <= oneBlockBytes(op) ? SiteThreshold.Shape.CONTIGUOUS : SiteThreshold.Shape.STRIDED;
        return pin.op() == op.kind()
                && allows(pin.layout(), shape)
                && allows(pin.memory(), op.touchesGpu() ? Memory.GPU : Memory.HOST)
                && allows(pin.peer(), op.peer())
                && allows(pin.goal(), op.goal());
    }

    private static long oneBlockBytes(Operation op) {
        return Math.min(op.origin().layout().blockStart(1), op.target().layout().blockStart(1));
    }

    private static <T> boolean allows(@Nullable T condition, T value) {
        return condition == null || condition.equals(value);
    }
}
