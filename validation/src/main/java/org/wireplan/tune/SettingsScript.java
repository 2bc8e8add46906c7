package org.wireplan.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.wireplan.advice.Ratio;
import org.wireplan.advice.Verdicts;
import org.wireplan.export.ShellFile;

/** Writes a tuning's advice for a POSIX shell. */
final class SettingsScript {
    private SettingsScript() {}

    static String of(Tuning tuning) {
        List<String> comments = new ArrayList<>();
        comments.add("wireplan tune: " + tuning.scenario().libraryName() + ", " + tuning.scenario() + ", transport "
                + tuning.readings().transport());
        tuning.readings().inherited().forEach((name, value) -> comments.add("Measured with " + name + "=" + value));
        if (tuning.settings().isEmpty()) {
            boolean unfinished = tuning.verdict() == Tuning.Verdict.UNFINISHED;
            comments.add(unfinished ? "Too few measurements to recommend a change." : "No change is recommended.");
            if (tuning.verdict() == Tuning.Verdict.LOSES_ELSEWHERE) {
                comments.add("The best settings are left out, since "
                        + Verdicts.harm(tuning.losses().get(0)) + ".");
            }
        } else {
            String basis = tuning.confirmed() ? "Confirmed" : "Not confirmed by a run; on held-out repeats";
            comments.add(basis + ": " + figure(tuning.comparison().orElseThrow()));
            tuning.sideEffects().forEach(effect -> comments.add("Side effect: " + figure(effect)));
        }
        return ShellFile.of(comments, tuning.settings());
    }

    private static String figure(PairedComparison comparison) {
        Ratio gain = comparison.gain();
        return String.format(
                Locale.ROOT,
                "%s at %.2fx the defaults' speed (%.2f to %.2f)",
                comparison.scenario(),
                gain.value(),
                gain.low(),
                gain.high());
    }
}
