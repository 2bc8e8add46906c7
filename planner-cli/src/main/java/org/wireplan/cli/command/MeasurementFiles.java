package org.wireplan.cli.command;

import java.util.List;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.measurement.Curve;
import org.wireplan.measurement.Experiment;
import org.wireplan.measurement.Skipped;

/** What the commands that take benchmark logs share: saying what was read and what was not. */
public final class MeasurementFiles {
    private static final int MOST_SKIPS_SHOWN = 20;

    private MeasurementFiles() {}

    public static Fields fields(Curve curve) {
        return new Fields()
                .put("path", curve.file())
                .put("line", curve.line())
                .put("tool", curve.tool())
                .put("benchmark", curve.benchmark())
                .put("points", curve.points().size())
                .put("op", curve.experiment().op())
                .put("goal", curve.experiment().goal())
                .put("origin_memory", curve.experiment().originMemory())
                .put("target_memory", curve.experiment().targetMemory());
    }

    /** Empty for a step of a CPU alone, such as a copy. */
    public static String timing(Curve curve) {
        Experiment timed = curve.experiment();
        return timed.activity() == Experiment.Activity.OPERATION ? Timings.label(timed.op(), timed.goal()) : "";
    }

    public static void describeSkipped(List<Skipped> skipped, Answer answer) {
        answer.field(
                "skipped",
                Table.of(skipped)
                        .data("path", Skipped::file)
                        .data("line", Skipped::line)
                        .data("reason", Skipped::reason));
        skipped.stream().limit(MOST_SKIPS_SHOWN).forEach(each -> answer.besideCsv("Left out: " + each));
        if (!skipped.isEmpty()) {
            answer.heading("left out")
                    .table(Table.of(skipped.stream().limit(MOST_SKIPS_SHOWN).toList())
                            .shown("", Skipped::toString));
        }
        if (skipped.size() > MOST_SKIPS_SHOWN) {
            answer.note((skipped.size() - MOST_SKIPS_SHOWN) + " more things were left out; --format json lists all.");
        }
    }
}
