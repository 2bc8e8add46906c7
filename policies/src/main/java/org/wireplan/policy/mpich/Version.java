package org.wireplan.policy.mpich;

import java.util.List;
import java.util.Optional;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.policy.rule.KnobValues;

/**
 * The release whose rules apply.
 *
 * @param chosenBy the variable that selected 4.3, where no version was given
 */
record Version(long number, Optional<Knob<?>> chosenBy) {
    private static final List<Knob<?>> GONE = List.of(
            MpichKnobs.MAX_MESSAGE, MpichKnobs.GPU_PIPELINE, MpichKnobs.GPU_PIPELINE_FROM, MpichKnobs.GPU_CHUNK);
    private static final List<Knob<?>> UNREAD = List.of(MpichKnobs.STRIPING, MpichKnobs.STRIPE_FROM);
    private static final List<Knob<?>> NEW = List.of(MpichKnobs.RENDEZVOUS, MpichKnobs.CHUNK);

    /** Throws an {@code InputException} for a variable that the version does not have. */
    static Version of(KnobValues knobs) {
        Optional<Knob<?>> old = knobs.isGiven(MpichKnobs.VERSION) ? Optional.empty() : firstGiven(GONE, knobs);
        Version version = new Version(old.isPresent() ? 439 : knobs.get(MpichKnobs.VERSION), old);
        firstGiven(version.isFive() ? GONE : NEW, knobs).ifPresent(knob -> {
            throw new InputException(knob.name() + " does not exist in MPICH " + version
                    + old.map(by -> ", the only version that has " + by.name()).orElse("") + "."
                    + (version.isFive() ? " Leave it out, or give version=4.3." : ""));
        });
        return version;
    }

    boolean isFive() {
        return number >= 500;
    }

    /** Up to 5.0.1, a put with a request was injected like any other. */
    boolean injectsRequests() {
        return number < 502;
    }

    boolean reads(Knob<?> knob) {
        return isFive() ? !GONE.contains(knob) && !UNREAD.contains(knob) : !NEW.contains(knob);
    }

    private static Optional<Knob<?>> firstGiven(List<Knob<?>> among, KnobValues knobs) {
        return among.stream().filter(knob -> knobs.isGiven(knob)).findFirst();
    }

    @Override
    public String toString() {
        return isFive() ? "5.0" : "4.3";
    }
}
