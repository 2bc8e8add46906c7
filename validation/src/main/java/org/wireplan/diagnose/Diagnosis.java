package org.wireplan.diagnose;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.ProtocolTable;
import org.wireplan.policy.Library;
import org.wireplan.profile.Peer;

/**
 * What is wrong with some measured curves.
 *
 * <pre>{@code
 * Diagnosis.of(Measurements.read(Path.of("osu_latency.txt"))).cliffs()
 * }</pre>
 */
public record Diagnosis(List<Finding> findings, List<GpuRatio> gpuRatios, List<ProtocolTable> protocolTables) {
    /**
     * What a log may not say. Empty and null leave it to the log.
     *
     * @param peer whether the two ranks shared a node
     */
    public record Options(Set<Library> libraries, @Nullable Peer peer) {
        public static final Options FROM_THE_LOG = new Options(Set.of(), null);

        public Options {
            libraries = Set.copyOf(libraries);
        }
    }

    /**
     * One curve's cliffs, and apart from them its lone outliers.
     *
     * @param libraries those whose settings are advised
     * @param erratic whether the curve is too noisy to show any cliff
     * @param notes what was assumed, and what limits the search
     */
    public record Finding(
            Curve curve,
            List<Library> libraries,
            List<Cliff> cliffs,
            List<Outlier> outliers,
            boolean erratic,
            List<String> notes) {
        public Finding {
            libraries = List.copyOf(libraries);
            cliffs = List.copyOf(cliffs);
            outliers = List.copyOf(outliers);
            notes = List.copyOf(notes);
        }
    }

    /** A point off the curve whose removal leaves the curve smooth. */
    public record Outlier(Point point, double expectedNanos) {}

    public Diagnosis {
        findings = List.copyOf(findings);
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
        List<Curve> curves = measurements.sweeps();
        List<Finding> findings = curves.stream()
                .map(curve -> examine(Setup.of(curve, measurements, options)))
                .toList();
        return new Diagnosis(findings, GpuRatio.among(curves), measurements.protocolTables());
    }

    /** One curve's cliffs and outliers, from its shape alone. */
    public static Finding examine(Curve curve) {
        return of(Measurements.of(List.of(curve))).findings().get(0);
    }

    /** Every curve's cliffs. */
    public List<Cliff> cliffs() {
        return findings.stream().flatMap(finding -> finding.cliffs().stream()).toList();
    }

    private static Finding examine(Setup setup) {
        ChangePoints changes = ChangePoints.of(setup.curve().points());
        List<String> notes = new ArrayList<>(setup.curve().notes());
        notes.addAll(changes.caveats());
        List<Cliff> cliffs = changes.breaks().stream()
                .map(at -> Advice.on(at, Causes.of(at, changes, setup), changes, setup))
                .toList();
        if (!cliffs.isEmpty()) {
            notes.addAll(setup.assumptions());
        }
        if (cliffs.stream().anyMatch(cliff -> cliff.settings().size() > 2) && setup.peer() == Peer.REMOTE) {
            notes.add(
                    "Which setting applies depends on the network under the library. Name that too, as in --library open-mpi,efa.");
        }
        return new Finding(setup.curve(), setup.libraries(), cliffs, changes.outliers(), changes.erratic(), notes);
    }
}
