package org.wireplan.tune;

import java.util.List;
import java.util.Optional;
import org.wireplan.advice.Basis;
import org.wireplan.advice.Effect;
import org.wireplan.advice.Ratio;

/**
 * Settings against the defaults, on measurements that played no part in choosing them.
 *
 * @param gain over all shapes. One whose protocol did not change counts as 1, unless it clearly got slower.
 * @param control the same figure for a second run of the defaults, which only noise moves away from 1
 */
public record PairedComparison(Scenario scenario, Ratio gain, Optional<Ratio> control, int rounds, List<Row> rows) {
    /** Nobody should carry a setting around for less. */
    static final double LEAST_GAIN = 1.05;

    public PairedComparison {
        rows = List.copyOf(rows);
    }

    /** One shape. Its times are geometric means over the rounds. */
    public record Row(
            Shape shape,
            String defaultProtocol,
            String tunedProtocol,
            double defaultNanos,
            double tunedNanos,
            Ratio gain) {

        /** Whether the settings select another protocol here than the defaults do. */
        public boolean changesProtocol() {
            return !defaultProtocol.equals(tunedProtocol);
        }
    }

    /** Every shape that is slower by another protocol, or clearly slower by the same one. */
    public List<Row> slower() {
        return rows.stream()
                .filter(row -> row.gain().isClearlySlower()
                        || (row.changesProtocol() && row.gain().value() < 1))
                .toList();
    }

    /** The same in the terms that all advice is judged in. */
    public Effect effect() {
        return new Effect(
                scenario.op(),
                scenario.goal(),
                rows.stream().anyMatch(row -> row.shape().striding() != Shape.Striding.CONTIGUOUS) ? "strided" : "",
                Basis.MEASUREMENT,
                gain,
                slower().stream()
                        .map(row -> new Effect.Size(row.shape().blockBytes(), row.gain()))
                        .toList());
    }

    /** Whether the gain is at least 5%, clear of its own interval, and further from 1 than the control's reaches. */
    boolean showsAGain() {
        return showsAGain(gain, control);
    }

    static boolean showsAGain(Ratio gain, Optional<Ratio> control) {
        double noise =
                control.map(ratio -> Math.max(ratio.high(), 1 / ratio.low())).orElse(1.0);
        return gain.value() >= LEAST_GAIN && gain.isClearlyFaster() && gain.value() > noise;
    }
}
