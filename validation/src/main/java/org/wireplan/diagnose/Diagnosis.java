package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Observation;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.policy.Library;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Peer;

/**
 * What is wrong with some measured curves, and what to set.
 *
 * <pre>{@code Diagnosis.of(Measurements.read(Path.of("osu_latency.txt"))).cliffs() }</pre>
 */
public record Diagnosis(
        List<Finding> findings,
        List<Contest> contests,
        Prescription prescription,
        List<GpuRatio> gpuRatios,
        List<ProtocolTable> protocolTables) {
    /** OSU prints a latency in steps of 10 ns, and no protocol's fixed cost is as small as a few of those. */
    private static final double LEAST_STEP_NANOS = 50;

    /**
     * What a log may not say. Empty and null leave it to the log.
     *
     * @param peer whether the two ranks shared a node
     * @param machine on which to follow the library's rules for operations that no log timed
     * @param allowLoss whether settings may be advised although something else loses by them, or may
     */
    public record Options(
            Set<Library> libraries,
            @Nullable Peer peer,
            Network network,
            @Nullable HardwareProfile machine,
            boolean allowLoss) {
        public static final Options FROM_THE_LOG = of(Set.of(), null);

        public Options {
            libraries = Set.copyOf(libraries);
        }

        /** With nothing known of the machine. */
        public static Options of(Set<Library> libraries, @Nullable Peer peer) {
            return new Options(libraries, peer, Network.UNKNOWN, null, false);
        }
    }

    /**
     * One curve's level, its cliffs, and apart from them its lone outliers.
     *
     * @param erratic whether the curve is too noisy to show any cliff
     * @param notes what was assumed, and what limits the search
     */
    public record Finding(
            Observation observation,
            Level level,
            List<Cliff> cliffs,
            List<Outlier> outliers,
            boolean erratic,
            List<String> notes) {
        public Finding {
            cliffs = List.copyOf(cliffs);
            outliers = List.copyOf(outliers);
            notes = List.copyOf(notes);
        }

        Finding following(Map<String, String> settings) {
            return new Finding(
                    observation,
                    level,
                    cliffs.stream().map(cliff -> cliff.following(settings)).toList(),
                    outliers,
                    erratic,
                    notes);
        }

        /** Its times. */
        public Curve curve() {
            return observation.curve();
        }
    }

    /** A point off the curve whose removal leaves the curve smooth. */
    public record Outlier(Point point, double expectedNanos) {}

    public Diagnosis {
        findings = List.copyOf(findings);
        contests = List.copyOf(contests);
        gpuRatios = List.copyOf(gpuRatios);
        protocolTables = List.copyOf(protocolTables);
    }

    /** Takes the library and the peer from the logs. */
    public static Diagnosis of(Measurements measurements) {
        return of(measurements, Options.FROM_THE_LOG);
    }

    /** Throws an {@code InputException} if there is neither a curve nor a protocol table. */
    public static Diagnosis of(Measurements measurements, Options options) {
        if (measurements.protocolTables().isEmpty()) {
            measurements.requireCurves();
        }
        List<Finding> findings = Observation.all(measurements, options.libraries(), options.peer()).stream()
                .map(seen -> examine(seen, options.network()))
                .toList();
        List<Curve> curves = findings.stream().map(Finding::curve).toList();
        Prescription prescription = Prescription.of(findings, options);
        return new Diagnosis(
                findings.stream()
                        .map(finding ->
                                finding.following(prescription.recommendation().settings()))
                        .toList(),
                Contest.among(curves),
                prescription,
                GpuRatio.among(curves),
                measurements.protocolTables());
    }

    /** One curve's cliffs and outliers, from its shape alone. */
    public static Finding examine(Curve curve) {
        return examine(
                new Observation(
                        curve, List.of(), curve.environment().stack(), Peer.REMOTE, Optional.empty(), List.of()),
                Network.UNKNOWN);
    }

    /** Every curve's cliffs. */
    public List<Cliff> cliffs() {
        return findings.stream().flatMap(finding -> finding.cliffs().stream()).toList();
    }

    /**
     * The worst of the curves under the fewest variables, which are the user's starting point. Where host memory is
     * slow too, that comes before the GPU's.
     */
    public Level level() {
        int fewest = findings.stream()
                .mapToInt(finding -> finding.curve().environment().variables().size())
                .min()
                .orElse(0);
        return findings.stream()
                .filter(finding -> finding.curve().environment().variables().size() == fewest)
                .min(Comparator.comparing((Finding finding) -> finding.level().verdict())
                        .thenComparing(finding -> finding.curve().experiment().onGpu()))
                .map(Finding::level)
                .orElse(Level.unknown("There is no curve."));
    }

    private static Finding examine(Observation seen, Network network) {
        ChangePoints changes = ChangePoints.of(seen.curve().points());
        Level level = Levels.of(seen, network);
        List<String> notes = new ArrayList<>(seen.curve().notes());
        notes.addAll(changes.caveats());
        List<Break> breaks = changes.breaks().stream()
                .filter(at -> Causes.canBe(at, seen)
                        && (!seen.sharesMemory()
                                || seen.experiment().goal() != Goal.LATENCY
                                || at.gainNanos() >= LEAST_STEP_NANOS))
                .toList();
        // On the host, a sag with steps in it is told by those.
        Optional<Break> sag = changes.sag()
                .filter(at -> seen.experiment().onGpu()
                        || breaks.stream()
                                .noneMatch(step ->
                                        step.below().sizeBytes() >= at.below().sizeBytes()));
        List<Cliff> cliffs = Stream.concat(
                        breaks.stream()
                                .filter(at -> sag.isEmpty()
                                        || at.below().sizeBytes()
                                                < sag.get().below().sizeBytes())
                                .map(at -> Advice.on(at, Causes.of(at, changes, seen), changes, seen, level.isLow())),
                        sag.stream().map(at -> Advice.on(at, Causes.ofSag(at, seen), changes, seen, level.isLow())))
                .toList();
        if (!cliffs.isEmpty() || level.isLow()) {
            notes.addAll(seen.assumptions());
        }
        if (cliffs.stream().anyMatch(cliff -> cliff.trials().size() > 2) && seen.peer() == Peer.REMOTE) {
            notes.add(
                    "Which setting applies depends on the network under the library. Name that too, as in --library open-mpi,efa.");
        }
        return new Finding(seen, level, cliffs, changes.outliers(), changes.erratic(), notes);
    }
}
