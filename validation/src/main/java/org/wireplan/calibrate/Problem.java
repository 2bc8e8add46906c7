package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.wireplan.calibrate.Hypothesis.Packets;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Experiment.Activity;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.measurement.Skipped;
import org.wireplan.profile.Goal;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.profile.Key;
import org.wireplan.profile.ProfileDocument;

/**
 * What a fit starts from, what it must explain, and what it may change.
 *
 * @param start the user's profile, with what the logs state
 * @param curves the points that can be predicted at all
 * @param choices how each sample's protocol is found
 * @param packetChoices those that may be tried, the starting profile's first
 */
record Problem(
        ProfileDocument start,
        List<Curve> curves,
        List<Sample> samples,
        List<SwitchPoints> allSwitches,
        List<Choice> choices,
        List<Packets> packetChoices,
        List<Skipped> leftOut,
        List<String> notes) {

    /** Those that a cache, or a library's way of sending, can make vary with size. */
    private static final Set<Key> BANDED = Set.of(
            Key.LINK_BANDWIDTH,
            Key.HOST_COPY_BANDWIDTH,
            Key.HOST_REDUCE_BANDWIDTH,
            Key.GPU_DIRECT_BANDWIDTH,
            Key.NODE_LATENCY,
            Key.NODE_BANDWIDTH,
            Key.NODE_KERNEL_COPY_BANDWIDTH);

    /** A band that ends below these would stand in for a fixed cost: no packet, and no cache, is that small. */
    private static final long SMALLEST_EDGE_BYTES = 1024;

    private static final long SMALLEST_CACHE_BYTES = 4096;

    /** Within a node, a message of a few cache lines has a quicker way than a longer one. */
    private static final long CACHE_LINE_BYTES = 64;

    private static final long SMALLEST_KERNEL_EDGE_BYTES = 32 << 10;

    /** A sample's place among a set of switch points; or, with a set of -1, a tier that the fit does not choose. */
    record Choice(int switches, int size, ProtocolTier fixed) {}

    static Problem of(Measurements measurements, ProfileDocument given) {
        ProfileDocument start =
                Start.prepared(given, measurements.requireCurves().curves());
        HardwareProfile open =
                InjectLimits.opened(start, measurements.curves()).profile().withoutThresholds();
        List<Skipped> leftOut = new ArrayList<>();
        List<Curve> curves = unsynchronised(predictable(open, measurements), leftOut);
        FitSamples selection = FitSamples.of(curves);
        leftOut.addAll(selection.outliers());
        List<SwitchPoints> allSwitches = SwitchPoints.among(selection.samples(), open);
        List<Choice> choices = selection.samples().stream()
                .map(sample -> choice(sample, allSwitches))
                .toList();
        return new Problem(
                start,
                curves,
                selection.samples(),
                allSwitches,
                choices,
                PacketChoices.of(start, curves),
                leftOut,
                notes(given, curves));
    }

    private static List<Curve> predictable(HardwareProfile machine, Measurements measurements) {
        List<Curve> curves = new ArrayList<>();
        for (Curve curve : measurements.curves()) {
            List<Point> points = curve.points().stream()
                    .filter(point -> point.sizeBytes() > 0 && Pricing.canPredict(machine, curve, point.sizeBytes()))
                    .toList();
            if (curve.experiment().flows() <= 1 && !points.isEmpty()) {
                curves.add(curve.withPoints(points));
            }
        }
        // Scoring refuses measurements of which nothing can be predicted, and gives each curve's reason.
        return curves.isEmpty()
                ? Score.ofPlaced(machine, measurements).curves().stream()
                        .map(Score.Scored::curve)
                        .toList()
                : curves;
    }

    /** The model has no epochs. Their cost would bend the machine, so such curves are used only for want of others. */
    private static List<Curve> unsynchronised(List<Curve> curves, List<Skipped> leftOut) {
        if (!Start.any(curves, it -> !it.synchronised() && isLatency(it))) {
            return curves;
        }
        curves.stream()
                .filter(curve -> curve.experiment().synchronised())
                .forEach(curve -> leftOut.add(Score.skip(
                        curve, "includes the opening and closing of an access epoch. It is scored, but not fitted.")));
        return curves.stream()
                .filter(curve -> !curve.experiment().synchronised())
                .toList();
    }

    static boolean isLatency(Experiment experiment) {
        return experiment.activity() == Activity.OPERATION && experiment.goal() != Goal.THROUGHPUT;
    }

    private static Choice choice(Sample sample, List<SwitchPoints> allSwitches) {
        ProtocolTier known = ProtocolTier.knownFor(sample.curve(), sample.sizeBytes());
        for (int index = 0; known.isOpen() && index < allSwitches.size(); index++) {
            if (allSwitches.get(index).experiment().equals(sample.curve().experiment())) {
                return new Choice(index, allSwitches.get(index).sizes().indexOf(sample.sizeBytes()), known);
            }
        }
        return new Choice(-1, -1, known);
    }

    private static List<String> notes(ProfileDocument given, List<Curve> curves) {
        List<String> notes = new ArrayList<>();
        curves.forEach(curve -> curve.notes().forEach(note -> notes.add(curve.file() + ": " + note)));
        if (Start.lacksGpu(given, curves)) {
            notes.add(given.name() + " has no gpu section, so that of " + Start.GPU_MODEL + " is the start.");
        }
        if (Start.any(curves, Experiment::synchronised)) {
            notes.add("The times include the opening and closing of an access epoch, and so does the fitted latency.");
        }
        return notes.stream().distinct().toList();
    }

    Packets packets() {
        return packetChoices.get(0);
    }

    ProtocolTier tier(int sample, Hypothesis hypothesis) {
        Choice choice = choices.get(sample);
        return choice.switches() < 0
                ? choice.fixed()
                : allSwitches
                        .get(choice.switches())
                        .tiers()
                        .get(hypothesis.tiers().get(choice.switches()).get(choice.size()));
    }

    /** The sizes after which an unknown may start a new band: measured ones that the next does not crowd. */
    List<Long> edges(Unknown unknown) {
        List<Long> sizes =
                samples.stream().map(Sample::sizeBytes).distinct().sorted().toList();
        long smallest = switch (unknown.key()) {
            case NODE_LATENCY -> CACHE_LINE_BYTES;
            case NODE_KERNEL_COPY_BANDWIDTH -> SMALLEST_KERNEL_EDGE_BYTES;
            case HOST_COPY_BANDWIDTH, HOST_REDUCE_BANDWIDTH -> SMALLEST_CACHE_BYTES;
            default -> SMALLEST_EDGE_BYTES;
        };
        List<Long> edges = new ArrayList<>();
        for (int index = 0; BANDED.contains(unknown.key()) && index < sizes.size() - 1; index++) {
            long size = sizes.get(index);
            if (size >= smallest && sizes.get(index + 1) > 1.05 * size) {
                edges.add(size);
            }
        }
        return edges;
    }
}
