package org.wireplan.tune;

import java.util.Locale;

/** Writes a tuning's advice for a POSIX shell. */
final class SettingsScript {
    private SettingsScript() {}

    static String of(Tuning tuning) {
        StringBuilder script = new StringBuilder();
        comment(
                script,
                "wireplan tune: " + tuning.scenario().library().name() + ", " + tuning.scenario() + ", transport "
                        + tuning.readings().transport());
        tuning.readings().inherited().forEach((name, value) -> comment(script, "Measured with " + name + "=" + value));
        if (tuning.settings().isEmpty()) {
            boolean unfinished = tuning.verdict() == Tuning.Verdict.UNFINISHED;
            comment(script, unfinished ? "Too few measurements to recommend a change." : "No change is recommended.");
            return script.toString();
        }
        String basis = tuning.confirmed() ? "Confirmed" : "Not confirmed by a run; on held-out repeats";
        comment(script, basis + ": " + figure(tuning.comparison().orElseThrow()));
        tuning.sideEffects().forEach(effect -> comment(script, "Side effect: " + figure(effect)));
        tuning.settings().forEach((name, value) -> script.append("export " + name + "=" + Command.quote(value) + "\n"));
        return script.toString();
    }

    private static String figure(Rematch comparison) {
        Ratio gain = comparison.gain();
        return String.format(
                Locale.ROOT,
                "%s at %.2fx the defaults' speed (%.2f to %.2f)",
                comparison.scenario(),
                gain.value(),
                gain.low(),
                gain.high());
    }

    /** A line break in a value would end the comment and start a command. */
    private static void comment(StringBuilder script, String text) {
        script.append("# ").append(text.replaceAll("\\p{Cntrl}", " ")).append('\n');
    }
}
