package org.wireplan.explain;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Setting;

/**
 * How an outcome depends on each number in a profile, changed by itself.
 *
 * @param parameters those that change the time or the choice, the one most worth improving first
 */
public record Sensitivity(Outcome outcome, List<Parameter> parameters) {
    /** An estimate is taken to be right within this factor, up or down. */
    public static final double ESTIMATE_FACTOR = 1.25;

    /** How far a value is moved in search of another choice. */
    public static final double REACH = 10;

    static final double ROUNDING = 1e-9;

    /**
     * One number of the profile.
     *
     * @param gain the fraction of the time that is saved if it is twice as good: half the time, or twice the bandwidth
     * @param below the nearest lower value at which the choice changes
     * @param above the nearest higher one
     */
    public record Parameter(Setting setting, double gain, Optional<Flip> below, Optional<Flip> above) {
        /** The change of choice that needs the smaller error. */
        Optional<Flip> nearest() {
            return Stream.concat(below.stream(), above.stream()).min(Comparator.comparingDouble(Flip::distance));
        }
    }

    /**
     * A change of choice.
     *
     * @param factor what the value must be multiplied by
     * @param operation the index of the first operation that changes its protocol
     * @param to {@code none} if no protocol is left
     */
    public record Flip(double factor, int operation, String from, String to) {
        double distance() {
            return Math.max(factor, 1 / factor);
        }
    }

    public Sensitivity {
        parameters = List.copyOf(parameters);
    }

    /** Empty if the machine cannot do it. */
    public static Optional<Sensitivity> of(Question question, ProfileDocument machine) {
        return of(question, machine, setting -> REACH);
    }

    /** Quicker: it looks for other choices only around estimates, and only within {@link #ESTIMATE_FACTOR}. */
    public static Optional<Sensitivity> brief(Question question, ProfileDocument machine) {
        return of(question, machine, setting -> Estimates.is(setting) ? ESTIMATE_FACTOR : 1);
    }

    private static Optional<Sensitivity> of(
            Question question, ProfileDocument machine, ToDoubleFunction<Setting> reach) {
        return question.on(machine.profile()).map(outcome -> {
            Variations variations = Variations.of(question, machine);
            FlipSearch search = new FlipSearch(variations, outcome);
            List<Parameter> parameters = machine.settings().stream()
                    .filter(Estimates::scales)
                    .map(setting -> new Parameter(
                            setting,
                            gain(variations, setting.key()),
                            search.below(setting.key(), reach.applyAsDouble(setting)),
                            search.above(setting.key(), reach.applyAsDouble(setting))))
                    .filter(each -> each.gain() != 0 || each.nearest().isPresent())
                    .sorted(Comparator.comparingDouble(Parameter::gain).reversed())
                    .toList();
            return new Sensitivity(outcome, parameters);
        });
    }

    /** The estimates that the choice hangs on, the one with the least room first. */
    public List<DecisiveEstimate> decisiveEstimates() {
        return parameters.stream()
                .filter(each -> Estimates.is(each.setting()))
                .flatMap(each -> each
                        .nearest()
                        .map(flip -> new DecisiveEstimate(each.setting().key(), flip))
                        .stream())
                .filter(estimate -> estimate.flip().distance() <= ESTIMATE_FACTOR)
                .sorted(Comparator.comparingDouble(estimate -> estimate.flip().distance()))
                .toList();
    }

    private static double gain(Variations variations, Key key) {
        double gain = 1 - variations.nanosWith(key, Variations.TWICE) / variations.nanos();
        return Double.isFinite(gain) && Math.abs(gain) > ROUNDING ? gain : 0;
    }
}
