package org.wireplan.cli.command;

import java.util.List;
import java.util.Optional;
import org.wireplan.plan.Plan;
import org.wireplan.profile.Part;
import org.wireplan.protocol.Reason;

/** Says why a plan has no choice. */
public final class NoChoice {
    private NoChoice() {}

    public static String headline(Plan plan) {
        String what = " carry this " + plan.operation().kind() + ".";
        String way = plan.operation().kind().isCollective() ? "algorithm" : "protocol";
        return switch (plan.chosenBy()) {
            case USER -> "The " + way + " asked for cannot" + what;
            case POLICY -> "The library would not" + what;
            case PLANNER, PIN -> "No " + way + " can" + what;
        };
    }

    /** Where nothing at all is usable, the part of the machine that rules out the most protocols. */
    public static Optional<String> cause(Plan plan) {
        if (!plan.candidates().isEmpty()) {
            return Optional.empty();
        }
        List<Reason> onlyProgress = List.of(new Reason.NeedsTarget());
        if (plan.rejected().stream().anyMatch(rejection -> rejection.reasons().equals(onlyProgress))) {
            return Optional.of("Every protocol that fits needs the target's CPU, and progress is none.");
        }
        Reason noGpu = new Reason.Lacks("gpu");
        if (plan.rejected().stream().anyMatch(rejection -> rejection.reasons().contains(noGpu))) {
            return Optional.of("The profile has no gpu section. Add one with --with "
                    + String.join(" or ", Part.GPU.names()) + ".");
        }
        return plan.commonestReason().map(most -> "The commonest reason: " + most.text() + ".");
    }
}
