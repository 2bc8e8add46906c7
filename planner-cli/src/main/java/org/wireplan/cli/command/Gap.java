package org.wireplan.cli.command;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.explain.Attribution;
import org.wireplan.explain.Attribution.Share;
import org.wireplan.explain.Doubt;
import org.wireplan.explain.Question;
import org.wireplan.profile.ProfileDocument;
import org.wireplan.units.Times;

/** How one machine's time differs from the first machine's, for one operation or workload. */
public record Gap(Attribution why, Doubt doubt) {

    /** Empty if either machine cannot do it. */
    public static Optional<Gap> of(Question question, ProfileDocument first, ProfileDocument other) {
        return Attribution.of(question, first, other).map(why -> new Gap(why, Doubt.of(question, first, other)));
    }

    /** Adds the columns that JSON and CSV have for a gap. */
    public static <T> Table<T> withData(Table<T> table, Function<T, Optional<Gap>> gap) {
        Function<T, Optional<Share>> cause = gap.andThen(found -> found.flatMap(each -> each.why.mostly()));
        return table.data(
                        "cause",
                        item -> cause.apply(item)
                                .map(share -> share.difference().name()))
                .data(
                        "cause_share",
                        item -> cause.apply(item)
                                .flatMap(share -> gap.apply(item).flatMap(each -> each.why.fractionOf(share))))
                .data("too_close_to_call", item -> gap.apply(item).map(each -> each.doubt.tooCloseToCall()))
                .data("gap_ns", item -> gap.apply(item).map(each -> each.why.gapNanos()))
                .data("doubt_ns", item -> gap.apply(item).map(each -> each.doubt.nanos()))
                .data(
                        "shares",
                        item -> gap.apply(item).map(each -> each.shares("", "")).orElse(Table.of(List.of())));
    }

    public double ratio() {
        return why.gapNanos() == 0 ? 1 : why.secondNanos() / why.firstNanos();
    }

    /** Such as {@code link.latency 71%}. */
    public String cause() {
        return why.mostly()
                .map(share -> share.difference().name() + " "
                        + why.fractionOf(share)
                                .map(Cell::percent)
                                .orElse(new Cell(Times.format(Math.abs(share.nanos())), null)))
                .orElse("a tie");
    }

    /** The shares, under a sentence that names the largest. */
    public void explain(String subject, String first, String other, Answer answer) {
        answer.heading("why: " + first + " against " + other)
                .text(why.mostly()
                        .map(share -> subject + ", "
                                + (why.isNearZero()
                                        ? "the gap is only " + Times.format(Math.abs(why.gapNanos())) + "."
                                        : share.fraction() > 1.005
                                                ? share.difference().name() + " alone is worth more than the gap."
                                                : Cell.percent(share.fraction()) + " of the gap is "
                                                        + share.difference().name() + "."))
                        .orElse(subject + ", they tie."));
        if (doubt.tooCloseToCall()) {
            answer.text(Phrases.tooClose(doubt));
        }
        answer.table(shares(first, other));
    }

    private Table<Share> shares(String first, String other) {
        return Table.of(why.shares())
                .showing(why.notable()::contains)
                .column("parameter", "key", share -> share.difference().name())
                .column(first, "first", share -> brief(share.difference().first()))
                .column(other, "second", share -> brief(share.difference().second()))
                .column("adds", "time_ns", Gap::added)
                .column(
                        "of the gap",
                        "share",
                        share -> why.fractionOf(share).map(Cell::percent).orElse(Cell.EMPTY))
                .column("", "estimated", share -> estimated(share.difference().estimated()));
    }

    private static Cell added(Share share) {
        return new Cell((share.nanos() < 0 ? "-" : "") + Times.format(Math.abs(share.nanos())), share.nanos());
    }

    static Cell estimated(boolean estimated) {
        return new Cell(estimated ? "estimate" : "", estimated);
    }

    public static Cell brief(String value) {
        return new Cell(Phrases.value(value), value);
    }
}
