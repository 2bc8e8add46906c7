package org.wireplan.validate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Plan;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.protocol.Reason;
import org.wireplan.words.Counted;

/**
 * A part of a sweep that a machine cannot do.
 *
 * @param what such as "GPU memory", or "am/long on efa"
 * @param reason that of the first case, where they differ
 */
public record Skipped(String what, String reason) {
    /** Where a machine lacks what an operation's circumstances take for granted, so that it cannot even be planned. */
    static Optional<Skipped> situation(Operation op, HardwareProfile machine) {
        if (op.touchesGpu() && machine.gpu() == null) {
            return Optional.of(new Skipped("GPU memory", machine.name() + " has no gpu section"));
        }
        if (op.conditions().target().progressThread() && machine.host().progressWakeup() == null) {
            return Optional.of(
                    new Skipped("a progress thread", machine.name() + " has no host.progress_thread.wakeup"));
        }
        return Optional.empty();
    }

    /** A schedule that runs on the machine that it was planned for, but not on this one. */
    static Skipped schedule(Trial failed, HardwareProfile machine) {
        return new Skipped(
                failed.protocol() + " on " + machine.name(),
                failed.problems().get(0).replaceAll("^\\S+ was aborted: |\\.$", ""));
    }

    /** Plans without a candidate, grouped by the key of the profile that is most to blame. */
    static List<Skipped> impossible(List<Plan> plans) {
        Map<Optional<String>, List<Plan>> byKey = plans.stream()
                .collect(Collectors.groupingBy(
                        plan -> plan.commonestReason().map(Reason.InProfile::key),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byKey.values().stream().map(Skipped::allOf).toList();
    }

    private static Skipped allOf(List<Plan> plans) {
        String kinds = plans.stream()
                .map(plan -> plan.operation().kind().toString())
                .distinct()
                .collect(Collectors.joining(", "));
        return new Skipped(
                Counted.of(plans.size(), "case") + " of " + kinds,
                plans.get(0).commonestReason().map(Reason::text).orElse("no protocol suits them"));
    }
}
