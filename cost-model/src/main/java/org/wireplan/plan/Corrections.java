package org.wireplan.plan;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.wireplan.collective.Variant;
import org.wireplan.cost.Term;
import org.wireplan.operation.Conditions;
import org.wireplan.operation.Operation;
import org.wireplan.profile.FabricKind;
import org.wireplan.profile.FitRecord;
import org.wireplan.profile.HardwareProfile;

/**
 * What a profile's measured collectives say of one operation. The nearest measured cell, which is a count of ranks and a
 * size, sets the level of all algorithms. How they differ from it counts only close by, since that is mostly its own.
 */
public final class Corrections {
    /** What a time goes on, as far as a machine's figures for one can be right and those for another wrong. */
    private enum Cause {
        DISTANCE,
        MESSAGES,
        WIRE,
        MEMORY;

        static Cause of(Term term) {
            return switch (term.step()) {
                case "latency", "hops", "fetch", "GPU latency" -> DISTANCE;
                case "post", "poll", "lookup", "completion", "handler", "NIC gap", "GPU launch" -> MESSAGES;
                case "wire" -> WIRE;
                default -> MEMORY;
            };
        }
    }

    /** The margin between two times that are made up alike, and between two that have nothing in common. */
    private static final double LEAST_MARGIN = 1.2;

    private static final double MOST_MARGIN = 2;

    /** The same between two algorithms that were both measured here. */
    private static final double MEASURED_MARGIN = 1.05;

    /** In doublings of the size, how far each of the two carries. A doubling of the ranks counts as this many. */
    private static final double LEVEL_REACH = 6;

    private static final double OWN_REACH = 1;
    private static final double RANKS_WEIGHT = 2;

    private final Operation op;
    private final boolean isOneNode;
    private final List<FitRecord.Timed> cell;
    private final double distance;

    /** {@code library} is the name of the policy, or empty for Open MPI's names. */
    public Corrections(HardwareProfile machine, Optional<String> library, Operation op) {
        this.op = op;
        this.isOneNode = machine.link().fabric() == FabricKind.SHARED_MEMORY;
        FitRecord fit = Objects.requireNonNullElse(machine.fit(), FitRecord.NONE);
        List<FitRecord.Timed> alike = fit.collectives().stream()
                .filter(timed -> timed.op() == op.kind()
                        && timed.memory() == op.origin().memory()
                        && timed.library().equals(library.orElse("open-mpi")))
                .toList();
        Optional<FitRecord.Timed> nearest = alike.stream().min(Comparator.comparingDouble(this::distance));
        distance = nearest.map(this::distance).orElse(Double.POSITIVE_INFINITY);
        cell = alike.stream()
                .filter(timed -> nearest.filter(one -> one.ranks() == timed.ranks()
                                && one.ranksPerNode() == timed.ranksPerNode()
                                && one.sizeBytes() == timed.sizeBytes())
                        .isPresent())
                .toList();
    }

    /**
     * The factor by which one candidate must be predicted to beat another, for the gain to be beyond the model's error.
     * Errors cancel as far as the two spend their time on the same things.
     */
    public double margin(Candidate one, Candidate other) {
        Map<Cause, Double> differences = new EnumMap<>(Cause.class);
        one.price()
                .breakdown()
                .forEach(term -> differences.merge(Cause.of(term), term.timeNanos() / one.timeNanos(), Double::sum));
        other.price()
                .breakdown()
                .forEach(term -> differences.merge(Cause.of(term), -term.timeNanos() / other.timeNanos(), Double::sum));
        double unlike = differences.values().stream().mapToDouble(Math::abs).sum() / 2;
        double predicted = LEAST_MARGIN * Math.pow(MOST_MARGIN / LEAST_MARGIN, unlike);
        boolean measured = Stream.of(one, other)
                .allMatch(each -> each.variant()
                        .filter(variant -> own(variant).isPresent())
                        .isPresent());
        return measured ? predicted - (predicted - MEASURED_MARGIN) * weight(OWN_REACH) : predicted;
    }

    /** A candidate that has the model's price, with that corrected. */
    public Candidate apply(Candidate model) {
        return new Candidate(
                model.schedule(),
                model.price().correctedBy(factor(model.variant().orElseThrow())),
                model.summary());
    }

    /** What the model's time of a variant is multiplied by. */
    double factor(Variant variant) {
        double level = cell.stream()
                .mapToDouble(timed -> Math.log(timed.ratio()))
                .average()
                .orElse(0);
        return Math.exp(
                weight(LEVEL_REACH) * level + weight(OWN_REACH) * (own(variant).orElse(level) - level));
    }

    private OptionalDouble own(Variant variant) {
        Variant running = variant.running(op);
        return cell.stream()
                .filter(timed -> timed.algorithm().equals(running.algorithm().name())
                        && timed.segmentBytes() == running.segmentBytes())
                .mapToDouble(timed -> Math.log(timed.ratio()))
                .average();
    }

    private double weight(double reach) {
        return Math.exp(-Math.pow(distance / reach, 2));
    }

    private double distance(FitRecord.Timed timed) {
        Conditions conditions = op.conditions();
        double placement = isOneNode
                ? 0
                : doublings(Math.min(conditions.ranks(), conditions.ranksPerNode()), timed.ranksPerNode());
        return doublings(op.sizeBytes(), timed.sizeBytes())
                + RANKS_WEIGHT * (doublings(conditions.ranks(), timed.ranks()) + placement);
    }

    private static double doublings(long one, long other) {
        return Math.abs(Math.log((double) Math.max(1, one) / (double) Math.max(1, other))) / Math.log(2);
    }
}
