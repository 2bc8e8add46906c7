package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.wireplan.measurement.Curve;
import org.wireplan.profile.Key;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.profile.Provenance;

/** The inline limits. They are not optimised: each lies between the last size that went inline and the next one. */
final class InjectLimits {
    /** How far a fit may let inline messages go where no log says more. */
    private static final long WIDEST_BYTES = 4096;

    /** Both ends are possible limits. Headers are included, as in the profile. */
    private record Bracket(long low, long high) {
        boolean holds(long limit) {
            return low <= limit && limit <= high;
        }
    }

    private InjectLimits() {}

    /** The profile with limits wide enough for any size that these curves could have sent inline. */
    static ProfileDocument opened(ProfileDocument start, List<Curve> curves) {
        long largest = curves.stream()
                .flatMap(curve -> curve.points().stream()
                        .map(point ->
                                ProtocolTier.knownFor(curve, point.sizeBytes()).isInline() ? point.sizeBytes() : 0))
                .reduce(0L, Math::max);
        ProfileDocument opened = start;
        for (Key key : List.of(Key.NIC_SEND_INJECT_LIMIT, Key.NIC_INJECT_LIMIT)) {
            long wanted = Math.max(largest, Start.isFact(start, key) ? 0 : WIDEST_BYTES) + header(start, key);
            opened = opened.with(key, Math.min(1L << 30, Math.max(wanted, Start.number(start, key))), Provenance.SET);
        }
        return opened;
    }

    /** How many of the limits this hypothesis would have to change. */
    static int changes(Problem problem, Hypothesis hypothesis) {
        int changes = 0;
        for (int index = 0; index < problem.allSwitches().size(); index++) {
            SwitchPoints switches = problem.allSwitches().get(index);
            if (switches.tiers().get(0).isInline()) {
                Key key = key(switches.experiment().op());
                long payload = Start.number(problem.start(), key) - header(problem.start(), key);
                int inline = hypothesis.tiers().get(index).lastIndexOf(0) + 1;
                boolean wider = inline > 0 && switches.sizes().get(inline - 1) > payload;
                boolean narrower =
                        inline < switches.sizes().size() && switches.sizes().get(inline) <= payload;
                changes += wider || narrower ? 1 : 0;
            }
        }
        return changes;
    }

    static List<Parameter> of(Problem problem, Hypothesis hypothesis) {
        Optional<Bracket> write = bracket(problem, hypothesis, Key.NIC_INJECT_LIMIT);
        Optional<Bracket> send = bracket(problem, hypothesis, Key.NIC_SEND_INJECT_LIMIT);
        boolean oneLimit = problem.start()
                        .setting(Key.NIC_SEND_INJECT_LIMIT)
                        .orElseThrow()
                        .provenance()
                        .kind()
                == Provenance.Kind.DEFAULT;
        if (oneLimit && send.isPresent()) {
            Bracket both = write.map(other -> new Bracket(
                            Math.max(other.low(), send.get().low()),
                            Math.min(other.high(), send.get().high())))
                    .orElse(send.get());
            if (both.low() <= both.high()) {
                return List.of(parameter(problem.start(), Key.NIC_INJECT_LIMIT, both));
            }
        }
        List<Parameter> limits = new ArrayList<>();
        write.ifPresent(found -> limits.add(parameter(problem.start(), Key.NIC_INJECT_LIMIT, found)));
        send.ifPresent(found -> limits.add(parameter(problem.start(), Key.NIC_SEND_INJECT_LIMIT, found)));
        return limits;
    }

    /** A library may stop short of the device's limit, so a limit that is a fact is never lowered. */
    private static Parameter parameter(ProfileDocument start, Key key, Bracket bracket) {
        long given = Start.number(start, key);
        boolean closed = bracket.high() < Long.MAX_VALUE;
        boolean keep = bracket.holds(given) || (Start.isFact(start, key) && given > bracket.low());
        long value = keep ? given : bracket.low();
        return new Parameter(
                key,
                0,
                Long.MAX_VALUE,
                (double) value,
                (double) bracket.low(),
                (double) (closed ? Math.max(value, bracket.high()) : value),
                closed && bracket.holds(value));
    }

    private static Optional<Bracket> bracket(Problem problem, Hypothesis hypothesis, Key key) {
        Optional<Long> stated = problem.curves().stream()
                .filter(curve -> key(curve.experiment().op()) == key)
                .map(curve -> curve.stated().inlineBytes())
                .filter(Objects::nonNull)
                .filter(bytes -> bytes > 0)
                .max(Long::compare);
        long header = header(problem.start(), key);
        if (stated.isPresent()) {
            return Optional.of(new Bracket(stated.get() + header, stated.get() + header));
        }
        List<Long> inline = new ArrayList<>();
        List<Long> sizes = new ArrayList<>();
        for (int index = 0; index < problem.samples().size(); index++) {
            Sample sample = problem.samples().get(index);
            if (key(sample.curve().experiment().op()) == key) {
                (problem.tier(index, hypothesis).isInline() ? inline : sizes).add(sample.sizeBytes());
            }
        }
        return inline.stream()
                .max(Long::compare)
                .map(last -> new Bracket(
                        last + header,
                        sizes.stream()
                                .filter(size -> size > last)
                                .min(Long::compare)
                                .map(next -> next - 1 + header)
                                .orElse(Long.MAX_VALUE)));
    }

    private static Key key(OperationKind op) {
        return op == OperationKind.SEND ? Key.NIC_SEND_INJECT_LIMIT : Key.NIC_INJECT_LIMIT;
    }

    private static long header(ProfileDocument document, Key key) {
        return key == Key.NIC_SEND_INJECT_LIMIT ? Start.number(document, Key.AM_HEADER) : 0;
    }
}
