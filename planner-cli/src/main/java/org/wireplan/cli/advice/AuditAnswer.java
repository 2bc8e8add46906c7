package org.wireplan.cli.advice;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.audit.Audit;
import org.wireplan.audit.Finding;
import org.wireplan.audit.KnobChange;
import org.wireplan.audit.Rating;
import org.wireplan.audit.Regret;
import org.wireplan.cli.command.Timings;
import org.wireplan.cli.option.OperationWords;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Fields;
import org.wireplan.cli.output.Table;
import org.wireplan.layout.Layout;
import org.wireplan.operation.Operation;
import org.wireplan.operation.Role;
import org.wireplan.policy.LibraryPolicy;
import org.wireplan.profile.HardwareProfile;
import org.wireplan.units.Sizes;
import org.wireplan.units.Times;
import org.wireplan.words.ShellWords;

/** What {@code audit} prints. */
final class AuditAnswer {
    private AuditAnswer() {}

    static Answer of(Audit audit, LibraryPolicy policy, HardwareProfile machine, int top) {
        List<Finding> findings = audit.findings();
        Answer answer = new Answer()
                .headline(headline(audit, policy))
                .field("policy", policy.library())
                .field("evidence", "model")
                .field("cases", audit.ratings().size())
                .field("regret", fields(audit.regret()))
                .table("findings", table(findings, audit.regret()));
        for (Finding finding : findings.subList(0, Math.min(top, findings.size()))) {
            Rating worst = finding.worst();
            answer.heading((findings.indexOf(finding) + 1) + ". "
                            + ShellWords.line(OperationWords.of(worst.demand().op())))
                    .table(Table.of(Stream.of(
                                            Map.entry(
                                                    "cost",
                                                    worst.protocol() + " takes " + Times.format(worst.timeNanos())
                                                            + ", " + worst.bestProtocol() + " "
                                                            + Times.format(worst.bestNanos())),
                                            Map.entry("why", worst.rule()),
                                            Map.entry(
                                                    "fix",
                                                    finding.mend()
                                                            .map(mend -> effect(mend, finding, audit.regret()))
                                                            .orElse(
                                                                    "no setting helps without a loss elsewhere; --allow-loss takes that trade")),
                                            Map.entry(
                                                    "hints",
                                                    finding.hints()
                                                            .map(mend -> effect(mend, finding, audit.regret()))
                                                            .orElse("")))
                                    .filter(row -> !row.getValue().isEmpty())
                                    .toList())
                            .shown("", Map.Entry::getKey)
                            .shown("", Map.Entry::getValue));
        }
        addHints(
                findings.stream()
                        .flatMap(finding -> hints(finding).stream())
                        .distinct()
                        .toList(),
                answer);
        audit.leftOut().entrySet().stream()
                .collect(Collectors.groupingBy(left -> left.getKey().kind(), TreeMap::new, Collectors.toList()))
                .forEach((kind, left) ->
                        answer.note("Left out: " + left.size() + " " + kind + (left.size() == 1 ? "; " : "; for one, ")
                                + left.get(0).getValue() + "."));
        Timings.describe(
                findings.stream()
                        .limit(top)
                        .map(finding -> finding.worst().demand().op())
                        .toList(),
                answer);
        policy.notes(machine).forEach(answer::note);
        return answer.note(
                "Predicted, not measured. A range runs between sizes of the sweep; table --policy has the exact ends.");
    }

    /** Hints stand apart from the settings, since each is a promise that only the program's author can make. */
    static Answer addHints(List<KnobChange> hints, Answer answer) {
        if (!hints.isEmpty()) {
            answer.heading("window hints, and what each promises")
                    .verbatim(hints.stream()
                            .flatMap(hint -> Stream.of(
                                    hint.infoCall(), "    " + hint.knob().promise()))
                            .toList());
        }
        return answer.field("hints", table(hints));
    }

    private static Table<KnobChange> table(List<KnobChange> hints) {
        return Table.of(hints)
                .data("name", hint -> hint.knob().name())
                .data("value", KnobChange::value)
                .data("call", KnobChange::infoCall)
                .data("promise", hint -> hint.knob().promise());
    }

    private static List<KnobChange> hints(Finding finding) {
        return finding.hints().stream()
                .flatMap(mend -> mend.changes().stream())
                .filter(KnobChange::isHint)
                .toList();
    }

    static Fields fields(Regret regret) {
        return new Fields().put("mean", regret.mean()).put("max", regret.max());
    }

