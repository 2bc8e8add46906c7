package org.wireplan.knob;

import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A knob as a way to move a lever.
 *
 * @param scope what must all hold of a transfer for the knob to act on it
 * @param source where its name and meaning were checked
 * @param applies what else it depends on, in words; empty for nothing
 * @param fits whether it can make a move
 * @param value the number to set, from the largest payload that is to stay below the limit
 * @param fixed the value where it takes no size; otherwise empty
 */
public record Remedy(
        Knob<?> knob,
        Lever lever,
        Set<Scope> scope,
        String source,
        String applies,
        Predicate<Move> fits,
        LongUnaryOperator value,
        String fixed) {
    /** A fact about a transfer. */
    public enum Scope {
        REMOTE,
        NODE,
        SEND,
        RMA,
        HOST,
        GPU,
        /** The log shows one of UCX's lanes that go through verbs, and not straight to the device. */
        VERBS_LANE
    }

    /**
     * A step between two sizes of a curve, which is to move to {@code toBytes}.
     *
     * @param byBlockingSend it was measured with Open MPI's blocking send, and no table says what switches there
     */
    public record Move(long belowBytes, long aboveBytes, long toBytes, boolean byBlockingSend) {
        public boolean raises() {
            return toBytes > belowBytes;
        }

        /** Whether the step can be that of a protocol that ends at this size. */
        public boolean isAfter(long lastBytes) {
            return belowBytes <= lastBytes && lastBytes < aboveBytes;
        }
    }

    public static Remedy of(Knob<?> knob, Lever lever, String source, Scope... scope) {
        return new Remedy(knob, lever, Set.of(scope), source, "", move -> true, LongUnaryOperator.identity(), "");
    }

    /** How {@code applies} starts for a knob that acts only beside the one listed before it. */
    public static final String WITH_IT = "with it";

    /** Puts a condition before those that it has. */
    public Remedy where(String condition, Scope... narrower) {
        Set<Scope> both = Stream.concat(scope.stream(), Stream.of(narrower)).collect(Collectors.toUnmodifiableSet());
        return new Remedy(knob, lever, both, source, (condition + " " + applies).strip(), fits, value, fixed);
    }

    public Remedy only(Predicate<Move> moves) {
        return new Remedy(knob, lever, scope, source, applies, fits.and(moves), value, fixed);
    }

    /** For a knob that counts a header with the payload. */
    public Remedy counting(long headerBytes) {
        return sized(bytes -> bytes + headerBytes);
    }

    public Remedy sized(LongUnaryOperator number) {
        return new Remedy(knob, lever, scope, source, applies, fits, number, fixed);
    }

    public Remedy setTo(String text) {
        return new Remedy(knob, lever, scope, source, applies, fits, value, text);
    }

    /** {@code NAME=VALUE}, for a limit that is to move to this size. */
    public String assignment(long sizeBytes) {
        return knob.name() + "=" + (fixed.isEmpty() ? Long.toString(value.applyAsLong(sizeBytes)) : fixed);
    }
}
