package org.wireplan.diagnose;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.wireplan.diagnose.Causes.Verdict;
import org.wireplan.diagnose.Cliff.Trial;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.measurement.Observation;
import org.wireplan.measurement.Tool;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.units.Sizes;

/** Turns a break and its cause into something to try, and a run that would show whether it helped. */
final class Advice {
    /** A trend is not trusted further than this many times the size at which it was seen. */
    private static final long FURTHEST = 4;

    private Advice() {}

    static Cliff on(Break at, Verdict verdict, ChangePoints changes, Observation seen, boolean levelIsLow) {
        if (levelIsLow) {
            return new Cliff(
                    at.below(),
                    at.above(),
                    at.falls(),
                    at.factor(),
                    at.gainNanos(),
                    verdict.cause(),
                    verdict.explanation(),
                    "Fix the level first: this curve is not the one to tune.",
                    List.of(),
                    "Run the benchmark again once the level is healthy.");
        }
        long limit = limit(at, verdict.cause(), changes);
        List<Trial> settings = settings(at, verdict, limit, seen);
        String advice = advice(at, verdict, limit, settings.isEmpty());
        if (settings.isEmpty() && verdict.lever() != null && !seen.libraries().isEmpty()) {
            advice += " Wireplan knows no setting for it in this library.";
        }
        return new Cliff(
                at.below(),
                at.above(),
                at.falls(),
                at.factor(),
                at.gainNanos(),
                verdict.cause(),
                verdict.explanation(),
                advice,
                settings,
                settings.isEmpty() && verdict.lever() != Lever.SWITCH
                        ? Rerun.withMoreSizes(at)
                        : Rerun.withLimitAt(limit, at, seen.curve()));
    }

    /** The size to which the limit should move. */
    private static long limit(Break at, Cause cause, ChangePoints changes) {
        long above = at.above().sizeBytes();
        if (cause == Cause.SWITCH_TOO_LATE) {
            return changes.slowFrom(
                    at.falls()
                            ? at
                            : changes.fallEnding(at)
                                    .or(() -> changes.greaterFallAfter(at))
                                    .orElse(at));
        }
        long next = Long.highestOneBit(above) * 2;
        double closing = at.slopeBelow() - at.slopeAbove();
        boolean staysAhead = closing * (next - above) < at.gainNanos();
        return cause == Cause.SWITCH_TOO_EARLY && staysAhead ? Long.highestOneBit(above) * FURTHEST : next;
    }

    private static List<Trial> settings(Break at, Verdict verdict, long limit, Observation seen) {
        if (seen.curve().tool() == Tool.PERFTEST && verdict.cause() == Cause.INLINE_LIMIT) {
            return List.of(new Trial("--inline_size=" + limit, "if the device allows it", "perftest's --help"));
        }
        boolean blocking = seen.libraries().contains(Library.OPEN_MPI)
                && seen.curve().experiment().goal() == Goal.LATENCY
                && seen.table().isEmpty();
        Remedy.Move move = new Remedy.Move(at.below().sizeBytes(), at.above().sizeBytes(), limit, blocking);
        return verdict.lever() == null ? List.of() : remedies(verdict.lever(), move, seen);
    }

    private static List<Trial> remedies(Lever lever, Remedy.Move move, Observation seen) {
        Map<String, Trial> trials = new LinkedHashMap<>();
        for (Remedy remedy : Remedies.of(lever, seen, each -> each.fits().test(move))) {
            String assignment = remedy.assignment(move.toBytes());
            trials.putIfAbsent(assignment, new Trial(assignment, remedy.applies(), remedy.source()));
        }
        return List.copyOf(trials.values());
    }

    private static String advice(Break at, Verdict verdict, long limit, boolean noSetting) {
        String size = Sizes.format(limit);
        String smallMessages = "frequent messages to " + Sizes.format(at.below().sizeBytes()) + " or less.";
        return switch (verdict.cause()) {
            case INLINE_LIMIT ->
                noSetting
                        ? "The limit is often the device's. Keep " + smallMessages
                        : "Raise the inline limit to " + size + ", or keep " + smallMessages;
            case FRAGMENTATION ->
                verdict.lever() == null
                        ? "Use a larger MTU if the whole path allows one, or keep " + smallMessages
                        : "Raise the buffer size to " + size + ".";
            case SWITCH_TOO_EARLY -> "Raise the threshold to " + size + ".";
            case SWITCH_TOO_LATE -> "Switch sooner: lower the threshold to " + size + ".";
            case STAGING -> "Let the NIC reach GPU memory itself (GPUDirect RDMA).";
            case INLINE_COPY -> "Send them from GPU memory as larger ones are, without the inline copy.";
            case SAG -> "Try another rendezvous scheme, or other fragments for staging.";
            case CACHE ->
                "No setting moves a cache. Send in pieces of "
                        + Sizes.format(at.below().sizeBytes()) + " if each can be used while it is still cached.";
            case UNKNOWN -> "Find the exact size of the break, and look for it among the library's limits.";
        };
    }
}
