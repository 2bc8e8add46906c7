package org.wireplan.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresProblem;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.Pair;
import org.wireplan.calibrate.Paths.Path;

/**
 * The least-squares problem of one hypothesis. A sample's residual is its relative error in units of its noise, bent so
 * that its square grows only linearly once it is large. Each cost also has such a residual, which holds it near the
 * starting profile wherever the samples leave it free.
 */
final class Residuals {
    /** Ranges take this for every cost's spread, so that the starting profile determines nothing by itself. */
    static final double DOUBT = 1;

    /** One band of one unknown. */
    record Slot(int unknown, int band) {}

    private final Hypothesis hypothesis;
    private final List<Sample> samples;
    private final List<List<Path>> paths;
    private final List<Slot> slots = new ArrayList<>();
    private final int[][] slotOf;
    private final double[] priors;
    private final double[] spreads;
    private final double[] floors;

    /** {@code paths} are those of each sample. Only the bands that some path depends on get a slot. */
    Residuals(Hypothesis hypothesis, List<Sample> samples, List<List<Path>> paths) {
        this.hypothesis = hypothesis;
        this.samples = samples;
        this.paths = paths;
        List<Unknown> unknowns = hypothesis.unknowns();
        slotOf = new int[samples.size()][unknowns.size()];
        for (int unknown = 0; unknown < unknowns.size(); unknown++) {
            assignSlots(unknown);
        }
        priors = slots.stream()
                .mapToDouble(slot -> unknowns.get(slot.unknown()).prior(slot.band()))
                .toArray();
        spreads = slots.stream()
                .mapToDouble(slot -> unknowns.get(slot.unknown()).spread())
                .toArray();
        floors = slots.stream()
                .mapToDouble(slot -> unknowns.get(slot.unknown()).floor(slot.band(), samples))
                .toArray();
    }

    private void assignSlots(int index) {
        Unknown unknown = hypothesis.unknowns().get(index);
        int[] slotOfBand = new int[unknown.bandCount()];
        Arrays.fill(slotOfBand, -1);
        for (int sample = 0; sample < samples.size(); sample++) {
            boolean used = false;
            for (Path path : paths.get(sample)) {
                used |= path.weights()[index] > 0;
            }
            int band = used ? unknown.bandAt(samples.get(sample).sizeBytes()) : 0;
            if (used && slotOfBand[band] < 0) {
                slotOfBand[band] = slots.size();
                slots.add(new Slot(index, band));
            }
            slotOf[sample][index] = used ? slotOfBand[band] : -1;
        }
    }

    List<Slot> slots() {
        return slots;
    }

    /** The sum of squares at the hypothesis's own costs. */
    double loss() {
        return loss(current());
    }

    private double loss(RealVector logCosts) {
        RealVector residuals = evaluate(logCosts).getFirst();
        return residuals.dotProduct(residuals);
    }

    /** The hypothesis after at most this many steps of Levenberg and Marquardt, with its sum of squares. */
    Pair<Hypothesis, Double> minimised(int steps) {
        RealVector optimum = slots.isEmpty()
                ? current()
                : new LevenbergMarquardtOptimizer()
                        .withInitialStepBoundFactor(0.1)
                        .withCostRelativeTolerance(1e-4)
                        .optimize(problem(steps))
                        .getPoint();
        List<Unknown> moved = new ArrayList<>(hypothesis.unknowns());
        moved.replaceAll(Unknown::atStart);
        for (int slot = 0; slot < slots.size(); slot++) {
            int index = slots.get(slot).unknown();
            moved.set(index, moved.get(index).withLogCost(slots.get(slot).band(), optimum.getEntry(slot)));
        }
        return Pair.create(new Hypothesis(moved, hypothesis.packets(), hypothesis.tiers()), loss(optimum));
    }

