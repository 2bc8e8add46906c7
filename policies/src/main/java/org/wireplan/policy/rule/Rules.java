package org.wireplan.policy.rule;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.wireplan.knob.Knob;
import org.wireplan.operation.Operation;
import org.wireplan.plan.CollectivePolicy;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;

/** One library's way of choosing, under one setting of its knobs. */
public interface Rules {
    /** What the library does, unless it throws a {@link Refusal}. */
    Pick pick(SizeQuery query);

    /** The same for a transfer of one of its collectives. */
    default Pick carry(SizeQuery query) {
        return pick(query);
    }

    default Optional<CollectivePolicy> collectives() {
        return Optional.empty();
    }

    /** The operation as it runs under this library, which may bring a progress thread. */
    default Operation prepare(Operation op) {
        return op;
    }

    /** What else a user should know of the library's set-up on this machine, such as a knob that is set in vain. */
    default List<String> notes(HardwareProfile machine) {
        return List.of();
    }

    /** Whether a search for better settings may try this knob. */
    default boolean offers(Knob<?> knob, HardwareProfile machine) {
        return true;
    }

    /** The settings without which the library would ignore the others, or take them another way. */
    default Map<String, String> required() {
        return Map.of();
    }

    /** The knobs that say how a program calls the library when it has this goal. */
    default Map<String, String> usage(Goal goal) {
        return Map.of();
    }

    /** Sentences on the version and the layers that the rules stand for on this machine. */
    default List<String> premises(HardwareProfile machine) {
        return List.of();
    }
}
