package org.wireplan.knob;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A knob as a way to move a lever.
 *
 * @param scope what must all hold of a transfer for the knob to act on it
 * @param source where its name and meaning were checked
 * @param applies what else it depends on, in words; empty for nothing
 * @param value empty where it takes a size
 */
public record Remedy(Knob<?> knob, Lever lever, Set<Scope> scope, String source, String applies, String value) {
    /** A fact about a transfer. */
    public enum Scope {
        REMOTE,
        NODE,
        SEND,
        RMA,
        HOST,
        GPU
    }

    public static Remedy of(Knob<?> knob, Lever lever, String source, Scope... scope) {
        return new Remedy(knob, lever, Set.of(scope), source, "", "");
    }

    /** Puts a condition before those that it has. */
    public Remedy where(String condition, Scope... narrower) {
        Set<Scope> both = Stream.concat(scope.stream(), Stream.of(narrower)).collect(Collectors.toUnmodifiableSet());
        return new Remedy(knob, lever, both, source, (condition + " " + applies).strip(), value);
    }

    public Remedy setTo(String fixed) {
        return new Remedy(knob, lever, scope, source, applies, fixed);
    }

    /** {@code NAME=VALUE}, for a limit that is to move to this size. */
    public String assignment(long sizeBytes) {
        return knob.name() + "=" + (value.isEmpty() ? Long.toString(sizeBytes) : value);
    }
}
