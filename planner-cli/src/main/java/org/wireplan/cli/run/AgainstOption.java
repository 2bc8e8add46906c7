package org.wireplan.cli.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.wireplan.calibrate.CollectiveScore;
import org.wireplan.calibrate.Score;
import org.wireplan.cli.command.CollectiveScoreAnswer;
import org.wireplan.cli.command.Exit;
import org.wireplan.cli.command.MeasurementFiles;
import org.wireplan.cli.command.ScoreAnswer;
import org.wireplan.cli.option.ColumnOption;
import org.wireplan.cli.option.LogOptions;
import org.wireplan.cli.option.MeasuredOptions;
import org.wireplan.cli.option.PolicyOptions;
import org.wireplan.cli.option.Problems;
import org.wireplan.cli.option.ProfileOptions;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Format;
import org.wireplan.cli.output.Terminal;
import org.wireplan.measurement.Measurements;
import org.wireplan.measurement.Skipped;
import org.wireplan.profile.ProfileDocument;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code validate --against}: the profile is held to real measurements in place of the executor. */
final class AgainstOption {
    private static final String SWEEP_FLAGS =
            "--(on|op|goal|max-size|mean-regret|max-regret|worst|threads|protocol|fragment|algorithm|segment)(=.*)?";

    @Option(
            names = "--against",
            paramLabel = "FILE",
            arity = "1..*",
            description = "Score the profile against benchmark output instead. The limits are then a median error"
                    + " of 20%%, and none on the worst.")
    private List<String> files = new ArrayList<>();

    @Mixin
    private LogOptions logOptions = new LogOptions();

    @Mixin
    private ColumnOption columns = new ColumnOption();

    @Mixin
    private MeasuredOptions measured = new MeasuredOptions();

    boolean isGiven() {
        return !files.isEmpty();
    }

    Exit run(ProfileOptions profile, PolicyOptions policy, LimitOptions limits, Format format, Terminal terminal) {
        Problems problems = new Problems();
        terminal.arguments().stream()
                .filter(word -> word.matches(SWEEP_FLAGS))
                .forEach(flag -> problems.add(flag + " shapes the simulator's sweep, so it cannot go with --against."));
        Supplier<Measurements> measurements =
                problems.attempt(() -> measured.apply(logOptions.read(files, columns, terminal), policy, terminal));
        ProfileDocument document =
                problems.attempt(() -> profile.load(terminal)).get();
        Measurements read = measurements.get();
        Optional<Score> score = read.curves().isEmpty() && !read.collectives().isEmpty()
                ? Optional.empty()
                : Optional.of(Score.of(document.profile(), read));
        CollectiveScore collectives = CollectiveScore.of(document.profile(), read, policy.get(terminal));
        Score.Errors errors = Score.Errors.of(score, collectives, read);
        double median = limits.medianError(Score.USEFUL_MEDIAN_ERROR);
        double max = limits.maxError(Double.POSITIVE_INFINITY);
        boolean passed = errors.areWithin(median, max);
        Answer answer = new Answer()
                .headline((passed ? "Passed" : "Failed") + ": the error is " + ScoreAnswer.inWords(errors) + ".")
                .text("Limits: " + Cell.percent(median) + " at the median"
                        + (Double.isFinite(max) ? ", " + Cell.percent(max) + " at worst." : "."))
                .field("passed", passed)
                .field("cases", errors.points())
                .field("error", ScoreAnswer.fields(errors))
                .field("evidence", "measurement");
        CollectiveScoreAnswer.add(collectives, answer);
        List<Skipped> skipped = new ArrayList<>(score.map(Score::skipped).orElse(read.skipped()));
        skipped.addAll(collectives.skipped());
        score.ifPresentOrElse(
                curves -> ScoreAnswer.pointByPoint(new Score(curves.curves(), skipped), answer),
                () -> MeasurementFiles.describeSkipped(skipped, answer));
        profile.describe(document, answer);
        terminal.print(answer.note("Evidence: measurements, which check the profile as well as the formulas."), format);
        return Exit.of(passed);
    }
}