    /** Each slot's standard deviation, as a logarithm. A fit that is worse than the noise widens them all. */
    RealVector deviations() {
        if (slots.isEmpty()) {
            return new ArrayRealVector();
        }
        double misfit = Math.sqrt(Math.max(1, loss() / samples.size()));
        RealMatrix jacobian = evaluate(current()).getSecond();
        for (int sample = 0; sample < samples.size(); sample++) {
            jacobian.setRowVector(sample, jacobian.getRowVector(sample).mapDivide(misfit));
        }
        for (int slot = 0; slot < slots.size(); slot++) {
            jacobian.setEntry(samples.size() + slot, slot, 1 / DOUBT);
        }
        RealMatrix covariance = MatrixUtils.inverse(jacobian.transpose().multiply(jacobian));
        RealVector deviations = new ArrayRealVector(slots.size());
        for (int slot = 0; slot < slots.size(); slot++) {
            deviations.setEntry(slot, Math.sqrt(covariance.getEntry(slot, slot)));
        }
        return deviations;
    }

    private LeastSquaresProblem problem(int steps) {
        return new LeastSquaresBuilder()
                .start(current())
                .model(this::evaluate)
                .target(new double[samples.size() + slots.size()])
                .parameterValidator(this::bounded)
                .checker((iteration, before, after) -> iteration >= steps)
                .maxIterations(Integer.MAX_VALUE)
                .maxEvaluations(Integer.MAX_VALUE)
                .build();
    }

    private RealVector current() {
        return new ArrayRealVector(slots.stream()
                .mapToDouble(slot -> hypothesis.unknowns().get(slot.unknown()).logCost(slot.band()))
                .toArray());
    }

    private RealVector bounded(RealVector logCosts) {
        for (int slot = 0; slot < priors.length; slot++) {
            logCosts.setEntry(
                    slot,
                    Math.max(
                            floors[slot],
                            Math.min(
                                    hypothesis
                                            .unknowns()
                                            .get(slots.get(slot).unknown())
                                            .ceiling(slots.get(slot).band()),
                                    logCosts.getEntry(slot))));
        }
        return logCosts;
    }

    private Pair<RealVector, RealMatrix> evaluate(RealVector logCosts) {
        double[] residuals = new double[samples.size() + slots.size()];
        double[][] jacobian = new double[residuals.length][Math.max(1, slots.size())];
        double[] slotCosts = new double[slots.size()];
        for (int slot = 0; slot < slots.size(); slot++) {
            slotCosts[slot] = Math.exp(logCosts.getEntry(slot));
            double distance = (logCosts.getEntry(slot) - priors[slot]) / spreads[slot];
            residuals[samples.size() + slot] = bent(distance);
            jacobian[samples.size() + slot][slot] = slopeOfBent(distance) / spreads[slot];
        }
        double[] costs = new double[hypothesis.unknowns().size()];
        for (int sample = 0; sample < samples.size(); sample++) {
            for (int unknown = 0; unknown < costs.length; unknown++) {
                costs[unknown] = slotOf[sample][unknown] < 0 ? 0 : slotCosts[slotOf[sample][unknown]];
            }
            residuals[sample] = residual(sample, costs, jacobian[sample]);
        }
        return Pair.create(new ArrayRealVector(residuals, false), new Array2DRowRealMatrix(jacobian, false));
    }

    private double residual(int index, double[] costs, double[] gradient) {
        Path longest = paths.get(index).get(0);
        double nanos = 0;
        for (Path path : paths.get(index)) {
            double length = path.nanos(costs);
            if (length > nanos) {
                longest = path;
                nanos = length;
            }
        }
        Sample sample = samples.get(index);
        double error = Math.log(nanos / sample.nanos()) / sample.noise();
        double slope = slopeOfBent(error) / (sample.noise() * nanos);
        for (int unknown = 0; unknown < costs.length; unknown++) {
            if (slotOf[index][unknown] >= 0) {
                Unknown cost = hypothesis.unknowns().get(unknown);
                // A cost at its ceiling cannot answer for a time that is still too short.
                boolean held = !cost.mayRise()
                        && error < 0
                        && Math.log(costs[unknown]) >= priors[slotOf[index][unknown]] - 1e-9;
                gradient[slotOf[index][unknown]] = held ? 0 : slope * longest.weights()[unknown] * costs[unknown];
            }
        }
        return bent(error);
    }

    /** The signed root of the pseudo-Huber loss. */
    private static double bent(double error) {
        return error * Math.sqrt(2 / (1 + Math.sqrt(1 + error * error)));
    }

    private static double slopeOfBent(double error) {
        double hypotenuse = Math.sqrt(1 + error * error);
        return Math.sqrt((1 + hypotenuse) / 2) / hypotenuse;
    }
}
