package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.wireplan.knob.Knob;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.FitRecord;
import org.wireplan.profile.FitRecord.Covered;
import org.wireplan.profile.Goal;
import org.wireplan.profile.Memory;
import org.wireplan.profile.OperationKind;
import org.wireplan.profile.Peer;

/** What a profile records of its fit, and the interval that this gives a prediction. */
final class Coverage {
    /** The factor for a protocol, or an operation, that no measurement ran. */
    private static final double UNMEASURED = 3;

    private record Kind(OperationKind op, Goal goal, Memory memory, Peer peer, String protocol) {
        /** Without a library's rules, the protocols are only those that explain the curve best. */
        static Kind of(Experiment experiment, String protocol) {
            return new Kind(
                    experiment.op(),
                    experiment.goal(),
                    experiment.onGpu() ? Memory.GPU : Memory.HOST,
                    Setups.peer(experiment),
                    experiment.environment().policy() == null ? "" : protocol);
        }
    }

    private Coverage() {}

    static FitRecord of(Score score, List<String> doubts) {
        Map<Kind, List<Score.Row>> rows = new LinkedHashMap<>();
        for (Score.Scored scored : score.curves()) {
            Experiment experiment = scored.curve().experiment();
            if (experiment.activity() == Experiment.Activity.OPERATION && experiment.blocks() == null) {
                scored.rows()
                        .forEach(row -> rows.computeIfAbsent(
                                        Kind.of(experiment, row.protocol()), kind -> new ArrayList<>())
                                .add(row));
            }
        }
        List<Covered> covered = new ArrayList<>();
        rows.forEach((kind, own) -> {
            LongSummaryStatistics sizes =
                    own.stream().mapToLong(Score.Row::sizeBytes).summaryStatistics();
            covered.add(new Covered(
                    kind.op,
                    kind.goal,
                    kind.memory,
                    kind.peer,
                    kind.protocol,
                    sizes.getMin(),
                    sizes.getMax(),
                    rounded(Score.Errors.of(own).p90())));
        });
        Optional<Curve> baseline = score.curves().stream()
                .map(Score.Scored::curve)
                .filter(curve -> curve.environment().policy() != null)
                .min(Comparator.comparingInt(
                        curve -> curve.environment().variables().size()));
        Optional<LibraryPolicy> policy =
                baseline.map(curve -> curve.environment().policy());
        SortedMap<String, String> settings =
                new TreeMap<>(policy.map(LibraryPolicy::settings).orElse(Map.of()));
        policy.ifPresent(own -> own.library().knobs().stream()
                .filter(knob -> knob.kind() == Knob.Kind.USAGE)
                .forEach(knob -> settings.remove(knob.name())));
        return new FitRecord(
                rounded(score.errors().median()),
                rounded(score.errors().max()),
                doubts,
                policy.map(LibraryPolicy::name).orElse(""),
                settings,
                covered,
                List.of());
    }

    static OptionalDouble spread(@Nullable FitRecord fit, Experiment experiment, String protocol, long sizeBytes) {
        if (fit == null) {
            return OptionalDouble.empty();
        }
        Kind kind = Kind.of(experiment, protocol);
        return OptionalDouble.of(fit.of(kind.op, kind.goal, kind.memory, kind.peer).stream()
                .filter(range -> range.protocol().equals(kind.protocol))
                .mapToDouble(range -> range.spreadAt(sizeBytes))
                .min()
                .orElse(UNMEASURED));
    }

    private static double rounded(double fraction) {
        return Math.rint(1000 * fraction) / 1000;
    }
}
