package org.wireplan.tune;

import java.util.ArrayList;
import java.util.List;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Point;
import org.wireplan.profile.Goal;
import org.wireplan.profile.OperationKind;
import org.wireplan.tune.Measurement.Phase;

/** A search's points in the form that calibration fits a profile to. */
final class MachineCurves {
    private MachineCurves() {}

    /** The times of the protocols that {@code table} selects. */
    static Measurements of(Recording recording, Scenario scenario, ProtocolRanges table) {
        List<Curve> curves = new ArrayList<>();
        List<Point> contiguous = new ArrayList<>();
        MeasuredPredictor.timesUnder(recording.of(scenario, Phase.SEARCH), table)
                .forEach((shape, nanos) -> {
                    Point point = new Point(shape.bytes(), nanos);
                    if (shape.striding() == Shape.Striding.CONTIGUOUS) {
                        contiguous.add(point);
                    } else if (shape.striding() == Shape.Striding.ORIGIN) {
                        curves.add(
                                Curve.of(scenario.test(), strided(scenario, shape, table.at(shape)), List.of(point)));
                    }
                });
        if (!contiguous.isEmpty()) {
            curves.add(Curve.of(scenario.test(), Experiment.of(scenario.op(), goal(scenario)), contiguous));
        }
        return Measurements.of(curves);
    }

    /** Calibration knows layouts only at the origin. */
    private static Experiment strided(Scenario scenario, Shape shape, String protocol) {
        Experiment.Forced forced = protocol.equals(StridedRmaSearch.BY_BLOCK)
                ? new Experiment.Forced("iov", 0, 0, 1)
                : new Experiment.Forced("pack", 0, 0, 0);
        return Experiment.of(scenario.op(), scenario.goal())
                .withBlocks(new Experiment.Blocks(shape.blockBytes(), 2 * shape.blockBytes()))
                .withForced(forced);
    }

    /** {@code ucx_perftest} times a put as half a ping-pong, which leaves out the acknowledgement. */
    private static Goal goal(Scenario scenario) {
        return scenario.op() == OperationKind.PUT && !scenario.isStream() ? Goal.DELIVERY : scenario.goal();
    }
}
