package org.wireplan.cli.advice;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.wireplan.audit.Audit;
import org.wireplan.audit.CollectiveAudit;
import org.wireplan.audit.CollectiveAudit.Stretch;
import org.wireplan.cli.command.Phrases;
import org.wireplan.cli.output.Answer;
import org.wireplan.cli.output.Cell;
import org.wireplan.cli.output.Table;
import org.wireplan.export.ShellFile;
import org.wireplan.export.SizeRule;
import org.wireplan.policy.Library;
import org.wireplan.words.Counted;

/** What {@code audit} and {@code export} say of collectives. */
final class CollectiveAuditAnswer {
    private CollectiveAuditAnswer() {}

    static Answer alone(CollectiveAudit audit, int top) {
        Answer answer = new Answer()
                .field("library", audit.policy().library())
                .field("evidence", "model")
                .headline(
                        audit.stretches().isEmpty()
                                ? audit.policy().library() + " can carry none of these collectives."
                                : audit.policy().library() + ": " + regret(audit));
        addLosses(audit, top, answer);
        return answer.note("Predicted, not measured.");
    }

    /** Below the findings on a workload's other operations. */
    static void addBeside(CollectiveAudit audit, int top, Answer answer) {
        addLosses(audit, top, answer);
        if (!audit.stretches().isEmpty()) {
            answer.note("The figures at the top leave out the collectives. Theirs: " + regret(audit) + ".");
        }
    }

    /** The worst losses, one for each collective, count of ranks and pair of algorithms. JSON and CSV have every size. */
    private static void addLosses(CollectiveAudit audit, int top, Answer answer) {
        Set<List<Object>> seen = new HashSet<>();
        List<Stretch> worst = audit.stretches().stream()
                .filter(stretch -> stretch.regret() >= Audit.LEAST_REGRET)
                .sorted(Comparator.comparingDouble(Stretch::regret).reversed())
                .filter(stretch -> seen.add(List.of(
                        stretch.first().withSize(0),
                        stretch.standard().protocol(),
                        stretch.fastest().protocol())))
                .limit(top)
                .toList();
        if (!worst.isEmpty()) {
            answer.heading("where its collectives lose most");
        }
        answer.table(
                "collectives",
                Table.of(Stream.concat(
                                        worst.stream(),
                                        audit.stretches().stream().filter(stretch -> !worst.contains(stretch)))
                                .toList())
                        .showing(worst::contains)
                        .column("op", stretch -> stretch.first().kind())
                        .column("ranks", stretch -> stretch.first().conditions().ranks())
                        .column("size", stretch -> Cell.size(stretch.first().sizeBytes()))
                        .column(
                                "its choice",
                                "algorithm",
                                stretch -> stretch.standard().protocol())
                        .column(
                                "time",
                                "time_ns",
                                stretch -> Cell.time(stretch.standard().timeNanos()))
                        .shown("fastest", stretch -> Phrases.name(stretch.fastest()))
                        .data("best_algorithm", stretch -> stretch.fastest().protocol())
                        .data(
                                "best_segment_bytes",
                                stretch -> stretch.fastest().schedule().fragmentBytes())
                        .data("best_ns", stretch -> stretch.fastest().timeNanos())
                        .column("loses", "regret", stretch -> Cell.percent(stretch.regret())));
        addRules(audit, "what export would name", answer);
    }

    static Answer ofExport(CollectiveAudit audit, List<SizeRule> rules, Map<String, String> variables) {
        Answer answer = new Answer()
                .field("library", audit.policy().library())
                .field("evidence", "model")
                .field("settings", variables)
                .headline(
                        rules.isEmpty()
                                ? "No algorithm beats the default by more than the model's error"
                                : Counted.of(rules.size(), "rule") + ", with a gain of up to "
                                        + Cell.ratio(rules.stream()
                                                .mapToDouble(rule -> rule.swap().gain())
                                                .max()
                                                .orElse(1)));
        addRules(audit, "rules", answer);
        if (!rules.isEmpty()) {
            answer.heading("to use them")
                    .verbatim(ShellFile.of(List.of(), variables).lines().toList());
        }
        return answer;
    }

