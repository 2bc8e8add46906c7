package org.wireplan.cli.plan;

import java.util.List;
import java.util.function.Predicate;
import org.wireplan.cli.command.NoChoice;
import org.wireplan.cli.command.Phrases;
import org.wireplan.cli.command.Timings;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.operation.Role;
import org.wireplan.plan.Candidate;
import org.wireplan.plan.Plan;
import org.wireplan.units.Times;

/** What {@code plan} prints for a collective. */
final class CollectiveAnswer {
    private CollectiveAnswer() {}

    static Answer of(Plan plan) {
        Answer answer = new Answer();
        PlanAnswer.describe(plan.operation(), answer);
        answer.field(
                        "best",
                        plan.best()
                                .map(best -> candidates(plan, List.of(best))
                                        .records()
                                        .get(0)))
                .headline(plan.best()
                        .map(best ->
                                Phrases.name(best) + "  " + Times.format(best.timeNanos()) + "   " + best.summary())
                        .orElseGet(() -> NoChoice.headline(plan)));
        plan.best().ifPresent(any -> Timings.describe(List.of(plan.operation()), answer));
        PlanAnswer.addReasons(plan, answer);
        answer.table("candidates", candidates(plan, plan.candidates()));
        plan.best()
                .filter(best -> best.timeNanos() > 0)
                .ifPresent(best -> answer.heading("where the time goes")
                        .table(PlanAnswer.breakdown(best))
                        .text("CPU time: " + Times.format(best.price().cpuNanos(Role.ORIGIN))
                                + " on the busiest rank."));
        PlanAnswer.addRejected(plan.rejected(), answer);
        return answer;
    }

    private static Table<Candidate> candidates(Plan plan, List<Candidate> listed) {
        Predicate<Candidate> isChosen = each -> plan.best().filter(each::equals).isPresent();
        return Table.of(listed)
                .column(
                        "algorithm",
                        each -> Cell.of(each.protocol()).in(isChosen.test(each) ? Cell.Tone.GOOD : Cell.Tone.PLAIN))
                .column("segment", "segment_bytes", each -> segment(each))
                .column("time", "time_ns", each -> Cell.time(each.timeNanos()))
                .shown(
                        "vs best",
                        each -> each.equals(plan.candidates().get(0))
                                ? Cell.EMPTY
                                : Cell.ratio(each.timeNanos()
                                        / plan.candidates().get(0).timeNanos()))
                .shown("bottleneck", PlanAnswer::mostly)
                .column(
                        "runs as",
                        "runs_as",
                        each -> each.variant()
                                .orElseThrow()
                                .fallback(plan.operation())
                                .map(other -> other.algorithm().name()))
                .data("chosen", isChosen::test)
                .data("summary", Candidate::summary)
                .data("breakdown", PlanAnswer::breakdown)
                .data("method", each -> each.price().method());
    }

    static Cell segment(Candidate candidate) {
        long bytes = candidate.schedule().fragmentBytes();
        return bytes == 0 ? new Cell("", 0L) : Cell.size(bytes);
    }
}
