package org.wireplan.diagnose;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.wireplan.measurement.Point;

/**
 * A break in a curve, between two measured sizes.
 *
 * @param falls whether the time drops there; if not, it steps up
 * @param factor the time on the slow side over what the fast side's trend gives for that size
 * @param gainNanos what the slow side's size would save if it followed that trend
 * @param explanation the cause in a sentence, with its evidence
 * @param advice what to do about it, in words
 * @param trials the variables that might do so, the likeliest first. They are to be timed, and are not yet advice
 * @param rerun a run that would confirm the cause
 */
public record Cliff(
        Point below,
        Point above,
        boolean falls,
        double factor,
        double gainNanos,
        Cause cause,
        String explanation,
        String advice,
        List<Trial> trials,
        String rerun) {

    /** A sag costs at every larger size, so it comes before any step. */
    public static final Comparator<Cliff> GREATEST_FIRST = Comparator.comparing(
                    (Cliff cliff) -> cliff.cause != Cause.SAG)
            .thenComparing(Cliff::factor, Comparator.reverseOrder());

    /**
     * A library's variable with a value to try.
     *
     * @param applies when it has an effect; empty for always
     * @param source where its name and meaning were checked
     */
    public record Trial(String assignment, String applies, String source) {
        @Override
        public String toString() {
            return applies.isEmpty() ? assignment : assignment + " (" + applies + ")";
        }
    }

    public Cliff {
        trials = List.copyOf(trials);
    }

    /** Where advised settings have one of its variables, they are what to try. */
    Cliff following(Map<String, String> settings) {
        List<Trial> advised = trials.stream()
                .flatMap(trial -> settings.entrySet().stream()
                        .filter(setting -> trial.assignment.startsWith(setting.getKey() + "="))
                        .map(setting -> new Trial(setting.toString(), trial.applies, trial.source)))
                .distinct()
                .toList();
        return advised.isEmpty()
                ? this
                : new Cliff(
                        below,
                        above,
                        falls,
                        factor,
                        gainNanos,
                        cause,
                        explanation,
                        "Take the settings below.",
                        advised,
                        rerun);
    }
}