    /** What the reader of a file must know, as sentences. */
    static List<String> cautions(CollectiveAudit audit) {
        List<String> cautions = new ArrayList<>(
                List.of(
                        "Predicted, not measured. Each rule holds for exactly its ranks and sizes; all other calls keep the library's choice."));
        List<SizeRule> rules = SizeRule.of(audit, Stretch::advised);
        cautions.addAll(risks(rules));
        if (!rules.isEmpty()
                && audit.stretches().stream()
                        .map(stretch -> stretch.first().conditions())
                        .anyMatch(placed -> placed.ranksPerNode() > 1
                                && (placed.ranksPerNode() < placed.ranks()
                                        || audit.policy().library() == Library.MPICH))) {
            cautions.add(
                    "The settings turn off the library's own split by node, which is not modelled and may be faster. wireplan tune measures against it.");
        }
        return cautions;
    }

    /** How these rules can change a program's results. */
    static List<String> risks(List<SizeRule> rules) {
        List<String> risks = new ArrayList<>();
        rules.stream()
                .flatMap(rule -> rule
                        .swap()
                        .condition()
                        .map(condition ->
                                "UNSAFE: the " + rule.kind() + " rules give wrong results unless " + condition + ".")
                        .stream())
                .distinct()
                .forEach(risks::add);
        if (rules.stream().anyMatch(rule -> rule.kind().sums())) {
            risks.add("A floating-point sum may round differently by another algorithm, as MPI allows.");
        }
        if (rules.stream()
                .anyMatch(rule -> rule.swap().variant().algorithm().name().equals("rabenseifner"))) {
            risks.add(
                    "Under a rule that names rabenseifner, a non-commutative operation stays right but runs the slow linear algorithm.");
        }
        return risks;
    }

    private static void addRules(CollectiveAudit audit, String title, Answer answer) {
        List<SizeRule> rules = SizeRule.of(audit, Stretch::advised);
        List<SizeRule> withheld = SizeRule.of(audit, Stretch::withheld);
        if (!rules.isEmpty()) {
            answer.heading(title);
        }
        answer.table("rules", rules(rules)).field("withheld", rules(withheld));
        withheld.stream()
                .collect(Collectors.groupingBy(
                        rule -> rule.kind() + " rules, safe only if "
                                + rule.swap().condition().orElseThrow(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((which, some) -> answer.note("Left out: " + which + ". They gain up to "
                        + Cell.ratio(some.stream()
                                .mapToDouble(rule -> rule.swap().gain())
                                .max()
                                .orElse(1)) + " on the default. --allow-unsafe takes them."));
        audit.leftOut()
                .forEach((op, reason) -> answer.note(
                        "Left out: " + op.kind() + " on " + op.conditions().ranks() + " ranks: " + reason + "."));
    }

    static Table<SizeRule> rules(List<SizeRule> rules) {
        return Table.of(rules)
                .column("op", SizeRule::kind)
                .column("ranks", SizeRule::ranks)
                .column("from", rule -> Cell.size(rule.fromBytes()))
                .column("to", rule -> Cell.size(rule.toBytes()))
                .column("algorithm", rule -> rule.swap().variant().algorithm().name())
                .column(
                        "segment",
                        "segment_bytes",
                        rule -> rule.swap().variant().segmentBytes() == 0
                                ? new Cell("", 0)
                                : Cell.size(rule.swap().variant().segmentBytes()))
                .column("gains at least", "gain", rule -> Cell.ratio(rule.swap().gain()))
                .data("safe_only_if", rule -> rule.swap().condition());
    }

    private static String regret(CollectiveAudit audit) {
        DoubleSummaryStatistics regrets =
                audit.stretches().stream().mapToDouble(Stretch::regret).summaryStatistics();
        return "mean slowdown " + Cell.percent(regrets.getAverage()) + ", worst " + Cell.percent(regrets.getMax())
                + ", over " + Counted.of(regrets.getCount(), "call");
    }
}
