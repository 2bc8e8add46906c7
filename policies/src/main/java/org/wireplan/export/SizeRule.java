package org.wireplan.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.wireplan.audit.CollectiveAudit;
import org.wireplan.audit.CollectiveAudit.Swap;
import org.wireplan.profile.OperationKind;

/**
 * What a tuning file names for one collective and count of ranks, from one size to another.
 *
 * @param swap its gain is the least over the sizes
 */
public record SizeRule(OperationKind kind, int ranks, long fromBytes, long toBytes, Swap swap) {
    /** The advice of an audit. */
    public static List<SizeRule> of(CollectiveAudit audit, Function<CollectiveAudit.Stretch, Optional<Swap>> advice) {
        return joined(audit.stretches().stream()
                .flatMap(stretch -> advice.apply(stretch).stream()
                        .map(swap -> new SizeRule(
                                stretch.first().kind(),
                                stretch.first().conditions().ranks(),
                                stretch.first().sizeBytes(),
                                stretch.toBytes(),
                                swap)))
                .toList());
    }

    /** With neighbours that name the same made one. */
    public static List<SizeRule> joined(List<SizeRule> pieces) {
        List<SizeRule> rules = new ArrayList<>();
        for (SizeRule rule : pieces) {
            rules.add(
                    !rules.isEmpty() && rule.continues(rules.get(rules.size() - 1))
                            ? rule.after(rules.remove(rules.size() - 1))
                            : rule);
        }
        return rules;
    }

    public String choice() {
        return swap.variant().label();
    }

    private boolean continues(SizeRule before) {
        return before.kind == kind
                && before.ranks == ranks
                && before.toBytes + 1 == fromBytes
                && before.choice().equals(choice());
    }

    private SizeRule after(SizeRule before) {
        return new SizeRule(
                kind,
                ranks,
                before.fromBytes,
                toBytes,
                new Swap(swap.variant(), Math.min(swap.gain(), before.swap.gain()), swap.condition()));
    }
}
