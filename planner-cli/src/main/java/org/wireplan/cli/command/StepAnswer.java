package org.wireplan.cli.command;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.wireplan.cli.option.OperationWords;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.cost.PlannedTraffic;
import org.wireplan.plan.Plan;
import org.wireplan.plan.StepPlan;
import org.wireplan.plan.StepPlan.PhasePlan;
import org.wireplan.plan.StepPlan.Share;
import org.wireplan.profile.Peer;
import org.wireplan.step.StepRun;
import org.wireplan.units.Times;

/** What {@code plan} and {@code run} print for a workload. */
public final class StepAnswer {
    private static final int MOST_WINDOWS = 5;

    private record Row(PhasePlan phase, Share share) {
        PlannedTraffic carried() {
            return share.carried();
        }
    }

    private StepAnswer() {}

    public static Answer of(StepPlan step) {
        if (!step.isPossible()) {
            return impossible(step);
        }
        List<Row> rows = new ArrayList<>();
        step.phases().forEach(phase -> phase.shares().forEach(share -> rows.add(new Row(phase, share))));
        Share largest = rows.stream()
                .map(Row::share)
                .max(Comparator.comparingDouble(Share::timeNanos))
                .orElseThrow();
        Answer answer = start(step)
                .field("time_ns", step.timeNanos())
                .headline(step.workload().name() + "  " + Times.format(step.timeNanos()) + " per step   "
                        + (step.computeNanos() > largest.timeNanos() ? "compute" : largest.entry()) + " takes "
                        + part(Math.max(step.computeNanos(), largest.timeNanos()), step.timeNanos()))
                .field("compute_ns", step.computeNanos())
                .table("entries", entries(rows, step.timeNanos()));
        Table<PhasePlan> phases = Table.of(step.phases())
                .column("phase", "name", phase -> phase.phase().name())
                .column("repeat", phase -> amount(phase.phase().repeat()))
                .column("time", "time_ns", phase -> Cell.time(phase.timeNanos()))
                .column(
                        "of it compute",
                        "compute_ns",
                        phase -> phase.computeNanos() == 0 ? new Cell("", 0) : Cell.time(phase.computeNanos()))
                .column("busiest", phase -> phase.estimate().busiest())
                .column("busy for", "busy_share", StepAnswer::busy);
        return answer.table("phases", phases);
    }

    public static Answer of(StepRun run) {
        StepPlan step = run.plan();
        boolean verified = run.execution().verified();
        Answer answer = start(step)
                .field("predicted_ns", step.timeNanos())
                .field("executed_ns", run.timeNanos())
                .field("error", run.error())
                .field("verified", verified)
                .field("problems", run.execution().problems());
        if (!verified) {
            answer.headline(step.workload().name() + "  FAILED");
            run.execution().problems().forEach(answer::text);
            return answer;
        }
        List<PhasePlan> phases = step.phases();
        for (int i = 0; i < phases.size(); i++) {
            double sampling = run.phases().get(i).sampling();
            if (sampling > 1) {
                answer.note("Of " + phases.get(i).phase().name() + ", 1 operation in " + Cell.of(sampling)
                        + " was run, and its time is scaled up.");
            }
        }
        return answer.headline(step.workload().name() + "  " + Times.format(run.timeNanos())
                        + " per step   every byte verified")
                .text("Predicted: " + Times.format(step.timeNanos()) + ", an error of " + Cell.percent(run.error())
                        + ".")
                .table(
                        "phases",
                        Table.of(IntStream.range(0, phases.size()).boxed().toList())
                                .column(
                                        "phase",
                                        "name",
                                        i -> phases.get(i).phase().name())
                                .column(
                                        "repeat",
                                        i -> amount(phases.get(i).phase().repeat()))
                                .column(
                                        "predicted",
                                        "predicted_ns",
                                        i -> Cell.time(phases.get(i).timeNanos()))
                                .column("executed", "executed_ns", i -> Cell.time(run.phaseNanos(i)))
                                .data("sampling", i -> run.phases().get(i).sampling()));
    }

    private static Table<Row> entries(List<Row> rows, double stepNanos) {
        return Table.of(rows)
                .data("phase", row -> row.phase().phase().name())
                .column("entry", "name", row -> row.share().entry())
                .data("op", row -> row.carried().op().kind())
                .column("size", row -> Cell.size(row.carried().op().sizeBytes()))
                .shown(
                        "peer",
                        row -> row.carried().op().peer() == Peer.REMOTE
                                ? ""
                                : row.carried().op().peer())
                .data("peer", row -> row.carried().op().peer())
                .column(
                        "count",
                        row -> amount((double) row.carried().count()
                                * row.carried().routes().size()
                                * row.phase().phase().repeat()))
                .column("protocol", row -> row.carried().schedule().protocol())
                .data("alone_ns", row -> row.share().aloneNanos())
                .column("time", "time_ns", row -> Cell.time(row.share().timeNanos()))
                .column("share", row -> part(row.share().timeNanos(), stepNanos))
                .data("batch", row -> row.carried().op().batch())
                .data("needs_target", row -> row.carried().schedule().flow().needsTarget());
    }

    private static Answer impossible(StepPlan step) {
        Answer answer = start(step)
                .field("time_ns", null)
                .headline(step.workload().name() + " has operations that cannot be carried.");
        List<String> operations = new ArrayList<>();
        for (Plan plan : step.impossible()) {
            String words = String.join(" ", OperationWords.of(plan.operation()));
            operations.add(words);
            answer.text(words + ": " + NoChoice.headline(plan)
                    + plan.rule().map(rule -> " Its rule: " + rule + ".").orElse(""));
        }
        step.impossible().stream()
                .flatMap(plan -> NoChoice.cause(plan).stream())
                .distinct()
                .forEach(answer::text);
        return answer.field("impossible", operations).text("Plan one of them alone to see every reason.");
    }

    private static Answer start(StepPlan step) {
        Answer answer = new Answer();
        remarks(step).forEach(answer::note);
        return answer.field("workload", step.workload().name())
                .field("ranks", step.workload().ranks())
                .field(
                        "windows",
                        Table.of(step.windows())
                                .data("name", each -> each.window().name())
                                .data("atomic_domain", each -> each.window().domain())
                                .data("entries", StepPlan.WindowPlan::entries));
    }

    /** The atomicity domain of each window, and what had to be assumed. */
    public static List<String> remarks(StepPlan step) {
        List<String> remarks = new ArrayList<>(step.workload().notes());
        step.windows().stream()
                .limit(MOST_WINDOWS)
                .forEach(each -> remarks.add("One atomicity domain: "
                        + Objects.requireNonNull(each.window().domain()).actor() + " applies all atomics on "
                        + each.window().describe() + " ("
                        + each.entries().stream().limit(MOST_WINDOWS).collect(Collectors.joining(", "))
                        + (each.entries().size() > MOST_WINDOWS ? " and more)." : ").")));
        if (step.windows().size() > MOST_WINDOWS) {
            remarks.add("--format json has the domains of all " + step.windows().size() + " windows.");
        }
        remarks.addAll(step.notes());
        return remarks;
    }

    private static Cell busy(PhasePlan phase) {
        return phase.estimate().busiest().isEmpty()
                ? Cell.EMPTY
                : part(phase.estimate().busiestNanos(), phase.estimate().timeNanos());
    }

    private static Cell part(double nanos, double whole) {
        return Cell.percent(whole == 0 ? 0 : nanos / whole);
    }

    private static Cell amount(double number) {
        return number == Math.rint(number) && number < Long.MAX_VALUE ? Cell.of((long) number) : Cell.of(number);
    }
}