    private static String headline(Audit audit, LibraryPolicy policy) {
        if (audit.ratings().isEmpty()) {
            return policy.library() + " can carry none of these operations on this machine";
        }
        long losing = audit.findings().stream()
                .mapToLong(finding -> finding.ratings().size())
                .sum();
        return policy.library() + " loses " + Math.round(100 * Audit.LEAST_REGRET) + "% or more on " + losing + " of "
                + audit.ratings().size() + " operations; mean slowdown "
                + Cell.percent(audit.regret().mean());
    }

    private static Table<Finding> table(List<Finding> findings, Regret overall) {
        return Table.of(findings)
                .column("#", "rank", finding -> findings.indexOf(finding) + 1)
                .data("op", finding -> first(finding).kind())
                .data("from", finding -> span(finding, Operation::sizeBytes).getMin())
                .data("to", finding -> span(finding, Operation::sizeBytes).getMax())
                .data("strided", AuditAnswer::stridedEnds)
                .data("block_from", finding -> blocks(finding).map(LongSummaryStatistics::getMin))
                .data("block_to", finding -> blocks(finding).map(LongSummaryStatistics::getMax))
                .data("gpu", finding -> first(finding).touchesGpu())
                .column("where", AuditAnswer::where)
                .column("library uses", "protocol", finding -> finding.worst().protocol())
                .data("best_protocol", finding -> finding.worst().bestProtocol())
                .shown("worst", finding -> Cell.ratio(1 + finding.regret().max()))
                .data("worst_regret", finding -> finding.regret().max())
                .data("mean_regret", finding -> finding.regret().mean())
                .data("rule", finding -> finding.worst().rule())
                .shown(
                        "setting",
                        finding -> finding.mend()
                                .map(mend -> remedy(mend, overall))
                                .orElse("none"))
                .shown(
                        "hints",
                        finding -> finding.hints()
                                .map(mend -> remedy(mend, overall))
                                .orElse(""))
                .data(
                        "setting",
                        finding -> finding.mend()
                                .map(mend -> mend.changes().stream()
                                        .map(KnobChange::toString)
                                        .collect(Collectors.joining(" "))))
                .data(
                        "worst_regret_with_setting",
                        finding -> finding.mend().map(mend -> mend.here().max()))
                .data("hints", finding -> table(hints(finding)))
                .data(
                        "worst_regret_with_hints",
                        finding -> finding.hints().map(mend -> mend.here().max()));
    }

    private static String where(Finding finding) {
        Operation op = first(finding);
        StringBuilder text = new StringBuilder(op.kind() + " " + range(span(finding, Operation::sizeBytes)));
        for (Role role : stridedEnds(finding)) {
            text.append(", " + role + " blocks");
            blocks(finding, role).ifPresent(span -> text.append(" " + range(span)));
        }
        return text + (op.touchesGpu() ? ", GPU" : "");
    }

    private static List<Role> stridedEnds(Finding finding) {
        return Stream.of(Role.values())
                .filter(role -> !first(finding).end(role).layout().equals(Layout.contiguous()))
                .toList();
    }

    /** At the origin, if both ends have blocks. */
    private static Optional<LongSummaryStatistics> blocks(Finding finding) {
        return stridedEnds(finding).stream().findFirst().flatMap(role -> blocks(finding, role));
    }

    private static Optional<LongSummaryStatistics> blocks(Finding finding, Role role) {
        return Optional.of(
                        span(finding, op -> op.end(role).layout().blockBytes().orElse(0)))
                .filter(span -> span.getMin() > 0);
    }

    private static String remedy(Finding.Mend mend, Regret overall) {
        return (mend.here().max() < Audit.LEAST_REGRET ? "fixes" : "helps")
                + (mend.overall().mean() > overall.mean() ? ", at a net loss" : "");
    }

    private static String effect(Finding.Mend mend, Finding finding, Regret overall) {
        return mend.changes().stream().map(KnobChange::toString).collect(Collectors.joining(" with "))
                + " takes the mean slowdown here from "
                + Cell.percent(finding.regret().mean()) + " to "
                + Cell.percent(mend.here().mean()) + " (at worst "
                + Cell.ratio(1 + mend.here().max())
                + "), and that of the sweep from " + Cell.percent(overall.mean()) + " to "
                + Cell.percent(mend.overall().mean());
    }

    private static String range(LongSummaryStatistics span) {
        return Sizes.format(span.getMin())
                + (span.getMin() == span.getMax() ? "" : " to " + Sizes.format(span.getMax()));
    }

    private static LongSummaryStatistics span(Finding finding, ToLongFunction<Operation> figure) {
        return finding.ratings().stream()
                .map(rating -> rating.demand().op())
                .mapToLong(figure)
                .summaryStatistics();
    }

    private static Operation first(Finding finding) {
        return finding.ratings().get(0).demand().op();
    }
}
