package org.wireplan.collective;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.wireplan.profile.OperationKind;

/** Forms that work within each node by a binomial tree, and across the nodes among one leader from each. */
final class TwoLevels {
    private TwoLevels() {}

    /** {@code across} is an algorithm of the same collective. */
    static Algorithm of(Algorithm across) {
        Algorithm form = Algorithm.of(
                        "two_level_" + across.name(),
                        across.name() + " across the nodes, and a tree within each",
                        call -> patterns(call, across))
                .needing(
                        "several nodes, with several ranks on each",
                        call -> perNode(call) > 1 && perNode(call) < call.ranks());
        return across.isSegmented() ? form.segmented() : form;
    }

    private static int perNode(Call call) {
        return call.op().conditions().ranksPerNode();
    }

    /** The root leads its node, and elsewhere the first rank does. */
    private static List<Pattern> patterns(Call call, Algorithm across) {
        int perNode = perNode(call);
        int nodes = (call.ranks() - 1) / perNode + 1;
        IntUnaryOperator leader = node -> node == call.root() / perNode ? call.root() : node * perNode;
        Group leaders = call.group()
                .select(nodes, leader, rank -> leader.applyAsInt(rank / perNode) == rank ? rank / perNode : -1);
        Function<Algorithm, List<Pattern>> within = tree -> List.of(new EachNode(nodes, perNode, node -> {
            int first = node * perNode;
            Group local = call.group()
                    .select(Math.min(perNode, call.ranks() - first), seat -> first + seat, rank -> rank - first);
            return tree.patterns(call.with(Variant.of(tree)).among(local, leader.applyAsInt(node) - first))
                    .get(0);
        }));
        OperationKind kind = call.op().kind();
        return Algorithm.inOrder(
                kind == OperationKind.BCAST ? List.of() : within.apply(Reductions.BINOMIAL),
                across.patterns(call.as(kind, call.output(), call.output(), call.bytes())
                        .among(leaders, call.root() / perNode)),
                kind == OperationKind.REDUCE ? List.of() : within.apply(Broadcasts.BINOMIAL));
    }
}
