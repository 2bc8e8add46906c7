package org.wireplan.advice;

import java.util.List;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;

/**
 * What settings do to one operation under one goal.
 *
 * @param variant such as {@code GPU} or {@code strided}; empty for contiguous host memory
 * @param gain the geometric mean over sizes
 * @param sizes those that the settings move, or for strided data the sizes of its blocks
 */
public record Effect(OperationKind op, Goal goal, String variant, Basis basis, Ratio gain, List<Size> sizes) {
    /** Below this, an operation has lost. */
    public static final double LEAST_SPEED = 0.95;

    /** The gain at one size. */
    public record Size(long bytes, Ratio gain) {}

    public Effect {
        sizes = List.copyOf(sizes);
    }

    /** Over {@code count} sizes, of which the settings move these. */
    public static Effect of(OperationKind op, Goal goal, String variant, Basis basis, List<Size> moved, int count) {
        return new Effect(
                op,
                goal,
                variant,
                basis,
                Ratio.mean(moved.stream().map(Size::gain).toList(), count),
                moved);
    }

    /** Whether it loses 5% or more, beyond its noise. */
    public boolean isClearLoss() {
        return gain.value() < LEAST_SPEED && gain.isClearlySlower();
    }

    /** Whether a loss is ruled out. What was not measured is judged by the low end of its interval. */
    public boolean isHarmless() {
        return (basis == Basis.MEASUREMENT ? gain.value() : gain.low()) >= LEAST_SPEED;
    }

    /** The single sizes that lose 5% or more. */
    public List<Size> slower() {
        return sizes.stream().filter(size -> size.gain().value() < LEAST_SPEED).toList();
    }

    /** Such as {@code GPU send latency}. */
    public String name() {
        return (variant + " " + op + " " + goal).strip();
    }
}
