package org.wireplan.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.wireplan.input.InputException;
import org.wireplan.knob.Knob;
import org.wireplan.policy.LibraryPolicy;

/** One knob at one value. */
public record KnobChange(Knob<?> knob, String value) {
    /** Every value worth trying of the knobs that {@code allowed} admits. */
    static List<KnobChange> all(LibraryPolicy policy, Predicate<Knob<?>> allowed) {
        List<KnobChange> candidates = new ArrayList<>();
        for (Knob<?> knob : policy.library().knobs()) {
            if (allowed.test(knob)) {
                knob.trials().forEach(value -> candidates.add(new KnobChange(knob, value)));
            }
        }
        return candidates;
    }

    /** Empty if the value does not go with the policy's other knobs. */
    Optional<LibraryPolicy> on(LibraryPolicy policy) {
        try {
            return Optional.of(policy.with(knob.name(), value));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return knob.name() + "=" + value;
    }
}
