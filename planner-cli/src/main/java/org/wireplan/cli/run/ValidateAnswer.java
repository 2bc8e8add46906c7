package org.wireplan.cli.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Shell;
import org.wireplan.cli.output.Table;
import org.wireplan.cost.Price;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Times;
import org.wireplan.validate.Case;
import org.wireplan.validate.Limits;
import org.wireplan.validate.Skipped;
import org.wireplan.validate.Spread;
import org.wireplan.validate.Trial;
import org.wireplan.validate.Validation;
import org.wireplan.words.Counted;
import org.wireplan.words.ShellWords;

/** What {@code validate} prints. Its CSV has a row for every execution. */
final class ValidateAnswer {
    /** A smaller error or regret reads as 0%, and is not listed among the worst. */
    private static final double VISIBLE = 5e-5;

    private record Measure(String name, double found, double limit) {}

    private final Answer answer = new Answer();
    private final Validation validation;
    private final Function<Trial, List<String>> command;

    private ValidateAnswer(Validation validation, Function<Trial, List<String>> command) {
        this.validation = validation;
        this.command = command;
    }

    /** {@code uncovered} are the kinds that the user named and that mostly cannot run. {@code command} repeats a trial. */
    static Answer of(
            Validation validation,
            Limits limits,
            List<OperationKind> uncovered,
            int worst,
            Function<Trial, List<String>> command) {
        ValidateAnswer parts = new ValidateAnswer(validation, command);
        parts.addVerdict(validation.passes(limits) && uncovered.isEmpty());
        uncovered.forEach(
                kind -> parts.answer.text("Most cases of " + kind + " were left out, so nothing is shown of it."));
        parts.addMeasures(limits);
        parts.addMethods();
        parts.addFailures(validation.failures(worst));
        parts.addErrors(validation.worstErrors(worst).stream()
                .filter(trial -> trial.error() >= VISIBLE)
                .toList());
        parts.addRegrets(validation.worstRegrets(worst).stream()
                .filter(each -> each.regret() >= VISIBLE)
                .toList());
        parts.addSkipped();
        return parts.answer.csv(parts.trials(validation.cases().stream()
                .flatMap(each -> each.trials().stream())
                .toList()));
    }

    private void addVerdict(boolean passed) {
        int unverified = validation.unverified().size();
        String bytes = unverified == 0 ? "every byte verified" : unverified + " of them not verified";
        answer.headline(
                        validation.cases().isEmpty()
                                ? "FAILED   the sweep holds no operation that this machine can carry"
                                : (passed ? "passed   " : "FAILED   ")
                                        + Counted.of(validation.cases().size(), "case") + ", "
                                        + Counted.of(validation.executions(), "execution") + ", " + bytes
                                        + (validation.impossible() == 0
                                                ? ""
                                                : "; " + validation.impossible() + " left out"))
                .field("passed", passed)
                .field("cases", validation.cases().size())
                .field("executions", validation.executions())
                .field("unverified", unverified)
                .field("impossible", validation.impossible());
    }

    private void addSkipped() {
        answer.field(
                "skipped",
                Table.of(validation.skipped()).data("what", Skipped::what).data("reason", Skipped::reason));
        validation.skipped().forEach(each -> answer.note("Skipped " + each.what() + ": " + each.reason() + "."));
    }

    private void addMeasures(Limits limits) {
        Spread error = validation.error();
        Spread regret = validation.regret();
        List<Measure> measures = List.of(
                new Measure("median error", error.median(), limits.medianError()),
                new Measure("95th percentile", error.p95(), Double.NaN),
                new Measure("worst error", error.max(), limits.maxError()),
                new Measure("mean slowdown", regret.mean(), limits.meanRegret()),
                new Measure("worst slowdown", regret.max(), limits.maxRegret()));
        answer.field("error", fields(error))
                .field("regret", fields(regret))
                .table(Table.of(measures)
                        .shown("", Measure::name)
                        .shown("found", each -> Cell.percent(each.found))
                        .shown("limit", each -> Double.isNaN(each.limit) ? Cell.EMPTY : Cell.percent(each.limit))
                        .shown(
                                "",
                                each -> each.found > each.limit
                                        ? Cell.of("over").in(Cell.Tone.BAD)
                                        : Cell.EMPTY));
        validation
                .imposedRegret()
                .ifPresent(imposed -> answer.field("imposed_regret", fields(imposed))
                        .text("Where the profile's thresholds, a library or --protocol chose, that cost "
                                + Cell.percent(imposed.mean())
                                + " on average and " + Cell.percent(imposed.max())
                                + " at worst. No limit applies to it."));
    }

    /** Apart, since a simulated prediction follows the executor's own method. */
    private void addMethods() {
        record Errors(Price.Method method, int executions, Spread error) {}
        List<Errors> rows = new ArrayList<>();
        validation
                .byMethod()
                .forEach((method, trials) -> rows.add(new Errors(
                        method, trials.size(), Spread.of(trials.stream().mapToDouble(Trial::error)))));
        Table<Errors> table = Table.of(rows)
                .column("method", Errors::method)
                .column("executions", Errors::executions)
                .column("median error", "median", each -> Cell.percent(each.error.median()))
                .column("worst error", "max", each -> Cell.percent(each.error.max()));
        answer.field("methods", table);
        if (rows.stream().anyMatch(each -> each.method == Price.Method.SIMULATED)) {
            answer.table(table);
        }
    }

    private void addFailures(List<Trial> failures) {
        answer.field("failures", trials(failures));
        for (Trial trial : failures) {
            list("not verified: " + trial.problems().get(0), List.of(trial));
        }
    }

    private void addErrors(List<Trial> worst) {
        answer.field("worst_errors", trials(worst));
        for (Trial trial : worst) {
            list(
                    "error " + Cell.percent(trial.error()) + ": predicted " + Times.format(trial.predictedNanos())
                            + ", executed " + Times.format(trial.executedNanos()),
                    List.of(trial));
        }
    }

    private void addRegrets(List<Case> worst) {
        answer.field(
                "worst_regrets",
                Table.of(worst)
                        .data("regret", Case::regret)
                        .data(
                                "chosen",
                                each -> trials(List.of(each.chosen())).records().get(0))
                        .data(
                                "fastest",
                                each -> trials(List.of(each.fastest()))
                                        .records()
                                        .get(0)));
        for (Case each : worst) {
            list(
                    "slowdown " + Cell.percent(each.regret()) + ": the choice took "
                            + Times.format(each.chosen().executedNanos()) + ", and the fastest "
                            + Times.format(each.fastest().executedNanos()),
                    List.of(each.chosen(), each.fastest()));
        }
    }

    private void list(String title, List<Trial> trials) {
        List<String> lines = new ArrayList<>();
        trials.forEach(trial -> lines.addAll(Shell.wrapped(command.apply(trial))));
        answer.heading(title).verbatim(lines);
    }

    private Table<Trial> trials(List<Trial> trials) {
        return Table.of(trials)
                .data("op", trial -> trial.operation().kind())
                .data("size", trial -> trial.operation().sizeBytes())
                .data("protocol", Trial::protocol)
                .data("predicted_ns", Trial::predictedNanos)
                .data("executed_ns", Trial::executedNanos)
                .data("error", Trial::error)
                .data("verified", Trial::verified)
                .data("problems", Trial::problems)
                .data("command", trial -> ShellWords.line(command.apply(trial)))
                .data("method", Trial::method);
    }

    private static Fields fields(Spread spread) {
        return new Fields()
                .put("mean", spread.mean())
                .put("median", spread.median())
                .put("p95", spread.p95())
                .put("max", spread.max());
    }
}
