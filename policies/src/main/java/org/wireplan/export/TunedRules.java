package org.wireplan.export;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.wireplan.audit.RuleSafety;
import org.wireplan.policy.Library;
import org.wireplan.policy.openmpi.RulesFile;
import org.wireplan.policy.openmpi.TunedKnobs;
import org.wireplan.profile.OperationKind;
import org.wireplan.units.Sizes;

/** Open MPI's rules file. Each rule holds for exactly the ranks and sizes that it was found for. */
final class TunedRules {
    private TunedRules() {}

    /** The variables without which Open MPI would not follow a file at this path. */
    static Map<String, String> variables(String path) {
        Map<String, String> variables = new LinkedHashMap<>();
        variables.put(TunedKnobs.USE_RULES, "1");
        variables.put(TunedKnobs.RULES_FILE, path);
        variables.put(TunedKnobs.COMPONENTS, "^han,hcoll,ucc");
        return variables;
    }

    /** The rules must be in order of collective, ranks and size. */
    static String of(List<SizeRule> rules, List<String> comments) {
        Map<OperationKind, List<RulesFile.Block>> blocks = new EnumMap<>(OperationKind.class);
        Map<OperationKind, TreeMap<Integer, List<SizeRule>>> grouped = rules.stream()
                .collect(Collectors.groupingBy(
                        SizeRule::kind, Collectors.groupingBy(SizeRule::ranks, TreeMap::new, Collectors.toList())));
        grouped.forEach((kind, byRanks) -> {
            // The first block serves smaller communicators too, and the last all larger ones.
            List<RulesFile.Block> own = new ArrayList<>(
                    byRanks.containsKey(1) ? List.of() : List.of(new RulesFile.Block(1, List.of(standard(0)))));
            byRanks.forEach((ranks, some) -> {
                own.add(new RulesFile.Block(ranks, bySize(some)));
                if (!byRanks.containsKey(ranks + 1)) {
                    own.add(new RulesFile.Block(ranks + 1L, List.of(standard(0))));
                }
            });
            blocks.put(kind, own);
        });
        return ShellFile.of(comments, Map.of()).stripTrailing() + "\n"
                + String.join("\n", new RulesFile(blocks).lines()) + "\n";
    }

    /** A size of 0 keeps the fixed decision, since that is what a call with {@code MPI_IN_PLACE} may seem to have. */
    private static List<RulesFile.Rule> bySize(List<SizeRule> rules) {
        SizeRule first = rules.get(0);
        if (RuleSafety.conditionOnSizes(Library.OPEN_MPI, first.kind()).isPresent()
                && first.swap().condition().isEmpty()) {
            return List.of(
                    new RulesFile.Rule(0, Optional.of(first.swap().variant()), first.choice() + ", at every size"));
        }
        List<RulesFile.Rule> lines = new ArrayList<>();
        long next = 0;
        for (SizeRule rule : rules) {
            long from = RulesFile.bytes(rule.kind(), rule.ranks(), rule.fromBytes());
            if (from > next) {
                lines.add(standard(next));
            }
            lines.add(new RulesFile.Rule(
                    from,
                    Optional.of(rule.swap().variant()),
                    String.format(
                            Locale.ROOT,
                            "%s from %s: at least %.2fx%s",
                            rule.choice(),
                            Sizes.format(rule.fromBytes()),
                            rule.swap().gain(),
                            rule.swap()
                                    .condition()
                                    .map(condition -> ". UNSAFE unless " + condition)
                                    .orElse(""))));
            next = RulesFile.bytes(rule.kind(), rule.ranks(), rule.toBytes() + 1);
        }
        lines.add(standard(next));
        return lines;
    }

    private static RulesFile.Rule standard(long fromBytes) {
        return new RulesFile.Rule(fromBytes, Optional.empty(), "the fixed decision");
    }
}
