package org.wireplan.collective;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.wireplan.profile.OperationKind;
import org.wireplan.words.Words;

/** The forms of GASNet's reference collectives, which are flat: a root deals with each node in turn. */
public enum GasnetForm {
    EAGER("the data travels in active messages"),
    PUT("the data is put in place"),
    GET("each node gets from the root"),
    RENDEZVOUS("an address is sent, and the data is got or put");

    /** The most that a node's data may be for the eager form. */
    public static final long EAGER_BYTES = 16;

    private final String summary;

    GasnetForm(String summary) {
        this.summary = summary;
    }

    /** None for a reduction. */
    public static List<GasnetForm> of(OperationKind kind) {
        return switch (kind) {
            case BCAST, SCATTER -> List.of(values());
            case GATHER, ALLGATHER, ALLTOALL -> List.of(EAGER, PUT, RENDEZVOUS);
            default -> List.of();
        };
    }

    /** With these barriers around it. */
    public Algorithm algorithm(boolean barrierBefore, boolean barrierAfter) {
        Algorithm algorithm = Algorithm.of(
                Words.of(this),
                summary,
                call -> Algorithm.inOrder(
                        barrierBefore ? BarrierAlgorithms.DISSEMINATION.patterns(call) : List.of(),
                        List.of(call.op().kind().hasRoot() ? fromRoot(call) : gathers(call)),
                        barrierAfter ? BarrierAlgorithms.DISSEMINATION.patterns(call) : List.of()));
        return this == EAGER
                ? algorithm.needing("a size of at most " + EAGER_BYTES + " B", call -> call.bytes() <= EAGER_BYTES)
                : algorithm;
    }

    private Pattern fromRoot(Call call) {
        Group group = call.rooted();
        boolean gathers = call.op().kind() == OperationKind.GATHER;
        IntFunction<Span> atRoot = member -> call.op().kind() == OperationKind.BCAST
                ? call.output()
                : call.blocks().of(gathers ? call.output() : call.input(), group.rank(member));
        Span own = gathers ? call.input() : call.output();
        return new Sweep(group, Sweep.Growth.LINEAR, 1, (member, segment, sweep, out) -> {
            if (member != 0) {
                asNode(gathers, 0, own, atRoot.apply(member), out);
                return;
            }
            for (int node = 1; node < sweep.members(); node++) {
                asRoot(gathers, node, atRoot.apply(node), own, out);
            }
            out.copy(gathers ? own : atRoot.apply(0), gathers ? atRoot.apply(0) : own);
        });
    }

    /** One gather to each node, all at once, so that all aim at node 0 first. */
    private Pattern gathers(Call call) {
        IntFunction<Span> meantFor = root ->
                call.op().kind() == OperationKind.ALLTOALL ? call.blocks().of(call.input(), root) : call.input();
        return new Sweep(call.group(), Sweep.Growth.MESH, 1, (member, segment, sweep, out) -> {
            int[] others = IntStream.range(0, sweep.members())
                    .filter(other -> other != member)
                    .toArray();
            for (int node : others) {
                asRoot(true, node, call.blocks().of(call.output(), node), meantFor.apply(member), out);
            }
            for (int root : others) {
                asNode(true, root, meantFor.apply(root), call.blocks().of(call.output(), member), out);
            }
            out.copy(meantFor.apply(member), call.blocks().of(call.output(), member));
        });
    }

    private void asRoot(boolean gathers, int node, Span near, Span far, Script out) {
        if (this == EAGER) {
            Fold.hand(gathers, node, near, out);
        } else if (this == RENDEZVOUS) {
            out.send(node, Span.NOTHING);
        } else if (this == PUT && !gathers) {
            out.put(node, near, far);
        }
    }

    private void asNode(boolean gathers, int root, Span near, Span far, Script out) {
        if (this == RENDEZVOUS) {
            out.receive(root, Span.NOTHING).await(0);
        }
        if (this == EAGER) {
            Fold.hand(!gathers, root, near, out);
        } else if (gathers) {
            out.put(root, near, far);
        } else if (this != PUT) {
            out.get(root, near, far);
        }
    }
}
