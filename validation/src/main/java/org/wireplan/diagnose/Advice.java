package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.wireplan.diagnose.Causes.Verdict;
import org.wireplan.diagnose.Cliff.Setting;
import org.wireplan.knob.Lever;
import org.wireplan.knob.Remedy;
import org.wireplan.knob.Remedy.Scope;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Tool;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;
import org.wireplan.units.Sizes;

/** Turns a break and its cause into something to try, and a run that would show whether it helped. */
final class Advice {
    /** A trend is not trusted further than this many times the size at which it was seen. */
    private static final long FURTHEST = 4;

    private Advice() {}

    static Cliff on(Break at, Verdict verdict, ChangePoints changes, Setup setup) {
        long limit = limit(at, verdict.cause(), changes);
        List<Setting> settings = settings(at, verdict, limit, setup);
        String advice = advice(at, verdict, limit, settings.isEmpty());
        if (settings.isEmpty() && verdict.lever() != null && !setup.libraries().isEmpty()) {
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
                        : Rerun.withLimitAt(limit, at, setup.curve()));
    }

    /** The size to which the limit should move. */
    private static long limit(Break at, Cause cause, ChangePoints changes) {
        long above = at.above().sizeBytes();
        if (cause == Cause.SWITCH_TOO_LATE) {
            return changes.slowFrom(at.falls() ? at : changes.fallEnding(at).orElse(at));
        }
        long next = Long.highestOneBit(above) * 2;
        double closing = at.slopeBelow() - at.slopeAbove();
        boolean staysAhead = closing * (next - above) < at.gainNanos();
        return cause == Cause.SWITCH_TOO_EARLY && staysAhead ? Long.highestOneBit(above) * FURTHEST : next;
    }

    private static List<Setting> settings(Break at, Verdict verdict, long limit, Setup setup) {
        if (setup.curve().tool() == Tool.PERFTEST && verdict.cause() == Cause.INLINE_LIMIT) {
            return List.of(new Setting("--inline_size=" + limit, "if the device allows it", "perftest's --help"));
        }
        boolean blocking = setup.libraries().contains(Library.OPEN_MPI)
                && setup.curve().experiment().goal() == Goal.LATENCY
                && setup.table().isEmpty();
        Remedy.Move move = new Remedy.Move(at.below().sizeBytes(), at.above().sizeBytes(), limit, blocking);
        return verdict.lever() == null ? List.of() : remedies(verdict.lever(), move, setup);
    }

    /** Where a log shows a library that others run over, an MPI library above it leaves the choice to that one. */
    private static List<Setting> remedies(Lever lever, Remedy.Move move, Setup setup) {
        Experiment experiment = setup.curve().experiment();
        Set<Scope> facts = EnumSet.of(
                setup.peer() == Peer.REMOTE ? Scope.REMOTE : Scope.NODE,
                experiment.op() == OperationKind.SEND ? Scope.SEND : Scope.RMA,
                experiment.onGpu() ? Scope.GPU : Scope.HOST);
        if (setup.table().stream()
                .flatMap(table -> table.ranges().stream())
                .anyMatch(range -> range.lanes().matches(".*(_verbs|srd)/.*"))) {
            facts.add(Scope.VERBS_LANE);
        }
        List<Remedy> beneath = new ArrayList<>();
        List<Remedy> above = new ArrayList<>();
        for (Library library : setup.libraries()) {
            library.remedies().stream()
                    .filter(remedy -> remedy.lever() == lever
                            && facts.containsAll(remedy.scope())
                            && remedy.fits().test(move))
                    .forEach((library.runsOverOthers() ? above : beneath)::add);
        }
        Map<String, Setting> settings = new LinkedHashMap<>();
        for (Remedy remedy : beneath.isEmpty() ? above : beneath) {
            String assignment = remedy.assignment(move.toBytes());
            settings.putIfAbsent(assignment, new Setting(assignment, remedy.applies(), remedy.source()));
        }
        return List.copyOf(settings.values());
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
            case CACHE ->
                "No setting moves a cache. Send in pieces of "
                        + Sizes.format(at.below().sizeBytes()) + " if each can be used while it is still cached.";
            case UNKNOWN -> "Find the exact size of the break, and look for it among the library's limits.";
        };
    }
}
