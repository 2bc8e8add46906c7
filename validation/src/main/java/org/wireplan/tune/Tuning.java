package org.wireplan.tune;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wireplan.advice.Effect;
import org.wireplan.advice.Recommendation;
import org.wireplan.calibrate.Calibration;
import org.wireplan.profile.ProfileDocument;

/**
 * What a tuning found.
 *
 * @param proposal the best settings by the fitted costs, whether or not they held up
 * @param changes where they select another protocol than the defaults do
 * @param comparison the proposal against the defaults
 * @param sideEffects the same for the other goal, and for each other operation that they move
 * @param notes what hung, failed or was left out
 */
public record Tuning(
        Scenario scenario,
        Verdict verdict,
        Optional<Recommendation> proposal,
        List<ProtocolChange> changes,
        Optional<PairedComparison> comparison,
        List<PairedComparison> sideEffects,
        Readings readings,
        List<String> notes) {

    public Tuning {
        changes = List.copyOf(changes);
        sideEffects = List.copyOf(sideEffects);
        notes = List.copyOf(notes);
    }

    /** How far the measurements bear a change out. */
    public enum Verdict {
        /** The settings beat the defaults in runs of their own. */
        CONFIRMED,
        /** The choice beat the defaults on saved repeats that were left out of the fit. It has not been run. */
        HELD_OUT,
        /** By the fitted costs, no setting beats the defaults. */
        NOTHING_TO_GAIN,
        /** The best settings did not clearly beat the defaults. */
        WITHIN_NOISE,
        /** They did, but another operation or goal loses by them. */
        LOSES_ELSEWHERE,
        /** There were too few measurements to decide. */
        UNFINISHED
    }

    /** The variables to set. Empty means that no change is recommended. */
    public Map<String, String> settings() {
        return isAdvice() ? proposal.orElseThrow().settings() : Map.of();
    }

    /** How many times faster the recommended settings are than the defaults: 1 if there are none. */
    public double gain() {
        return isAdvice() ? comparison.orElseThrow().gain().value() : 1;
    }

    /** The side effects that speak against the settings, the worst first. */
    public List<Effect> losses() {
        return losses(scenario, sideEffects);
    }

    /** The other goal must be seen to hold. Other operations get fewer rounds, so there a loss must be clear. */
    static List<Effect> losses(Scenario tuned, List<PairedComparison> sideEffects) {
        return sideEffects.stream()
                .map(PairedComparison::effect)
                .filter(effect -> effect.op() == tuned.op() ? !effect.isHarmless() : effect.isClearLoss())
                .sorted(Comparator.comparingDouble(effect -> effect.gain().value()))
                .toList();
    }

    /** Whether the settings won in runs of their own. */
    public boolean confirmed() {
        return verdict == Verdict.CONFIRMED;
    }

    /** The recommended settings as a file that a POSIX shell can source. */
    public String script() {
        return SettingsScript.of(this);
    }

    /**
     * Fits a profile to the library's times under the recommended settings, which come nearest to what the machine can
     * do. {@link Readings#nearestProfile} names a good start.
     */
    public Calibration calibrate(ProfileDocument start) {
        return Calibration.of(readings.curves(Settings.DEFAULTS.with(settings())), start);
    }

    private boolean isAdvice() {
        return verdict == Verdict.CONFIRMED || verdict == Verdict.HELD_OUT;
    }
}
