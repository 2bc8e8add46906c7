package org.wireplan.cli.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.wireplan.cli.command.Gap;
import org.wireplan.cli.command.NoChoice;
import org.wireplan.cli.command.StepAnswer;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.NetworkShare;
import org.wireplan.explain.Question;
import org.wireplan.explain.Standing;
import org.wireplan.operation.Operation;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Comparison;
import org.wireplan.plan.Planner;
import org.wireplan.plan.StepPlan;
import org.wireplan.workload.Workload;

/** What {@code compare} prints for a workload. {@code planners} and {@code steps} have one for each side. */
record StepComparison(List<Sides.Side> sides, List<Planner> planners, List<StepPlan> steps, Question question) {
    Answer answer(Optional<String> common) {
        Workload workload = steps.get(0).workload();
        StepVerdict verdict = StepVerdict.of(workload.name(), question, sides);
        List<Optional<Gap>> gaps = upTo(sides.size()).stream()
                .map(side -> side == 0
                        ? Optional.<Gap>empty()
                        : Gap.of(
                                question,
                                sides.get(0).document(),
                                sides.get(side).document()))
                .toList();
        Answer answer = new Answer()
                .field("workload", workload.name())
                .field("profiles", sides.stream().map(Sides.Side::label).toList())
                .field("rows", rows(workload));
        answer.headline(verdict.headline())
                .field("network_share", verdict.share().map(NetworkShare::fraction))
                .field("ranking_holds", verdict.share().map(any -> verdict.rankingHolds()));
        verdict.sentences().forEach(answer::text);
        common.ifPresent(answer::text);
        addRanking(verdict.ranking(), gaps, answer);
        steps.stream()
                .flatMap(step -> step.impossible().stream())
                .flatMap(plan -> NoChoice.cause(plan).or(plan::rule).stream())
                .distinct()
                .forEach(answer::text);
        addPhases(workload, answer);
        for (int side = 1; side < sides.size(); side++) {
            String label = label(side);
            gaps.get(side).ifPresent(gap -> gap.explain("For one step", label(0), label, answer));
            CompareReasons.addCapabilities(sides.get(0), sides.get(side), answer);
        }
        Map<String, List<String>> remarks = new LinkedHashMap<>();
        for (int side : upTo(sides.size())) {
            StepAnswer.remarks(steps.get(side))
                    .forEach(remark -> remarks.computeIfAbsent(remark, unused -> new ArrayList<>())
                            .add(label(side)));
        }
        remarks.forEach((remark, labels) -> answer.note(
                labels.size() == sides.size() ? remark : "On " + String.join(", ", labels) + ": " + remark));
        return answer.field("evidence", "model").note("Evidence: predicted, not measured.");
    }

    /** Each of the workload's operations alone, as a comparison without a workload lists them. */
    private Table<Comparison.Row> rows(Workload workload) {
        List<Operation> operations = List.copyOf(workload.counts().keySet());
        return Table.of(Comparison.of(planners, operations, List.of()).rows())
                .data("op", row -> row.operation().kind())
                .data("size", row -> row.operation().sizeBytes())
                .data(
                        "results",
                        row -> Table.of(upTo(sides.size()))
                                .data("profile", this::label)
                                .data(
                                        "protocol",
                                        side -> row.results().get(side).map(Candidate::protocol))
                                .data("time_ns", side -> row.results().get(side).map(Candidate::timeNanos)));
    }

    /** The text lists the fastest first; JSON and CSV keep the order in which the machines were given. */
    private void addRanking(List<Standing> ranking, List<Optional<Gap>> gaps, Answer answer) {
        Standing best = ranking.get(0);
        boolean possible = best.outcome().isPresent();
        List<Integer> order = ranking.stream().map(Standing::machine).toList();
        Function<List<Integer>, Table<Integer>> machines = listed -> Table.of(listed)
                .column("machine", "profile", this::label)
                .column("per step", "time_ns", this::time)
                .column("vs " + label(0), "ratio", this::ratio)
                .data("rank", side -> order.indexOf(side) + 1)
                .shown(
                        "",
                        side -> ranking.get(order.indexOf(side)).tooCloseToCall()
                                ? "too close to call against the one above"
                                : "");
        Table<Integer> data = Gap.withData(machines.apply(upTo(sides.size())), gaps::get);
        answer.field("fastest", possible ? label(best.machine()) : null)
                .table(machines.apply(order))
                .field("machines", data)
                .csv(data);
    }

    private void addPhases(Workload workload, Answer answer) {
        Table<Integer> phases = Table.of(upTo(workload.phases().size()))
                .column("phase", "name", phase -> workload.phases().get(phase).name())
                .data(
                        "times_ns",
                        phase -> upTo(steps.size()).stream()
                                .map(side -> time(side, phase))
                                .toList());
        upTo(steps.size()).forEach(side -> phases.shown(label(side), phase -> time(side, phase)));
        for (Sides.Side side : sides) {
            if (!side.changes().isEmpty()) {
                answer.note(side.label() + " has " + String.join(", ", side.changes()) + ".");
            }
        }
        answer.table("phases", phases);
    }

    private String label(int side) {
        return sides.get(side).label();
    }

    private Cell time(int side) {
        return steps.get(side).isPossible() ? Cell.time(steps.get(side).timeNanos()) : new Cell("cannot run it", null);
    }

    private Cell time(int side, int phase) {
        StepPlan step = steps.get(side);
        return step.isPossible() ? Cell.time(step.phases().get(phase).timeNanos()) : Cell.EMPTY;
    }

    private Cell ratio(int side) {
        double ratio = steps.get(side).timeNanos() / steps.get(0).timeNanos();
        return ratio > 0 && Double.isFinite(ratio) ? Cell.ratio(ratio) : Cell.EMPTY;
    }

    private static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
